"""Measures of guesses, and strategies that simply follow one."""
