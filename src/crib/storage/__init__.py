"""The two data files: the play history and the card history."""
