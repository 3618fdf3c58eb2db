"""The searches for fixed sets of guesses."""
