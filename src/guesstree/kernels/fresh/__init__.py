"""Always winning when no letter may be played in two guesses."""
