"""Counting your own points: what is to be counted, and picking out its combinations."""

from collections.abc import Sequence

from crib.core.cards import Card
from crib.core.claims import Reckoning
from crib.core.errors import CribError
from crib.core.scoring import Item, Kind, points_of
from crib.table.narrator import Narrator
from crib.text.counting import count_aloud, item_name

_ALIKE = {Kind.PAIR, Kind.THREE_ALIKE, Kind.FOUR_ALIKE}
_ENDINGS = {Kind.GO, Kind.LAST_CARD}


class WrongPickError(CribError):
    """Cards that are no combination, or one that has been counted already. It costs nothing."""


def on_the_table(narrator: Narrator, reckoning: Reckoning) -> str:
    """Return in words the cards to be counted, and any claim that has been made for them."""
    seat, cards, starter, crib, ending, claimed = reckoning
    if starter is None:
        count = sum(card.value for card in cards)
        words = f"Count {count} ({' '.join(map(str, cards))})."
        if ending:
            words += " Nobody can play on."
    else:
        words = narrator.laid_down(seat, cards, starter, crib=crib)
    return words if claimed is None else f"{words} {narrator.does(seat, 'claim')} {claimed}."


def picked_words(new: Sequence[Item], picked: Sequence[Item]) -> str:
    """Confirm a pick. `picked` is all of them, the new ones included."""
    what = item_name(new[0]) if len(new) == 1 else f"{len(new)} pairs"
    return f"{what.capitalize()} for {points_of(new)}. That makes {points_of(picked)}."


def advice(reckoning: Reckoning) -> tuple[str, str]:
    """Return the right claim or call, and the count behind it."""
    if reckoning.claimed is None:
        move = f"claim {reckoning.worth}"
    else:
        move = f"call muggins for {reckoning.missed}" if reckoning.missed else "let it pass"
    return f"Hint: {move}.", count_aloud(reckoning.items)


def pick(
    reckoning: Reckoning, picked: Sequence[Item], cards: Sequence[Card], kind: Kind | None
) -> tuple[Item, ...]:
    """Return what some cards, a kind, or both add to the combinations already picked.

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
        if pairs:
            ways.append(tuple(pairs))
    for way in ways:
        if new := tuple([item for item in way if item not in picked]):
            return new
    raise WrongPickError(
        "you have counted that already" if ways else "that does not score as it is"
    )
