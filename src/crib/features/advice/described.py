"""Positions as a person describes them from a real table."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from crib.core.cards import PACK, RANKS, TEN, Card, Cards, without
from crib.core.errors import CribError, IllegalActionError, InvalidCardsError
from crib.core.facts import ME
from crib.core.rules import STANDARD, Rules
from crib.core.scoring import MAX_COUNT
from crib.core.view import View
from crib.features.advice.pegged import pegs_of, require_plain
from crib.notation.cards import MAX_TEXT, suppose_cards, with_ten_cards
from crib.notation.plays import Laid, read_plays
from crib.notation.position import InvalidPositionError, Position
from crib.notation.scores import parse_score
from crib.notation.seats import seat_named, seat_names
from crib.text.words import counted

_ME, _RIVALS = ("me", "i", "my"), ("them", "they", "their")
_WHO = (*_ME, *_RIVALS, "left", "partner", "right")
_YOU = {"I": "you", "my": "your", "mine": "yours"}
"""`core.facts` speaks as the seat, and a refusal speaks to it."""
_PLAYER = re.compile(rf"(?<![^\W_])({'|'.join(_WHO)})(?![^\W_])(?: (?:played|led))?")


class Described(NamedTuple):
    position: Position
    notes: tuple[str, ...] = ()
    """What had to be supposed."""


class _Told(NamedTuple):
    """What was said about one card of the play."""

    seats: Sequence[int]
    """Those who may have played it."""
    then_go: bool = False


def describe_toss(
    hand: str, *, dealer_seat: int, score: str | None = None, rules: Rules = STANDARD
) -> Described:
    cards, note = suppose_cards(hand)
    if len(cards) != rules.dealt:
        raise InvalidCardsError(f"name the {rules.dealt} cards dealt, not {len(cards)}")
    position = Position(dealer_seat, parse_score(score, rules), tuple(sorted(cards)), rules=rules)
    position.view()
    return Described(position, (note,) if note else ())


def describe_play(
    hand: str,
    played: str = "",
    *,
    dealer_seat: int | None = None,
    discards: str = "",
    starter: str = "",
    score: str | None = None,
    rules: Rules = STANDARD,
) -> Described:
    """Return the position that a person describes in the play.

    `played` has everyone's cards in order. Who played which is worked out from the rules.
    """
    texts, tens = with_ten_cards("\0".join((hand, played, discards, starter)))
    hand, played, discards, starter = texts.split("\0", 3)
    laid, told = _read_plays(played, rules)
    parts = (hand, " ".join(str(each.card) for each in laid), discards, starter)
    cards, note = suppose_cards(" , ".join(parts))
    each = iter(cards)
    held, pile, tossed, cut = (tuple(islice(each, _count(text))) for text in parts)
    if not 1 <= len(held) <= rules.kept:
        raise InvalidCardsError(
            f"name the 1 to {rules.kept} cards that you still hold, not {len(held)}"
        )
    if len(tossed) not in (0, rules.tossed):
        wanted = counted(rules.tossed, "card")
        raise InvalidCardsError(f"the discards are {wanted}, not {len(tossed)}")
    if len(cut) > 1:
        raise InvalidCardsError(f"the starter is one card, not {len(cut)}")
    if len(pile) + len(held) > (most := rules.seats * rules.kept):
        raise InvalidCardsError(
            f"{len(pile)} cards played and {len(held)} held are more than {most}"
        )
    facts = Position(
        ME,  # Until it is known who led.
        parse_score(score, rules),
        tuple(sorted(held)),
        tuple(sorted(tossed)),
        next(iter(cut), None),
        rules=rules,
    )
    position = _seated(facts, pile, told, dealer_seat)
    pegs_of(laid, pile, gos_written=False)
    return Described(position, tuple(filter(None, (tens, note))))


def possible_views(position: Position) -> list[View]:
    """Return a position's view, or an even spread over any discards and starter that it omits."""
    missing = position.rules.tossed - len(position.discards)
    if position.starter is None:
        missing += 1
    if position.tossing or not missing:
        return [position.view()]
    if position.scores is not None:
        raise InvalidPositionError(
            "with a score, give the starter and your discards too: the show can decide the game"
        )
    played = [card for _, card in position.plays]
    known = (*position.hand, *position.discards, *played)
    unseen = without(PACK, (*known, position.starter) if position.starter else known)
    views, size = [], len(unseen)
    for step in range(len(RANKS)):
        start = step * size // len(RANKS)
        spare = [unseen[(start + at * size // missing) % size] for at in range(missing)]
        whole = position._replace(
            starter=position.starter or spare.pop(), discards=position.discards or tuple(spare)
        )
        views.append(whole.view())
    return views


def _count(text: str) -> int:
    return len(suppose_cards(text)[0])


def _read_plays(text: str, rules: Rules) -> tuple[list[Laid], list[_Told]]:
    """Return the cards with their marks, and what the other words say of each."""
    if len(text) > MAX_TEXT:
        raise InvalidCardsError(f"cards can take {MAX_TEXT} characters, not {len(text)}")
    parts = _PLAYER.split(text.lower().replace("!", " ").replace("=", " "))
    laid: list[Laid] = []
    words: dict[int, str] = {}
    for who, cards in zip(("", *parts[1::2]), parts[::2], strict=True):
        # In "they go", the word is not about the card that follows.
        words[len(laid)] = "" if re.match(r"\W*go\b", cards) else who
        read_plays(cards, laid)
    require_plain(laid)
    told = [_Told(_seats_meant(rules, words.get(at, "")), each.go) for at, each in enumerate(laid)]
    return laid, told


def _seats_meant(rules: Rules, word: str) -> Sequence[int]:
    if not word:
        return range(rules.seats)
    if word in _ME:
        return [ME]
    if word in _RIVALS:
        return rules.rivals_of(ME)
    return [seat_named(rules, word)]


def _seated(facts: Position, pile: Cards, told: list[_Told], dealer: int | None) -> Position:
    """Return the one way of sharing out the played cards that the rules and the words allow."""
    found = []
    for seats in _sharings(facts.rules, pile, told):
        position = _with_plays(facts, seats, pile, dealer)
        with suppress(CribError):
            _check(position, told)
            found.append(position)
    if len(found) > 1:
        one, other = found[:2]
        card = next(a[1] for a, b in zip(one.plays, other.plays, strict=True) if a != b)
        *names, last = (f'"{name}"' for name in seat_names(facts.rules))
        who = "either player" if facts.rules.seats == 2 else "more than one player"
        raise InvalidPositionError(
            f"{who} could have played {card}: write {', '.join(names)} or {last} before it"
        )
    if not found:
        # The plainest reading is the one whose fault the person will recognise.
        found.append(_with_plays(facts, _in_turn(facts.rules, pile, told, dealer), pile, dealer))
        try:
            _check(found[0], told)
        except IllegalActionError as error:
            cause = re.sub(r"\w+", lambda word: _YOU.get(word[0], word[0]), str(error))
            raise InvalidPositionError(f"as described, {cause}") from None
    return found[0]


def _sharings(
    rules: Rules,
    pile: Cards,
    told: list[_Told],
    seats: tuple[int, ...] = (),
    gone: frozenset[int] = frozenset(),
) -> Iterator[tuple[int, ...]]:
    """Yield the orders of seats that could have played the cards, and that begin with `seats`.

    The turn goes left, and passes a player over only where they could have said go. Those who
    have are `gone` until the next count.
    """
    if len(seats) == len(pile):
        yield seats
        return
    allowed = told[len(seats)].seats
    if not seats:
        for seat in allowed:
            yield from _sharings(rules, pile, told, (seat,))
        return
    count = counts_after(pile)[len(seats) - 1]
    goes_on = _fits(pile[len(seats)], count)
    if not goes_on:
        gone = frozenset()
    for step in range(1, rules.seats + 1):
        seat = (seats[-1] + step) % rules.seats
        if seat in gone or seats.count(seat) == rules.kept:
            continue
        if seat in allowed:
            yield from _sharings(rules, pile, told, (*seats, seat), gone)
        if not goes_on or count + TEN <= MAX_COUNT:
            return
        gone |= {seat}


def _with_plays(
    facts: Position, seats: tuple[int, ...], pile: Cards, dealer: int | None
) -> Position:
    if dealer is None:
        leader = seats[0] if seats else ME
        dealer = (leader - 1) % facts.rules.seats
    return facts._replace(dealer_seat=dealer, plays=tuple(zip(seats, pile, strict=True)))


def _in_turn(rules: Rules, pile: Cards, told: list[_Told], dealer: int | None) -> tuple[int, ...]:
    seats: list[int] = []
    seat = -len(pile) % rules.seats if dealer is None else rules.left_of(dealer)
    for at, (said, count) in enumerate(zip(told, counts_after(pile), strict=True)):
        seats.append(seat if seat in said.seats else said.seats[0])
        goes_on = said.then_go and any(_fits(card, count) for card in pile[at + 1 : at + 2])
        seat = seats[-1] if goes_on else rules.left_of(seats[-1])
    return tuple(seats)


def _check(position: Position, told: list[_Told]) -> None:
    rules = position.rules
    mine, held = sum(seat == ME for seat, _ in position.plays), len(position.hand)
    if mine + held != rules.kept:
        raise IllegalActionError(
            f"you played {mine} and hold {held}, but a hand is {rules.kept} cards"
        )
    view = possible_views(position)[0]
    seats = [*(seat for seat, _ in position.plays), ME]
    counts = [*counts_after(tuple(card for _, card in position.plays)), None]
    for at, said in enumerate(told):
        count, following = counts[at] or 0, counts[at + 1]
        ended = view.total == 0 if following is None else following <= count
        if said.then_go and not ended and seats[at + 1] == rules.left_of(seats[at]):
            raise InvalidPositionError(f"there was no go at {count}: the next player could play")


def _fits(card: Card, count: int) -> bool:
    return count + card.value <= MAX_COUNT


def counts_after(pile: Sequence[Card]) -> list[int]:
    counts, count = [], 0
    for card in pile:
        count = card.value + (count if _fits(card, count) else 0)
        counts.append(count)
    return counts
