"""Where each card of a deal lay, gathered from every line that mentions it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from crib.core.cards import SUITS
from crib.core.rules import CRIB_SIZE, Rules
from crib.features.records.format.record import DealRecord, Hand, RecordError
from crib.features.records.turns import pair_off, seats_of_plays
from crib.notation.cards import UNSEEN, Mark
from crib.notation.plays import Laid


@dataclass(slots=True)
class Layout:
    """Where each card of a deal lay.

    Every card has a place in `marks`. The other fields are places.
    """

    marks: list[Mark]
    kept: list[range]
    tosses: list[range]
    from_pack: range
    starter: int
    plays: list[tuple[int, int]]
    """Each with its seat, up to the first card that was not noted."""

    @property
    def crib(self) -> list[int]:
        return [*self.from_pack, *(place for toss in self.tosses for place in toss)]


def lay_out(
    deal: DealRecord, rules: Rules, dealer: int, labels: Sequence[str], tossed: bool
) -> Layout:
    """Return where each card lay, or blame the first line that is at fault.

    `tossed` says that the deal got as far as the crib.
    """
    layout, leader = _empty_layout(rules), rules.left_of(dealer)
    for seat, hand in deal.hands.items():
        _add_hand(layout, seat, hand, rules, tossed)
        _require_one_pack(layout.marks, hand.line)
    _add_crib_and_starter(layout, deal, rules, tossed)
    noted = _before_first_gap(deal.plays)
    if len(noted) < len(deal.plays):
        _add_scattered(layout, deal.plays, leader, labels)
    if noted:
        _add_plays(layout, noted, leader, labels)
    return layout


def lay_out_quickly(
    deal: DealRecord, rules: Rules, dealer: int, labels: Sequence[str], tossed: bool
) -> Layout:
    """Return what `lay_out` does, trusting that a card is played by whoever holds it.

    It leaves the core to find any fault, which the core gives in poorer words.
    """
    layout, leader = _empty_layout(rules), rules.left_of(dealer)
    for seat, hand in deal.hands.items():
        _add_hand(layout, seat, hand, rules, tossed)
    _add_crib_and_starter(layout, deal, rules, tossed)
    noted = _before_first_gap(deal.plays)
    if len(noted) < len(deal.plays):
        _add_scattered(layout, deal.plays, leader, labels)
    held = {layout.marks[p]: (seat, p) for seat, hand in enumerate(layout.kept) for p in hand}
    if all(laid.card.suit and laid.card in held for laid in noted):
        layout.plays = [held[laid.card] for laid in noted]
    else:
        _add_plays(layout, noted, leader, labels)
    return layout


def _empty_layout(rules: Rules) -> Layout:
    starts = range(0, rules.seats * rules.dealt, rules.dealt)
    starter = starts.stop + rules.crib_from_pack
    return Layout(
        marks=[UNSEEN] * (starter + 1),
        kept=[range(start, start + rules.kept) for start in starts],
        tosses=[range(start + rules.kept, start + rules.dealt) for start in starts],
        from_pack=range(starts.stop, starter),
        starter=starter,
        plays=[],
    )


def _add_hand(layout: Layout, seat: int, hand: Hand, rules: Rules, tossed: bool) -> None:
    start = layout.kept[seat].start
    layout.marks[start : start + rules.dealt] = _dealt(hand, rules, tossed)


def _add_crib_and_starter(layout: Layout, deal: DealRecord, rules: Rules, tossed: bool) -> None:
    if deal.crib:
        _add_crib(layout, deal.crib, whole=tossed or not rules.crib_from_pack)
    if deal.starter:
        layout.marks[layout.starter] = deal.starter.card
        _require_one_pack(layout.marks, deal.starter.line)


def _dealt(hand: Hand, rules: Rules, tossed: bool) -> list[Mark]:
    """Return the cards kept and then those tossed."""
    line, cards, toss = hand
    if len(toss) not in (0, rules.tossed):
        raise RecordError(line, f"a toss is {rules.tossed} cards, not {len(toss)}")
    if len(cards) not in (0, rules.kept, rules.dealt):
        raise RecordError(
            line,
            f"a hand is the {rules.kept} cards kept or the {rules.dealt} dealt, not {len(cards)};"
            " write ?? for a card that was not seen",
        )
    if len(cards) < rules.dealt:
        return (cards or [UNSEEN] * rules.kept) + (toss or [UNSEEN] * rules.tossed)
    if tossed and not toss:
        raise RecordError(line, 'say which cards went to the crib, after the word "toss"')
    cards = list(cards)
    places = _merge(cards, range(rules.dealt), toss, line, "is tossed, but is not in the hand")
    return [mark for at, mark in enumerate(cards) if at not in places] + [cards[p] for p in places]


def _add_crib(layout: Layout, crib: Hand, *, whole: bool) -> None:
    """Note the crib's cards.

    A deal that broke off before every toss may show only what the crib had so far.
    """
    marks = layout.marks
    if whole and len(crib.cards) != CRIB_SIZE:
        raise RecordError(crib.line, f"a crib is {CRIB_SIZE} cards, not {len(crib.cards)}")
    sources = (layout.from_pack, *layout.tosses)
    unknown = [[place for place in source if marks[place] == UNSEEN] for source in sources]
    _merge(marks, layout.crib, crib.cards, crib.line, "is in the crib, but nobody tossed it")
    if sum(map(bool, unknown)) > 1 and any(marks[p].rank for places in unknown for p in places):
        raise RecordError(crib.line, "it is not clear who tossed which: give a toss with a hand")
    _require_one_pack(marks, crib.line)


def _before_first_gap(plays: list[Laid]) -> list[Laid]:
    return list(takewhile(lambda laid: laid.card != UNSEEN, plays))


def _add_scattered(layout: Layout, plays: list[Laid], leader: int, labels: Sequence[str]) -> None:
    """Note what a play with gaps shows. If every other card is given, those are one hand."""
    places = [place for hand in layout.kept for place in hand]
    line, cards = plays[-1].line, [laid.card for laid in plays]
    if len(cards) > len(places):
        raise RecordError(line, f"the play is {len(places)} cards, not {len(cards)}")
    _merge(list(layout.marks), places, [c for c in cards if c.rank], line, "is in nobody's hand")
    if len(layout.kept) != 2 or len(cards) != len(places):
        return
    for at in range(2):
        if UNSEEN not in cards[at::2] and set(cards[1 - at :: 2]) == {UNSEEN}:
            seat = (leader + at) % 2
            fault = f"is played by {labels[seat]}, who does not hold it"
            _merge(layout.marks, layout.kept[seat], cards[at::2], line, fault)
            _require_one_pack(layout.marks, line)


def _add_plays(layout: Layout, plays: list[Laid], leader: int, labels: Sequence[str]) -> None:
    """Work out who played each card, and note where it lay."""
    marks, line = layout.marks, plays[-1].line
    kept = [[marks[place] for place in hand] for hand in layout.kept]
    seats = seats_of_plays(kept, leader, plays, labels)
    places = []
    for seat, hand in enumerate(layout.kept):
        played = [laid.card for laid, by in zip(plays, seats, strict=True) if by == seat]
        fault = f"is played by {labels[seat]}, who does not hold it"
        places.append(iter(_merge(marks, hand, played, line, fault)))
    layout.plays = [(seat, next(places[seat])) for seat in seats]
    _require_one_pack(marks, line)


def _merge(
    marks: list[Mark], among: Sequence[int], written: list[Mark], line: int, fault: str
) -> list[int]:
    """Find the places of cards that are mentioned again, and note anything new about them."""
    places = []
    for mark, at in zip(written, pair_off(written, [marks[p] for p in among]), strict=True):
        if at is None:
            raise RecordError(line, f"{mark} {fault}")
        places.append(among[at])
        marks[among[at]] = max(marks[among[at]], mark)
    return places


def _require_one_pack(marks: list[Mark], line: int) -> None:
    suited = [mark for mark in marks if mark.suit]
    if len(set(suited)) < len(suited):
        raise RecordError(line, f"{max(suited, key=suited.count)} appears twice in this deal")
    if len(suited) == len(marks):  # Different cards cannot be five of a rank.
        return
    for rank, times in Counter([mark.rank for mark in marks if mark.rank]).items():
        if times > len(SUITS):
            raise RecordError(line, f"{Mark(rank, '')} appears more than four times in this deal")
