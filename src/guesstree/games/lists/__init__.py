"""Word lists: the packaged ones, and reading a user's own."""
