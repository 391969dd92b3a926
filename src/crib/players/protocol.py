"""The bot protocol: requests and answers as JSON data, and that data as lines."""

import json
from dataclasses import replace
from typing import Any, TypeGuard

from crib.core.cards import Card, Cards, without
from crib.core.errors import CribError, InvalidCardsError
from crib.core.events import FinishedDeal, Plays
from crib.core.facts import ME, THEM, finished_deal, play_view, toss_view
from crib.core.rules import STANDARD, TABLES, Rules, Stakes
from crib.core.view import Phase, View
from crib.notation.cards import codes

MAX_LINE = 1_000_000
"""Bytes. The longest request that Crib sends takes under 700."""

_LONGEST_QUOTE = 40
_SEATS = {"me": ME, "them": THEM}
_TABLE_NAMES = {rules: name for name, rules in TABLES.items()}
_RULES_SENT = ("seats", "sides", "dealt", "tossed", "target", "one_count", "lowball")

Message = dict[str, Any]


class ProtocolError(CribError, ValueError):
    """A request or an answer that does not keep to the bot protocol."""


def encode(message: Message) -> str:
    """Return a message as one line of ASCII, without the line's end."""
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
    """Return the request for the toss or the play that a view is waiting for."""
    facts = _standing(view.rules, view.seat, view.dealer, view.scores)
    facts["hand"] = codes(view.hand)
    if view.phase is Phase.TOSS:
        return {"ask": "discard", **facts}
    assert view.starter is not None
    return {
        "ask": "play",
        **facts,
        "discards": codes(view.tossed),
        "starter": view.starter.code,
        **_play_fields(view.rules, view.seat, view.plays),
    }


def observe_request(deal: FinishedDeal, seat: int) -> Message:
    rules = deal.rules
    request = {
        "ask": "observe",
        **_standing(rules, seat, deal.dealer, deal.scores),
        "discards": codes(deal.tosses[seat]),
        "their_discards": codes(sum(deal.tosses[seat + 1 :] + deal.tosses[:seat], ())),
        "starter": deal.starter.code,
        **_play_fields(rules, seat, deal.plays),
    }
    if rules.crib_from_pack:
        request["from_pack"] = codes(without(deal.crib, sum(deal.tosses, ())))
    if rules.one_count:
        kept = [(owner, card) for owner in range(rules.seats) for card in deal.kept(owner)]
        request["unplayed"] = _by_whom(tuple(one for one in kept if one not in deal.plays), seat)
    return request


def read_request(request: Message) -> View | FinishedDeal:
    """Return the view to choose from, or the deal to observe. The bot sits at `facts.ME`."""
    ask = _field(request, "ask")
    if ask not in ("discard", "play", "observe"):
        raise _wrong_field("ask", '"discard", "play" or "observe"', ask)
    rules = _table(request)
    facts: Message = {"rules": rules, "dealer": _dealer(request), "scores": _scores(request, rules)}
    if rules.seats > 2:
        facts["dealer_seat"] = _seat(_field(request, "dealer_seat"), "dealer_seat", rules)
    if ask != "observe":
        facts["hand"] = _cards(request, "hand")
    if ask == "discard":
        return toss_view(**facts)
    facts["discards"] = _cards(request, "discards")
    facts["starter"] = _card(_field(request, "starter"), "starter")
    facts["plays"] = _seated_plays(request, rules) if rules.seats > 2 else _plays(request, "plays")
    if ask == "play":
        return play_view(**facts)
    return finished_deal(
        **facts,
        their_discards=_cards(request, "their_discards"),
        from_pack=_cards(request, "from_pack") if rules.crib_from_pack else (),
        unplayed=_plays(request, "unplayed") if rules.one_count else (),
    )


def choice_answer(cards: Cards) -> Message:
    return {"cards": codes(cards)}


def read_choice(answer: Message) -> Cards:
    """Return the cards that an answer names. Whether they may be played is for the rules to say."""
    return _cards(answer, "cards")


def _standing(rules: Rules, seat: int, dealer: int, scores: tuple[int, ...]) -> Message:
    side = rules.side(seat)
    facts: Message = {
        "dealer": rules.side(dealer) == side,
        "scores": [*scores[side:], *scores[:side]],
    }
    if (table := _TABLE_NAMES.get(rules.bare)) is None:
        raise ProtocolError(f"outside bots play only at these tables: {', '.join(TABLES)}")
    if TABLES[table] != STANDARD:
        facts |= {"table": table, "rules": {name: getattr(rules, name) for name in _RULES_SENT}}
    if rules.stakes is not Stakes.WIN:
        facts["stakes"] = rules.stakes.value
    if rules.seats > 2:
        facts["dealer_seat"] = (dealer - seat) % rules.seats
    return facts


