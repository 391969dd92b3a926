"""Counting by picking out combinations, each checked as it is picked."""

from collections.abc import Sequence

from crib.core.cards import Card
from crib.core.claims import Reckoning
from crib.core.errors import CribError
from crib.core.scoring import Item, Kind

_ALIKE = {Kind.PAIR, Kind.THREE_ALIKE, Kind.FOUR_ALIKE}
_ENDINGS = {Kind.GO, Kind.LAST_CARD}


class WrongPickError(CribError):
    """Cards that are no combination, or one that has been counted already. It costs nothing."""


def pick(
    reckoning: Reckoning, picked: Sequence[Item], cards: Sequence[Card], kind: Kind | None
) -> tuple[Item, ...]:
    """What some cards, a kind, or both add to the combinations already picked.

    Cards that score in two ways, as 4 5 6 does, are picked once for each. Three or four alike in a
    hand may be picked at once, for all their pairs.
    """
    show = reckoning.starter is not None
    if not cards and (kind is None or (show and kind not in (Kind.FLUSH, Kind.NOBS))):
        raise WrongPickError("pick the cards that make it")
    # People say "go" for the last card too, and "pair" for any number alike.
    kinds = next((group for group in (_ALIKE, _ENDINGS) if kind in group), {kind})
    items = [item for item in reckoning.items if kind is None or item.kind in kinds]
    ways: list[tuple[Item, ...]] = [(i,) for i in items if not cards or set(i.cards) == set(cards)]
    if show and len(cards) > 2 and len({card.rank for card in cards}) == 1:
        pairs = [i for i in items if i.kind is Kind.PAIR and set(i.cards) <= set(cards)]
        ways += [tuple(pairs)] if pairs else []
    for way in ways:
        if new := tuple([item for item in way if item not in picked]):
            return new
    raise WrongPickError(
        "you have counted that already" if ways else "that does not score as it is"
    )
