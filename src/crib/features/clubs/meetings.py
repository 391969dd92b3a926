"""Which lines of some cards, and which of a night's tables, are the same game. It reads no file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, count
from typing import NamedTuple

from crib.features.clubs.outcomes import BoardGame, Win, all_agree, wins_on_cards
from crib.features.clubs.stored_nights import NightTable
from crib.features.records.storing import ReadyGame
from crib.storage.people import Person


class SheetLine(NamedTuple):
    """What one line of a file says of a game."""

    ready: ReadyGame
    people: tuple[Person, Person]
    win: Win
    holder: Person | None
    """Whose card it is on, or None in a sheet that has a row for each game."""
    number: int | None


@dataclass(eq=False)
class Meeting:
    """One game between two people at a night, with all that is said of it."""

    people: tuple[Person, ...]
    number: int = 0
    """It is 0 until it has one."""
    is_numbered: bool = False
    """Whether its number is known, and no guess."""
    table: NightTable | None = None
    game: BoardGame | None = None
    was_deleted: bool = False
    """Whether its game was once stored, and is not now."""
    lines: list[SheetLine] = field(default_factory=list)
    cards: dict[Person, Win] = field(init=False)
    """What its table has from each person's card."""

    def __post_init__(self) -> None:
        cards = wins_on_cards(self.table) if self.table else {}
        # An undo can take away a game and leave its table, which then says nothing.
        self.cards = cards if self.game or self.was_deleted or not all_agree(cards.values()) else {}

    @property
    def is_stored(self) -> bool:
        """Whether a result, or a dispute, was here before the file."""
        return bool(self.game or self.cards)

    @property
    def stays_deleted(self) -> bool:
        return self.game is None and bool(self.cards) and all_agree(self.cards.values())

    @property
    def wins(self) -> list[Win]:
        """Every version of it."""
        stored = [self.game.win] if self.game else []
        return [*stored, *self.cards.values(), *(line.win for line in self.lines)]

    @property
    def news(self) -> list[SheetLine]:
        """The lines that its table does not have already."""
        game = self.game
        if self.stays_deleted:
            return []
        if game and game.corrected and any(game.win.agrees_with(e.win) for e in self.lines):
            return []  # The director has chosen between these very lines.
        return [line for line in self.lines if not self._has(line)]

    @property
    def line_with_the_score(self) -> SheetLine | None:
        """The first line that has the score, if its stored game has none."""
        if self.game is None or self.game.win.margin is not None:
            return None
        agreeing = (line for line in self.lines if self.game.win.agrees_with(line.win))
        return next((line for line in agreeing if line.win.margin is not None), None)

    def _has(self, line: SheetLine) -> bool:
        cards = [win for person, win in self.cards.items() if line.holder in (None, person)]
        return any(map(line.win.agrees_with, cards))


_Fit = Callable[[SheetLine, Meeting], bool]


def add_lines(meetings: list[Meeting], lines: Iterable[SheetLine]) -> None:
    """Give each line to the meeting that it tells of, or to a new one at the end of the list."""
    by_pair: dict[frozenset[Person], list[Meeting]] = defaultdict(list)
    for meeting in meetings:
        by_pair[frozenset(meeting.people)].append(meeting)
    cards: dict[Person | None, list[SheetLine]] = defaultdict(list)
    for line in lines:
        cards[line.holder].append(line)
    for card in cards.values():
        for line in _Card(by_pair, card).lines_left_over():
            alike = by_pair[frozenset(line.people)]
            if twice := next((each for each in alike if _has_the_number(line, each)), None):
                twice.lines.append(line)
                continue
            meeting = Meeting(line.people, line.number or 0, bool(line.number), lines=[line])
            alike.append(meeting)
            meetings.append(meeting)


