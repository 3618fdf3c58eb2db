"""Where the advice for a position comes from."""
