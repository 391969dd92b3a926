"""The bot protocol: requests and answers as JSON data, and that data as lines."""

import json
from typing import Any, TypeGuard

from crib.core.cards import Card, Cards
from crib.core.errors import CribError, InvalidCardsError
from crib.core.events import FinishedDeal, Plays
from crib.core.facts import ME, THEM, finished_deal, play_view, toss_view
from crib.core.rules import STANDARD, Rules
from crib.core.view import Phase, View

MAX_LINE = 1_000_000
"""Bytes. The longest request that Crib sends takes under 300."""

_LONGEST_QUOTE = 40
_SEATS = {"me": ME, "them": THEM}

Message = dict[str, Any]


class ProtocolError(CribError, ValueError):
    """A request or an answer that does not keep to the bot protocol."""


def encode(message: Message) -> str:
    """A message as one line of ASCII, without the line's end."""
    return json.dumps(message, separators=(",", ":"))


def decode(line: bytes) -> Message:
    if len(line) > MAX_LINE:
        raise ProtocolError(f"the line is longer than {MAX_LINE:,} bytes")
    if b"\0" in line:
        raise ProtocolError("the line holds zero bytes: send UTF-8, not UTF-16")
    try:
        # Every field that is read is ASCII, so text in another encoding can only be ignored text.
        message = json.loads(line.decode("utf-8-sig", errors="replace"))
    except json.JSONDecodeError as error:
        raise ProtocolError(f"the line is not JSON ({error.msg}: column {error.colno})") from None
    except (ValueError, RecursionError):
        raise ProtocolError("the line nests too deeply, or holds too long a number") from None
    if not isinstance(message, dict):
        raise ProtocolError(f"the line must be a JSON object, not {_quote(message)}")
    return message


def choice_request(view: View) -> Message:
    """Ask for the toss or the play that a view is waiting for."""
    facts = _standing(view.rules, view.seat, view.dealer, view.scores)
    facts["hand"] = _codes(view.hand)
    if view.phase is Phase.TOSS:
        return {"ask": "discard", **facts}
    assert view.starter is not None
    return {
        "ask": "play",
        **facts,
        "discards": _codes(view.tossed),
        "starter": view.starter.code,
        "plays": _by_whom(view.plays, view.seat),
    }


def observe_request(deal: FinishedDeal, seat: int) -> Message:
    return {
        "ask": "observe",
        **_standing(deal.rules, seat, deal.dealer, deal.scores),
        "discards": _codes(deal.tosses[seat]),
        "their_discards": _codes(deal.tosses[1 - seat]),
        "starter": deal.starter.code,
        "plays": _by_whom(deal.plays, seat),
    }


def read_request(request: Message) -> View | FinishedDeal:
    """The view to choose from, or the deal to observe. The bot sits at `facts.ME`."""
    ask = _field(request, "ask")
    if ask not in ("discard", "play", "observe"):
        raise _wrong("ask", '"discard", "play" or "observe"', ask)
    dealer, scores = _dealer(request), _scores(request)
    if ask == "discard":
        return toss_view(dealer=dealer, scores=scores, hand=_cards(request, "hand"))
    if ask == "play":
        return play_view(
            dealer=dealer,
            scores=scores,
            hand=_cards(request, "hand"),
            discards=_cards(request, "discards"),
            starter=_card(_field(request, "starter"), "starter"),
            plays=_plays(request),
        )
    return finished_deal(
        dealer=dealer,
        scores=scores,
        discards=_cards(request, "discards"),
        their_discards=_cards(request, "their_discards"),
        starter=_card(_field(request, "starter"), "starter"),
        plays=_plays(request),
    )


def choice_answer(cards: Cards) -> Message:
    return {"cards": _codes(cards)}


def read_choice(answer: Message) -> Cards:
    """The cards that an answer names. Whether they may be played is for the rules to say."""
    return _cards(answer, "cards")


def _standing(rules: Rules, seat: int, dealer: int, scores: tuple[int, ...]) -> Message:
    if rules != STANDARD:
        raise ProtocolError("outside bots play only at the standard table")
    return {"dealer": seat == dealer, "scores": [scores[seat], scores[1 - seat]]}


def _codes(cards: Cards) -> list[str]:
    return [card.code for card in cards]


def _by_whom(plays: Plays, seat: int) -> list[list[str]]:
    return [["me" if player == seat else "them", card.code] for player, card in plays]


def _field(message: Message, name: str) -> object:
    if name not in message:
        raise ProtocolError(f'"{name}" is missing')
    return message[name]


def _dealer(request: Message) -> bool:
    dealer = _field(request, "dealer")
    if not isinstance(dealer, bool):
        raise _wrong("dealer", "true or false", dealer)
    return dealer


def _scores(request: Message) -> tuple[int, int]:
    match scores := _field(request, "scores"):
        case [mine, theirs] if _is_whole(mine) and _is_whole(theirs):
            return int(mine), int(theirs)
    raise _wrong("scores", "two whole numbers, [mine, theirs]", scores)


def _is_whole(value: object) -> TypeGuard[float]:
    # Some languages have only floats, and to Python `true` is an int.
    return type(value) is int or (type(value) is float and value.is_integer())


def _cards(message: Message, name: str) -> Cards:
    codes = _field(message, name)
    if not isinstance(codes, list):
        raise _wrong(name, "a list of cards", codes)
    return tuple([_card(code, name) for code in codes])


def _card(code: object, name: str) -> Card:
    try:
        return Card(code.strip().upper().replace("10", "T") if isinstance(code, str) else "")
    except InvalidCardsError:
        raise ProtocolError(f'{_quote(code)} in "{name}" is not a card such as 5H or TS') from None


def _plays(request: Message) -> Plays:
    listed = _field(request, "plays")
    if not isinstance(listed, list):
        raise _wrong("plays", "a list", listed)
    return tuple(map(_play, listed))


def _play(play: object) -> tuple[int, Card]:
    match play:
        case [str(who), code] if who in _SEATS:
            return _SEATS[who], _card(code, "plays")
    raise ProtocolError(f'each of "plays" must be ["me" or "them", a card], not {_quote(play)}')


def _wrong(name: str, wanted: str, value: object) -> ProtocolError:
    return ProtocolError(f'"{name}" must be {wanted}, not {_quote(value)}')


def _quote(value: object) -> str:
    # Piece by piece, since the whole may be huge or nested too deeply to write.
    text = ""
    for piece in json.JSONEncoder().iterencode(value):
        text += piece
        if len(text) > _LONGEST_QUOTE:
            return f"{text[:_LONGEST_QUOTE]}..."
    return text
