"""Wordle's past answers, by day."""
