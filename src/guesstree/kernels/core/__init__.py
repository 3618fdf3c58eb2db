"""What every search shares: its workspace, groups, legal guesses and memo."""
