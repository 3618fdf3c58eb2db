"""Fixed guesses that tell pairs of answers apart: an exact search, and a local one."""
