"""Many games between programs."""
