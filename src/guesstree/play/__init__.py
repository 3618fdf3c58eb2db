"""The analyst, and the hints, reviews and grades that are made of its values."""
