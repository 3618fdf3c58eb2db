"""The search for the least total plus a price for each answer lost."""
