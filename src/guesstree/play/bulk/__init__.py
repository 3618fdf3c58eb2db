"""Grading many games: those of a log, or those that a policy plays."""
