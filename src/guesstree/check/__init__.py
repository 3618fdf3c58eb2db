"""Checking results under the plain rules, with no code of the search."""
