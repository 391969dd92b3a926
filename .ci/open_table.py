"""Open the full screen without a terminal, in the data folder given."""
