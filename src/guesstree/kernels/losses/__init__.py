"""The search for the fewest lost answers."""