def _play_fields(rules: Rules, seat: int, plays: Plays) -> Message:
    fields: Message = {"plays": _by_whom(plays, seat)}
    if rules.seats > 2:
        fields["played_by"] = [(player - seat) % rules.seats for player, _ in plays]
    return fields


def _by_whom(plays: Plays, seat: int) -> list[list[str]]:
    return [["me" if player == seat else "them", card.code] for player, card in plays]


def _field(message: Message, name: str) -> object:
    if name not in message:
        raise ProtocolError(f'"{name}" is missing')
    return message[name]


def _dealer(request: Message) -> bool:
    dealer = _field(request, "dealer")
    if not isinstance(dealer, bool):
        raise _wrong_field("dealer", "true or false", dealer)
    return dealer


def _table(request: Message) -> Rules:
    name = request.get("table", "standard")
    if not isinstance(name, str) or (rules := TABLES.get(name.strip().lower())) is None:
        raise _wrong_field("table", f"one of {', '.join(TABLES)}", name)
    stakes = request.get("stakes", Stakes.WIN)
    if not isinstance(stakes, str) or stakes.strip().lower() not in tuple(Stakes):
        raise _wrong_field("stakes", " or ".join(f'"{each}"' for each in Stakes), stakes)
    return replace(rules, stakes=Stakes(stakes.strip().lower()))


def _scores(request: Message, rules: Rules) -> tuple[int, ...]:
    scores = _field(request, "scores")
    if isinstance(scores, list) and len(scores) == rules.sides and all(map(_is_whole, scores)):
        return tuple(map(int, scores))
    if rules.sides == 2:
        raise _wrong_field("scores", "two whole numbers, [mine, theirs]", scores)
    raise _wrong_field("scores", f"{rules.sides} whole numbers, mine first", scores)


def _seat(seat: object, name: str, rules: Rules) -> int:
    if not (_is_whole(seat) and 0 <= seat < rules.seats):
        raise ProtocolError(f'{_quote(seat)} in "{name}" is not a seat from 0 to {rules.seats - 1}')
    return int(seat)


def _is_whole(value: object) -> TypeGuard[float]:
    # Some languages have only floats, and to Python `true` is an int.
    return type(value) is int or (type(value) is float and value.is_integer())


def _cards(message: Message, name: str) -> Cards:
    listed = _field(message, name)
    if not isinstance(listed, list):
        raise _wrong_field(name, "a list of cards", listed)
    return tuple([_card(code, name) for code in listed])


def _card(code: object, name: str) -> Card:
    try:
        return Card(code.strip().upper().replace("10", "T") if isinstance(code, str) else "")
    except InvalidCardsError:
        raise ProtocolError(f'{_quote(code)} in "{name}" is not a card such as 5H or TS') from None


def _plays(request: Message, name: str) -> Plays:
    listed = _field(request, name)
    if not isinstance(listed, list):
        raise _wrong_field(name, "a list", listed)
    return tuple([_play(play, name) for play in listed])


def _play(play: object, name: str) -> tuple[int, Card]:
    match play:
        case [str(who), code] if who in _SEATS:
            return _SEATS[who], _card(code, name)
    raise ProtocolError(f'each of "{name}" must be ["me" or "them", a card], not {_quote(play)}')


def _seated_plays(request: Message, rules: Rules) -> Plays:
    """Read the plays, each with its seat from "played_by".

    With more than two seats, "them" does not say who played.
    """
    plays, seats = _plays(request, "plays"), _field(request, "played_by")
    if not isinstance(seats, list) or len(seats) != len(plays):
        raise _wrong_field("played_by", 'a list with a seat for each of "plays"', seats)
    seated = []
    for (who, card), given in zip(plays, seats, strict=True):
        seat = _seat(given, "played_by", rules)
        if (seat == ME) != (who == ME):
            raise ProtocolError(f'"plays" and "played_by" disagree about who played {card.code}')
        seated.append((seat, card))
    return tuple(seated)


def _wrong_field(name: str, wanted: str, value: object) -> ProtocolError:
    return ProtocolError(f'"{name}" must be {wanted}, not {_quote(value)}')


def _quote(value: object) -> str:
    # Piece by piece, since the whole may be huge or nested too deeply to write.
    text = ""
    for piece in json.JSONEncoder().iterencode(value):
        text += piece
        if len(text) > _LONGEST_QUOTE:
            return f"{text[:_LONGEST_QUOTE]}..."
    return text
