"""Real cards for the ranks and suits that a record leaves open, to make its counts come true."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from crib.core.cards import JACK, RANKS, SUITS, Card, Cards, rank_value
from crib.core.scoring import MAX_COUNT, hand_total, rank_points
from crib.features.records.layout import Layout
from crib.notation.cards import CARD_OF, Mark


class Counted(NamedTuple):
    """A hand or the crib."""

    places: Sequence[int]
    crib: bool
    points: int | None = None


class _Option(NamedTuple):
    for_suits: int
    """The points that must come from a flush and nobs."""
    points: int
    ranks: tuple[int, ...]

    @property
    def may_have_nobs(self) -> bool:
        return JACK in self.ranks and self.for_suits not in (0, len(self.ranks))


def stand_ins(
    layout: Layout,
    shows: Sequence[Counted],
    allowed: Callable[[list[int]], bool] | None = None,
    *,
    low: int | None = None,
) -> Cards | None:
    """Return a card for each place, so that the shows have their points and allowed totals.

    The crib is the last show. Flushes and nobs are a last resort. Unseen cards in a hand are the
    highest left, which allows every go; for the seat `low`, they are the lowest that its gos leave
    possible.
    """
    marks = list(layout.marks)
    if not marks[layout.starter].rank:
        marks[layout.starter] = Mark(_spare_ranks(marks)[0], "")
    for seat, hand in enumerate(layout.kept):
        floor = _floor(layout, seat)
        for place in hand:
            if not marks[place].rank:
                spare = _spare_ranks(marks)
                rank = next((rank for rank in spare if seat == low and rank > floor), spare[-1])
                marks[place] = Mark(rank, "")
    starter = Card.of(marks[layout.starter].rank, SUITS[0])
    *hand_options, crib_options = (_options(marks, show, starter) for show in shows)
    crib_counts = {option.points for option in crib_options}
    for hands in product(*hand_options):
        points = [option.points for option in hands]
        wanted = {count for count in crib_counts if not allowed or allowed([*points, count])}
        if not wanted:
            continue
        # An unseen crib has thousands of options, so the hands must not fail again for each.
        for tries, crib in enumerate(option for option in crib_options if option.points in wanted):
            if placed := _placed(marks, layout.starter, shows, [*hands, crib]):
                return tuple([placed[place] for place in range(len(marks))])
            if tries == 0 and not _placed(marks, layout.starter, shows[:-1], hands):
                break
    return None


def _placed(
    marks: Sequence[Mark], starter_at: int, shows: Sequence[Counted], options: Sequence[_Option]
) -> dict[int, Card] | None:
    """Return the starter and the shows' cards, by place, if each show can have its option."""
    jacks = sum(option.ranks.count(JACK) for option in options)
    if jacks == len(SUITS) and not any(option.may_have_nobs for option in options):
        return None  # One of four jacks is nobs, which a search would find out only at its end.
    ranked = list(marks)
    for show, option in zip(shows, options, strict=True):
        for place, rank in zip(show.places, option.ranks, strict=True):
            ranked[place] = Mark(rank, marks[place].suit)
    hardest_first = sorted(zip(options, shows, strict=True), key=lambda pair: -pair[0].for_suits)
    aims = [show._replace(points=option.points) for option, show in hardest_first]
    return _with_suits(ranked, starter_at, aims)


def _floor(layout: Layout, seat: int) -> int:
    """Return the most room that a seat has passed up in the play."""
    floor, count, last = 0, 0, None
    for by, place in layout.plays:
        value = rank_value(layout.marks[place].rank)
        if count + value > MAX_COUNT or by == last != seat:
            floor = max(floor, MAX_COUNT - count)
        count = value if count + value > MAX_COUNT else count + value
        last = by
    return floor


def _spare_ranks(marks: Sequence[Mark]) -> list[int]:
    """Return the ranks of the cards that are left in the pack, lowest first."""
    used = Counter(mark.rank for mark in marks)
    return [rank for rank in RANKS for _ in range(len(SUITS) - used[rank])]


def _options(marks: Sequence[Mark], show: Counted, starter: Card) -> list[_Option]:
    known = [marks[place].rank for place in show.places]
    spare, size = Counter(_spare_ranks(marks)), len(known)
    options = []
    for choice in combinations_with_replacement(spare, known.count(0)):
        if any(choice.count(rank) > spare[rank] for rank in choice):
            continue
        chosen = iter(choice)
        ranks = tuple([rank or next(chosen) for rank in known])
        points = rank_points([Card.of(rank, SUITS[0]) for rank in ranks], starter)
        for extra in (0, 1, size, size + 1, size + 2) if JACK in ranks else (0, size, size + 1):
            if show.points in (None, points + extra):
                options.append(_Option(extra, points + extra, ranks))
    return sorted(options)


def _with_suits(marks: list[Mark], starter_at: int, shows: list[Counted]) -> dict[int, Card] | None:
    named = {CARD_OF[mark] for mark in marks if mark.suit}

    def could_be(mark: Mark) -> list[Card]:
        if mark.suit:
            return [CARD_OF[mark]]
        return [card for suit in SUITS if (card := Card.of(mark.rank, suit)) not in named]

    choices = {place: could_be(mark) for place, mark in enumerate(marks) if mark.rank}

    def ways(shows: list[Counted], placed: dict[int, Card]) -> Iterator[dict[int, Card]]:
        if not shows:
            yield placed
            return
        show, *rest = shows
        free = [[c for c in choices[place] if c not in placed.values()] for place in show.places]
        # Ways that leave the later shows the same cards would all fail alike, so one is enough.
        contested = {marks[place].rank for later in rest for place in later.places}
        tried = set()
        for cards in product(*free):
            taken = frozenset([card for card in cards if card.rank in contested])
            if taken in tried or len(set(cards)) < len(cards):
                continue
            if hand_total(cards, placed[starter_at], crib=show.crib) == show.points:
                tried.add(taken)
                yield from ways(rest, placed | dict(zip(show.places, cards, strict=True)))

    for starter in choices[starter_at]:
        # Each is tried alone first, since one that cannot be done would be found out slowly.
        if all(any(ways([show], {starter_at: starter})) for show in shows):
            for placed in ways(shows, {starter_at: starter}):
                return placed
    return None
