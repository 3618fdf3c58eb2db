"""The methods that value one board: the book, the searches, and an estimate."""
