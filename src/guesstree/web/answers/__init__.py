"""What the page asks, answered alike for the server and for a browser's worker."""
