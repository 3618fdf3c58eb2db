"""The search with weighted answers, some of which may be lost."""
