"""The API, one file for each group of routes."""
