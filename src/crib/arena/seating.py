"""A player for the length of a `with` block."""

from contextlib import AbstractContextManager, closing, nullcontext

from crib.players.base import Player
from crib.players.outside import OutsideBot


def seated(player: Player) -> AbstractContextManager[Player]:
    """An outside bot's program ends with the block."""
    return closing(player) if isinstance(player, OutsideBot) else nullcontext(player)
