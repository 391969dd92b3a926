"""The text of a game record: its parts, and how they are read and written."""
