"""Joining the tables of a night that two devices have both had. Nothing here reads a file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from crib.features.clubs.joining_rows import TableRow
from crib.features.clubs.outcomes import (
    BoardGame,
    Win,
    all_agree,
    has_its_own_number,
    spreads_in_dispute,
    wins_on_cards,
)
from crib.features.clubs.stored_nights import NightTable
from crib.storage.people import Person


class DeviceTable:
    """A table as one device has it, with its people as they will be after the join."""

    def __init__(
        self, row: TableRow, game: BoardGame | None, mains: Mapping[str, str], *, was_deleted: bool
    ) -> None:
        def person(uid: str) -> Person:
            return Person("", mains.get(uid, uid))

        self.row, self.game = row, game
        self.people = tuple(person(uid) for uid in (row.one, row.other) if uid)
        self.pair = frozenset(self.people)
        spreads = row.one_spread, row.other_spread
        table = NightTable(row.game, row.number, row.place, self.people, None, spreads)
        self.is_numbered, cards = has_its_own_number(table), wins_on_cards(table)
        self.is_disputed = game is None and not all_agree(cards.values())
        self.was_deleted = was_deleted and game is None and not self.is_disputed
        self.wins = list(cards.values()) if self.is_disputed else []
        """Its game's result, or both versions of a dispute, or none."""
        self.told = set(cards or self.people)
        """Whose cards it stands for."""
        if game:
            self.wins = [Win(person(game.win.winner.uid), game.win.margin)]

    @property
    def seats(self) -> set[tuple[Person, int]]:
        return {(person, self.row.number) for person in self.people}

    @property
    def corrected(self) -> int:
        return self.game.corrected if self.game else 0

    def overrules(self, other: "DeviceTable") -> bool:
        """Return whether its result was put right after the other's was entered, card for card."""
        if self.corrected <= other.corrected:
            return False
        is_later = self.corrected > other.row.changed or other.corrected > 0
        return is_later and other.told <= self.told


@dataclass
class JoinedTables:
    rows: list[TableRow] = field(default_factory=list)
    """Those to store."""
    gone: list[str] = field(default_factory=list)
    """The uids of tables here that give way."""
    withdrawn: list[int] = field(default_factory=list)
    """The numbers of games here that go into dispute, or that were corrected under another uid."""
    revived: list[str] = field(default_factory=list)
    """The uids of games that a dispute took out here, and that were settled there."""
    held_back: set[str] = field(default_factory=set)
    disputes: int = 0

    def join_night(self, ours: Sequence[DeviceTable], theirs: Sequence[DeviceTable]) -> None:
        pairs, only_ours, only_theirs = _paired(ours, theirs)
        played = [each for each in (*only_ours, *only_theirs) if each.wins]
        unplayed = []
        for mine, other in pairs:
            if mine.wins or other.wins:
                played.append(mine if mine.wins else other)
                self._join_table(mine, other)
            else:
                unplayed.append(mine)
        arriving = [each for each in only_theirs if each.wins]
        self.rows += [each.row for each in arriving]
        self.disputes += sum(each.is_disputed for each in arriving)
        busy = {seat for each in played for seat in each.seats}
        self.gone += [each.row.game for each in unplayed if each.seats & busy]
        self._join_seating(only_ours, only_theirs, busy)

    def _join_seating(
        self,
        ours: Iterable[DeviceTable],
        theirs: Iterable[DeviceTable],
        busy: set[tuple[Person, int]],
    ) -> None:
        """Seat each game that is still to be played as the device that seated it last did."""
        mine = [each for each in ours if not each.wins]
        others = [each for each in theirs if not each.wins and not each.seats & busy]
        times_here = _last_seated(each for each in mine if not each.seats & busy)
        times_there = _last_seated(others)
        later = {n for n, time in times_there.items() if time > times_here.get(n, (-1, ""))}
        self.rows += [each.row for each in others if each.row.number in later]
        self.gone += [e.row.game for e in mine if e.seats & busy or e.row.number in later]

    def _join_table(self, mine: DeviceTable, other: DeviceTable) -> None:
        """Make one table of two, of which at least one has a result."""
        was_cleared = not (mine.row.one_spread or mine.row.other_spread)
        if mine.was_deleted and not (was_cleared and other.corrected > mine.row.changed):
            if other.row.game != mine.row.game:  # Under the same uid it stays deleted anyway.
                self.held_back.add(other.row.game)
        elif not other.wins or mine.overrules(other):
            self.held_back.add(other.row.game)
        elif not mine.wins or other.overrules(mine) or _is_a_later_dispute(other, mine):
            self._take(mine, other)
        else:
            self.held_back.add(other.row.game)
            if not mine.is_disputed:
                self._compare(mine, other)

    def _take(self, mine: DeviceTable, other: DeviceTable) -> None:
        """Put their table in the place of ours. Its game then arrives as any other does."""
        is_same_game = mine.row.game == other.row.game
        self.rows.append(other.row)
        self.disputes += other.is_disputed and not mine.is_disputed
        if not is_same_game:
            self.gone.append(mine.row.game)
        if mine.game and not (is_same_game and other.game):
            self.withdrawn.append(mine.game.id)
        if other.game:
            self.revived.append(other.row.game)

    def _compare(self, mine: DeviceTable, other: DeviceTable) -> None:
        """Confirm our game by theirs, or else put it in dispute."""
        assert mine.game
        (our_win,), (their_win,) = mine.wins, other.wins
        if our_win.agrees_with(their_win):
            if other.told <= mine.told:
                return
            first, second = map(our_win.spread_of, mine.people)
        else:
            side = _whose_card(mine, other)
            first, second = spreads_in_dispute(mine.people, side, our_win, their_win)
            self.withdrawn.append(mine.game.id)
            self.disputes += 1
        changed = max(mine.row.changed, other.row.changed, mine.corrected, other.corrected)
        row = mine.row._replace(one_spread=first, other_spread=second, changed=changed)
        if row != mine.row:
            self.rows.append(row)


