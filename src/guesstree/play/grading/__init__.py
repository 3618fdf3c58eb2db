"""Grading moves and games against the advice."""
