"""Positions as a person describes them from a real table."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from typing import NamedTuple

from crib.core.cards import PACK, RANKS, Card, Cards, without
from crib.core.errors import CribError, IllegalActionError, InvalidCardsError
from crib.core.facts import ME, THEM
from crib.core.rules import STANDARD
from crib.core.scoring import MAX_COUNT
from crib.core.view import View
from crib.features.advice.pegged import pegs_of, require_plain
from crib.notation.cards import MAX_TEXT, suppose_cards, with_ten_cards
from crib.notation.plays import Laid, read_plays
from crib.notation.position import InvalidPositionError, Position
from crib.notation.scores import parse_score

_WHO = dict.fromkeys(("me", "i", "my"), ME) | dict.fromkeys(("them", "they", "their"), THEM)
_YOU = {"I": "you", "my": "your", "mine": "yours"}
"""`core.facts` speaks as the seat, and a refusal speaks to it."""
_PLAYER = re.compile(rf"(?<![^\W_])({'|'.join(_WHO)})(?![^\W_])(?: (?:played|led))?")


class Described(NamedTuple):
    position: Position
    notes: tuple[str, ...] = ()
    """What had to be supposed."""


class _Told(NamedTuple):
    """What was said about one card of the play."""

    seat: int | None
    then_go: bool = False


def describe_toss(
    hand: str, *, dealer: bool, score: str | None = None, target: int = STANDARD.target
) -> Described:
    cards, note = suppose_cards(hand)
    if len(cards) != STANDARD.dealt:
        raise InvalidCardsError(f"name the {STANDARD.dealt} cards dealt, not {len(cards)}")
    position = Position(dealer, parse_score(score), tuple(sorted(cards)), target=target)
    position.view()
    return Described(position, (note,) if note else ())


def describe_play(
    hand: str,
    played: str = "",
    *,
    dealer: bool | None = None,
    discards: str = "",
    starter: str = "",
    score: str | None = None,
    target: int = STANDARD.target,
) -> Described:
    """Return the position that a person describes in the play.

    `played` has both players' cards in order. Who played which is worked out from the rules.
    """
    texts, tens = with_ten_cards("\0".join((hand, played, discards, starter)))
    hand, played, discards, starter = texts.split("\0", 3)
    laid, told = _read_plays(played)
    parts = (hand, " ".join(str(each.card) for each in laid), discards, starter)
    cards, note = suppose_cards(" , ".join(parts))
    each = iter(cards)
    held, pile, tossed, cut = (tuple(islice(each, _count(text))) for text in parts)
    if not 1 <= len(held) <= STANDARD.kept:
        raise InvalidCardsError(f"name the 1 to 4 cards that you still hold, not {len(held)}")
    if len(tossed) not in (0, STANDARD.tossed):
        raise InvalidCardsError(f"the discards are {STANDARD.tossed} cards, not {len(tossed)}")
    if len(cut) > 1:
        raise InvalidCardsError(f"the starter is one card, not {len(cut)}")
    if len(pile) + len(held) > 2 * STANDARD.kept:
        raise InvalidCardsError(f"{len(pile)} cards played and {len(held)} held are more than 8")
    facts = Position(
        bool(dealer),
        parse_score(score),
        tuple(sorted(held)),
        tuple(sorted(tossed)),
        next(iter(cut), None),
        target=target,
    )
    position = _seated(facts, pile, told, dealer)
    pegs_of(laid, pile, gos_written=False)
    return Described(position, tuple(filter(None, (tens, note))))


def possible_views(position: Position) -> list[View]:
    """Return a position's view, or an even spread over any discards and starter that it omits."""
    missing = STANDARD.tossed - len(position.discards)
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


def _read_plays(text: str) -> tuple[list[Laid], list[_Told]]:
    """Return the cards with their marks, and what the other words say of each."""
    if len(text) > MAX_TEXT:
        raise InvalidCardsError(f"cards can take {MAX_TEXT} characters, not {len(text)}")
    parts = _PLAYER.split(text.lower().replace("!", " ").replace("=", " "))
    laid: list[Laid] = []
    seats: dict[int, int | None] = {}
    for who, cards in zip(("", *parts[1::2]), parts[::2], strict=True):
        # In "they go", the word is not about the card that follows.
        seats[len(laid)] = None if re.match(r"\W*go\b", cards) else _WHO.get(who)
        read_plays(cards, laid)
    require_plain(laid)
    return laid, [_Told(seats.get(at), each.go) for at, each in enumerate(laid)]


def _seated(facts: Position, pile: Cards, told: list[_Told], dealer: bool | None) -> Position:
    """Return the one way of sharing out the played cards that the rules and the words allow."""
    found = []
    for seats in product(*[(ME, THEM) if t.seat is None else (t.seat,) for t in told]):
        position = _with_plays(facts, seats, pile, dealer)
        with suppress(CribError):
            _check(position, told)
            found.append(position)
    if len(found) > 1:
        one, other = found[:2]
        card = next(a[1] for a, b in zip(one.plays, other.plays, strict=True) if a != b)
        raise InvalidPositionError(
            f'either player could have played {card}: write "me" or "them" before it'
        )
    if not found:
        # The plainest reading is the one whose fault the person will recognise.
        found.append(_with_plays(facts, _in_turn(pile, told, dealer), pile, dealer))
        try:
            _check(found[0], told)
        except IllegalActionError as error:
            cause = re.sub(r"\w+", lambda word: _YOU.get(word[0], word[0]), str(error))
            raise InvalidPositionError(f"as described, {cause}") from None
    return found[0]


def _with_plays(
    facts: Position, seats: tuple[int, ...], pile: Cards, dealer: bool | None
) -> Position:
    return facts._replace(
        dealer=seats[:1] == (THEM,) if dealer is None else dealer,
        plays=tuple(zip(seats, pile, strict=True)),
    )


def _in_turn(pile: Cards, told: list[_Told], dealer: bool | None) -> tuple[int, ...]:
    seats: list[int] = []
    they_led = len(pile) % 2 == 1 if dealer is None else dealer
    seat = THEM if they_led else ME
    for at, (said, count) in enumerate(zip(told, counts_after(pile), strict=True)):
        seats.append(seat if said.seat is None else said.seat)
        goes_on = said.then_go and any(_fits(card, count) for card in pile[at + 1 : at + 2])
        seat = seats[-1] if goes_on else 1 - seats[-1]
    return tuple(seats)


def _check(position: Position, told: list[_Told]) -> None:
    mine, held = sum(seat == ME for seat, _ in position.plays), len(position.hand)
    if mine + held != STANDARD.kept:
        raise IllegalActionError(f"you played {mine} and hold {held}, but a hand is 4 cards")
    view = possible_views(position)[0]
    seats = [*(seat for seat, _ in position.plays), ME]
    counts = [*counts_after(tuple(card for _, card in position.plays)), None]
    for at, said in enumerate(told):
        count, following = counts[at] or 0, counts[at + 1]
        ended = view.total == 0 if following is None else following <= count
        if said.then_go and not ended and seats[at] != seats[at + 1]:
            raise InvalidPositionError(f"there was no go at {count}: the next player could play")


def _fits(card: Card, count: int) -> bool:
    return count + card.value <= MAX_COUNT


def counts_after(pile: Sequence[Card]) -> list[int]:
    counts, count = [], 0
    for card in pile:
        count = card.value + (count if _fits(card, count) else 0)
        counts.append(count)
    return counts
