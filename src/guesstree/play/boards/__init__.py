"""Several boards at once, as in Dordle, Quordle and Bi-Nerdle: each guess is played on them all."""
