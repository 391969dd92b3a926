"""What each card of a noted play pegs, checked against the marks that were written with it."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.cards import TEN, Card, Cards
from crib.core.errors import InvalidCardsError
from crib.core.rules import STANDARD
from crib.core.scoring import MAX_COUNT, Item, Kind, count_of, points_of, score_play
from crib.notation.cards import UNSEEN, suppose_suits, with_ten_cards
from crib.notation.plays import Laid, Said, read_plays
from crib.text.counting import peg_reason


class Peg(NamedTuple):
    card: Card
    total: int
    items: tuple[Item, ...]

    @property
    def reason(self) -> str:
        return peg_reason(self.items) if self.items else ""


def peg_cards(text: str) -> tuple[list[Peg], str | None]:
    """Return what each card pegs, and a note of anything supposed.

    A new count begins only after a go or 31.
    """
    text, tens = with_ten_cards(text)
    laid = read_plays(text, [])
    require_plain(laid)
    cards, suits = suppose_suits([each.card for each in laid])
    return pegs_of(laid, cards), " ".join(filter(None, (tens, suits))) or None


def require_plain(laid: Sequence[Laid]) -> None:
    for each in laid:
        if each.card == UNSEEN:
            raise InvalidCardsError("a card that was played needs at least a rank")
        if each.said != Said():
            raise InvalidCardsError("claims and muggins belong only in a game's record")


def pegs_of(laid: Sequence[Laid], cards: Cards, *, gos_written: bool = True) -> list[Peg]:
    pegs: list[Peg] = []
    pile: Cards = ()
    for at, (each, card) in enumerate(zip(laid, cards, strict=True)):
        items, pile = score_play(pile, card), (*pile, card)
        count, points, last = count_of(pile), points_of(items), at + 1 == len(cards)
        may_end = count + TEN > MAX_COUNT or len(cards) == STANDARD.seats * STANDARD.kept
        if not last:
            may_end = count + cards[at + 1].value > MAX_COUNT
        marked = each.go or each.points == points + 1
        for_go = 1 if count < MAX_COUNT and (may_end or (last and each.go)) else 0
        each.check_points(points, for_go)
        if each.go_points not in (None, for_go):
            raise InvalidCardsError(f"the go after {each.card} pegs {for_go}, not {each.go_points}")
        if for_go and marked:
            items += (Item(Kind.GO if count + TEN > MAX_COUNT else Kind.LAST_CARD, (card,), 1),)
        if count == MAX_COUNT or (for_go and (marked or not gos_written)):
            pile = ()
        pegs.append(Peg(card, count, items))
    return pegs
