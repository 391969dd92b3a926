"""The one list of habits: what each is, what it costs a player, and whether it is cured."""
