"""Cards, positions and games as text."""
