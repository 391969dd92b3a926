"""The all-rounder, who plays any table from its `Rules` and goes by average points."""

from crib.players.allrounder.player import AllRounder

__all__ = ["AllRounder"]
