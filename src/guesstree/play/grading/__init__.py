"""What a review makes of one turn."""
