"""One of Crib's players, answering the bot protocol."""

import codecs
from collections.abc import Callable, Iterator
from typing import BinaryIO

from crib.core.errors import CribError
from crib.core.events import FinishedDeal
from crib.core.facts import ME
from crib.core.rules import Rules
from crib.players import protocol
from crib.players.base import Player


def answers(player_at: Callable[[Rules], Player], requests: BinaryIO) -> Iterator[str]:
    """Yield a line for each request, as soon as that arrives, from the player at its table."""
    for line in _lines(requests):
        yield protocol.encode(_answer(player_at, line))


def _answer(player_at: Callable[[Rules], Player], line: bytes) -> protocol.Message:
    try:
        asked = protocol.read_request(protocol.decode(line))
        player = player_at(asked.rules.bare)
    except CribError as error:
        return {"error": str(error)}
    if isinstance(asked, FinishedDeal):
        player.observe(asked, ME)
        return {}
    return protocol.choice_answer(player.choose(asked))


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield the lines that are not blank. One that is too long is cut just past the limit."""
    while line := stream.readline(protocol.MAX_LINE + 1):
        if len(line) > protocol.MAX_LINE:
            yield line
            while line and not line.endswith(b"\n"):
                line = stream.readline(protocol.MAX_LINE)
        elif line := line.removeprefix(codecs.BOM_UTF8).strip():
            yield line
