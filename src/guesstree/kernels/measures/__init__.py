"""Measures of one guess, and of fixed sets of guesses."""
