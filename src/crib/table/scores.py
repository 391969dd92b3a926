"""Scores in the few words that fit beside their cards."""

from collections.abc import Sequence

from crib.core.events import Pegged
from crib.core.scoring import Item, Kind, points_of
from crib.table.frames import Combination, ScoreTag
from crib.text.words import capital

_SHORT_NAMES = {Kind.FIFTEEN: "15", Kind.THIRTY_ONE: "31", Kind.HEELS: "his heels"}
_ALIKE_BY_PAIRS = {3: Kind.THREE_ALIKE, 6: Kind.FOUR_ALIKE}


def combinations(items: Sequence[Item]) -> tuple[Combination, ...]:
    """Return a count as a list. The pairs of three or four alike make one entry."""
    found = []
    for item in items:
        pairs = [each for each in items if _are_pairs_of_one_rank(item, each)]
        if kind := _ALIKE_BY_PAIRS.get(len(pairs)):
            cards = tuple(sorted({card for pair in pairs for card in pair.cards}))
            found.append(Combination(capital(_name(kind)), cards, points_of(pairs)))
        else:
            found.append(Combination(capital(_name(item.kind)), item.cards, item.points))
    return tuple(dict.fromkeys(found))


def tag(pegged: Pegged, earlier: ScoreTag | None) -> ScoreTag:
    """Return the tag for points in the play. It adds to an `earlier` one of the same seat's."""
    words = ", ".join(f"{_name(item.kind)} for {item.points}" for item in pegged.items)
    if pegged.missed:
        words = f"{pegged.points} pegged, {pegged.missed} missed"
    cards = tuple(dict.fromkeys(card for item in pegged.items for card in item.cards))
    if earlier and earlier.seat == pegged.seat:
        return ScoreTag(pegged.seat, f"{earlier.words}, {words}", earlier.cards or cards)
    return ScoreTag(pegged.seat, capital(words), cards)


def _name(kind: Kind) -> str:
    return _SHORT_NAMES.get(kind, kind.value)


def _are_pairs_of_one_rank(one: Item, other: Item) -> bool:
    return one.kind is other.kind is Kind.PAIR and one.cards[0].rank == other.cards[0].rank
