"""The search for the least total."""
