"""The classic opponent: eighteen rules of thumb, and a card history that corrects them."""

from crib.players.classic.player import Classic

__all__ = ["Classic"]
