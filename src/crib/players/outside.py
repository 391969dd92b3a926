"""A player that is another program, spoken to in the bot protocol."""

import weakref

from crib.core.cards import Cards, require_distinct
from crib.core.errors import CribError, IllegalActionError
from crib.core.events import FinishedDeal
from crib.core.scoring import MAX_COUNT
from crib.core.view import Phase, View
from crib.notation.text import printable
from crib.players import protocol
from crib.players.base import Player
from crib.players.program import Program, ProgramError

_LONGEST_QUOTE = 300


class BotError(CribError):
    """An outside program could not start, or did not give a legal answer in time."""


class OutsideBot(Player):
    """Runs `command`, without a shell, until `close`. A fault ends the program too.

    `timeout` is the seconds allowed for each answer.
    """

    def __init__(self, command: str, *, timeout: float) -> None:
        self._name = f"exec:{_shown(command)}"
        self._timeout = timeout
        try:
            self._program = Program(command)
        except ProgramError as error:
            raise BotError(f"{self._name} {error}") from None
        # Also called when the bot is forgotten, and when Python exits.
        self._close = weakref.finalize(self, self._program.close)

    def close(self) -> None:
        self._close()

    def choose(self, view: View) -> Cards:
        return self._ask(protocol.choice_request(view), view)

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        self._ask(protocol.observe_request(deal, seat), None)

    def _ask(self, request: protocol.Message, view: View | None) -> Cards:
        if not self._close.alive:
            raise BotError(f"{self._name} has been closed")
        line = protocol.encode(request)
        try:
            return _judge(self._program.ask(line.encode(), self._timeout), view)
        except ProgramError as error:
            self._close.detach()
            self._program.close(at_once=True)
            answer = _shown(_text(error.output)) or "none"
            message = f"{self._name} {error}; request: {line}; answer: {answer}"
            if errors := _text(error.errors):
                message += f"; its standard error ends: {printable(errors)[-_LONGEST_QUOTE:]}"
            raise BotError(message) from None


def _judge(line: bytes, view: View | None) -> Cards:
    """Return the legal choice in an answer. With no view there is nothing to choose."""
    try:
        answer = protocol.decode(line)
        if answer.get("error"):
            raise ProgramError("refused a request", line)
        if view is None:
            return ()
        cards = protocol.read_choice(answer)
        _require_legal(cards, view)
    except protocol.ProtocolError as error:
        raise ProgramError(f"gave a bad answer: {error}", line) from None
    except CribError as error:
        raise ProgramError(f"played illegally: {error}", line) from None
    return cards


def _require_legal(cards: Cards, view: View) -> None:
    tossing = view.phase is Phase.TOSS
    wanted = view.rules.tossed if tossing else 1
    if len(cards) != wanted:
        raise IllegalActionError(f"it must choose {wanted} of its cards, not {len(cards)}")
    require_distinct(cards)
    for card in cards:
        if card not in view.hand:
            raise IllegalActionError(f"{card.code} is not in its hand")
        if not tossing and card not in view.playable:
            raise IllegalActionError(f"{card.code} takes the count past {MAX_COUNT}")


def _text(output: bytes) -> str:
    return output.decode(errors="replace").strip()


def _shown(text: str) -> str:
    text = printable(text[: _LONGEST_QUOTE + 1])
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