def _is_a_later_dispute(other: DeviceTable, mine: DeviceTable) -> bool:
    return other.is_disputed and (not mine.is_disputed or other.row.changed > mine.row.changed)


def _whose_card(mine: DeviceTable, other: DeviceTable) -> Person:
    """Return on whose card our version goes, so that both devices would choose alike."""
    if len(mine.told) == 1 and mine.told != other.told:
        return next(iter(mine.told))
    if len(other.told) == 1 and mine.told != other.told:
        return next(iter(mine.pair - other.told), mine.people[0])
    first, second = sorted(mine.people)
    is_lower = (mine.wins[0].spread_of(first) or 0) < (other.wins[0].spread_of(first) or 0)
    return first if is_lower else second


def _last_seated(tables: Iterable[DeviceTable]) -> dict[int, tuple[int, str]]:
    """Return when each game's tables last changed, with a uid that breaks a tie."""
    times: dict[int, tuple[int, str]] = {}
    for row in (each.row for each in tables):
        times[row.number] = max(times.get(row.number, (-1, "")), (row.changed, row.game))
    return times


_Pairs = list[tuple[DeviceTable, DeviceTable]]


def _paired(
    ours: Sequence[DeviceTable], theirs: Sequence[DeviceTable]
) -> tuple[_Pairs, list[DeviceTable], list[DeviceTable]]:
    """Return the tables that are one game, the surest first, and then the rest of each side's."""
    by_uid = {each.row.game: each for each in ours}
    pairs = [(by_uid.pop(each.row.game), each) for each in theirs if each.row.game in by_uid]
    paired = {other for _, other in pairs}
    left = [each for each in theirs if each not in paired]
    free: dict[frozenset[Person], list[DeviceTable]] = defaultdict(list)
    for mine in by_uid.values():
        free[mine.pair].append(mine)
    for fits in _tests(ours, theirs):
        for other in list(left):
            if found := next((mine for mine in free[other.pair] if fits(mine, other)), None):
                free[other.pair].remove(found)
                left.remove(other)
                pairs.append((found, other))
    return pairs, [mine for some in free.values() for mine in some], left


def _tests(
    ours: Iterable[DeviceTable], theirs: Iterable[DeviceTable]
) -> list[Callable[[DeviceTable, DeviceTable], bool]]:
    """Return the ways in which two tables of the same two people can be one game."""
    seats_here = {seat: each.pair for each in ours for seat in each.seats}
    seats_there = {seat: each.pair for each in theirs for seat in each.seats}

    def has_a_guess(mine: DeviceTable, other: DeviceTable) -> bool:
        return len(mine.pair) == 2 and not (mine.is_numbered and other.is_numbered)

    def has_the_number(mine: DeviceTable, other: DeviceTable) -> bool:
        return not has_a_guess(mine, other) and mine.row.number == other.row.number

    def has_the_result(mine: DeviceTable, other: DeviceTable) -> bool:
        if not any(win.agrees_with(its) for win in mine.wins for its in other.wins):
            return False
        # Two numbers are two games, unless they come from two different seatings.
        return (
            has_a_guess(mine, other)
            or any(seats_there.get(seat, mine.pair) != mine.pair for seat in mine.seats)
            or any(seats_here.get(seat, mine.pair) != mine.pair for seat in other.seats)
        )

    def has_all_its_versions(mine: DeviceTable, other: DeviceTable) -> bool:
        return set(mine.wins) == set(other.wins) and has_the_result(mine, other)

    return [has_the_number, has_all_its_versions, has_the_result, has_a_guess]
