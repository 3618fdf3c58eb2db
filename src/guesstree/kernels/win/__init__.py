"""The search for a sure win."""
