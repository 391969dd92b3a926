"""Counting your own points: the questions, which give nothing away, and the verdicts."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from crib.core.claims import Reckoning, shares
from crib.core.events import Checked
from crib.core.rules import Counting
from crib.core.scoring import Item, Kind, points_of
from crib.narration.counting import count_aloud, item_name

if TYPE_CHECKING:
    from crib.narration.events import Narrator


def on_the_table(narrator: "Narrator", reckoning: Reckoning) -> str:
    """The cards to be counted, and any claim that has been made for them."""
    seat, cards, starter, crib, ending, claimed = reckoning
    if starter is None:
        count = sum(card.value for card in cards)
        words = f"Count {count} ({' '.join(map(str, cards))})."
        words += " Nobody can play on." if ending else ""
    else:
        words = narrator.laid_down(seat, cards, starter, crib=crib)
    return words if claimed is None else f"{words} {narrator.does(seat, 'claim')} {claimed}."


def picked_words(new: Sequence[Item], picked: Sequence[Item]) -> str:
    """Confirms a pick. `picked` is all of them, the new ones included."""
    what = item_name(new[0]) if len(new) == 1 else f"{len(new)} pairs"
    return f"{what.capitalize()} for {points_of(new)}. That makes {points_of(picked)}."


def advice(reckoning: Reckoning) -> tuple[str, str]:
    """The right claim or call, and the count behind it."""
    if reckoning.claimed is None:
        move = f"claim {reckoning.worth}"
    else:
        move = f"call muggins for {reckoning.missed}" if reckoning.missed else "let it pass"
    return f"Hint: {move}.", count_aloud(reckoning.items)


def verdict(narrator: "Narrator", checked: Checked, picked: Sequence[Item] = ()) -> Iterator[str]:
    """Nothing is said of a right claim, but for a word to the player who has counted a hand."""
    rules, seat, worth, claimed = narrator.rules, checked.seat, checked.worth, checked.claimed
    caller, name = rules.left_of(seat), narrator.name(seat)
    if checked.called:
        _, taken = shares(rules, worth, claimed, checked.called)
        outcome = "" if taken and claimed < worth else ", but not that many were missed"
        yield f"{narrator.does(caller, 'call')} muggins for {checked.called}{outcome}."
    if claimed > worth:
        yield f"{name} claimed {claimed - worth} too many: the true count is {worth}."
    elif claimed < worth:
        yield f"{name} missed {worth - claimed}: the true count is {worth}."
        if picked and (left := [item for item in checked.items if item not in picked]):
            yield f"Not picked: {'; '.join(map(_with_cards, left))}."
        if rules.counting is Counting.GENTLE:
            yield f"{narrator.does(seat, 'peg')} it all the same."
    elif checked.show and seat == narrator.seat:
        yield "That is right."


def _with_cards(item: Item) -> str:
    if item.kind in (Kind.GO, Kind.LAST_CARD):
        return item_name(item)
    return f"{item_name(item)} ({' '.join(map(str, item.cards))})"
