"""The files that hold a strategy, one format a module."""
