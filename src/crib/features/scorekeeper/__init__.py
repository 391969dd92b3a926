"""Keeping score for a game that is played with real cards."""