class _Card:
    """Matches the lines of one card, of which no two are the same game."""

    def __init__(
        self, by_pair: dict[frozenset[Person], list[Meeting]], lines: list[SheetLine]
    ) -> None:
        self._by_pair, self._lines = by_pair, lines
        self._taken: set[Meeting] = set()

    def lines_left_over(self) -> list[SheetLine]:
        """Make the surest matches first, so that no line takes a game that is another's."""
        lines = self._unmatched(self._lines, _has_the_number, _agrees)
        if self._may_be_later_games():
            return self._unmatched(lines, _is_only_seated, self._is_too_soon_to_meet_again)
        return self._unmatched(lines, _has_a_result, _is_only_seated)

    def _unmatched(self, lines: list[SheetLine], *tests: _Fit) -> list[SheetLine]:
        for fits in tests:
            lines = [line for line in lines if not self._match(line, fits)]
        return lines

    def _match(self, line: SheetLine, fits: _Fit) -> bool:
        for meeting in self._by_pair[frozenset(line.people)]:
            is_another = line.number and meeting.is_numbered and line.number != meeting.number
            if not is_another and meeting not in self._taken and fits(line, meeting):
                self._taken.add(meeting)
                meeting.lines.append(line)
                if line.number and meeting.table is None:
                    meeting.number, meeting.is_numbered = line.number, True
                return True
        return False

    def _may_be_later_games(self) -> bool:
        """Return whether the lines may carry on from the results that are here.

        A card has all of its holder's games, and rows that all name one person are as good as a
        card. A sheet that repeats some of the results here tells of the others again too.
        """
        in_every_line = set.intersection(*(set(line.people) for line in self._lines))
        return not in_every_line and not any(each.is_stored for each in self._taken)

    def _is_too_soon_to_meet_again(self, line: SheetLine, meeting: Meeting) -> bool:
        """Return whether two who have played still have others to meet, which would come first."""
        return _has_a_result(line, meeting) and not self._have_met_everyone.issuperset(line.people)

    @cached_property
    def _have_met_everyone(self) -> set[Person]:
        pairs = {pair for pair, games in self._by_pair.items() if any(map(_was_played, games))}
        pairs.update(frozenset(line.people) for line in self._lines)
        opponents = Counter(person for pair in pairs for person in pair)
        return {person for person, met in opponents.items() if met == len(opponents) - 1}


def _was_played(meeting: Meeting) -> bool:
    """Return whether it is one of the night's results. A game at no table need not be."""
    return bool(meeting.wins and (meeting.table or meeting.lines))


def _has_a_result(line: SheetLine, meeting: Meeting) -> bool:
    return _was_played(meeting)


def _has_the_number(line: SheetLine, meeting: Meeting) -> bool:
    return meeting.is_numbered and line.number == meeting.number


def _agrees(line: SheetLine, meeting: Meeting) -> bool:
    return any(map(line.win.agrees_with, meeting.wins))


def _is_only_seated(line: SheetLine, meeting: Meeting) -> bool:
    return not meeting.wins


def clashes(meetings: Iterable[Meeting]) -> Iterator[tuple[Person, Meeting, Meeting]]:
    """Yield everyone to whom the file gives a second opponent in one numbered game."""
    seats: dict[tuple[Person, int], list[Meeting]] = defaultdict(list)
    for meeting in meetings:
        if meeting.is_numbered and meeting.wins and not meeting.stays_deleted:
            for person in meeting.people:
                seats[person, meeting.number].append(meeting)
    for (person, _), both in seats.items():
        for one, other in combinations(both, 2):
            if not (one.is_stored and other.is_stored):
                yield person, one, other


def give_numbers(played: Sequence[Meeting]) -> None:
    """Give each meeting that has no number the first at which both its people are free."""
    busy = {(person, each.number) for each in played for person in each.people}
    for meeting in played:
        if not meeting.number:
            free = (n for n in count(1) if all((p, n) not in busy for p in meeting.people))
            meeting.number = next(free)
            busy.update((person, meeting.number) for person in meeting.people)
