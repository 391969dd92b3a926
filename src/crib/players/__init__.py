"""The computer players, and the bare loop that plays a game between them."""
