"""What some lines of a sheet would do to one night, and then doing it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from itertools import count

from crib.features.clubs import mismatches
from crib.features.clubs.filing import telling_seats, time_of_game, withdraw_table
from crib.features.clubs.meetings import Meeting, SheetLine, add_lines, clashes, give_numbers
from crib.features.clubs.outcomes import (
    UNNUMBERED,
    Spreads,
    Win,
    all_agree,
    spreads_in_dispute,
)
from crib.features.clubs.stored import StoredClub
from crib.features.clubs.stored_nights import (
    Night,
    NightTable,
    delete_tables,
    find_night,
    game_uid,
    save_night,
    save_tables,
    set_here,
)
from crib.features.records.storing import ReadyGame, StoredRecords, store_in_steps
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, now

_LARGEST_WHOLE_NIGHT = 100
"""Games. A night with no more is stored in one transaction."""


class NightPlan:
    """A night's games, once the lines of a file are among them."""

    def __init__(self, day: date, here: Iterable[Meeting], lines: Iterable[SheetLine]) -> None:
        """`here` has the night's tables, and the games of that day that are at no night."""
        meetings = list(here)
        add_lines(meetings, lines)
        self.day, self.meetings = day, [each for each in meetings if each.table or each.lines]
        give_numbers([each for each in self.meetings if each.wins])
        self.disputed = [each for each in self.meetings if _is_disputed(each)]
        self.mismatches = [mismatches.about_a_result(day, each) for each in self.disputed]
        self.clashing: set[Meeting] = set()
        for person, one, other in clashes(self.meetings):
            self.mismatches.append(mismatches.about_an_opponent(day, person, one, other))
            self.clashing |= {one, other}
        doubtful = self.clashing.union(self.disputed)
        self.sound = [each for each in self.meetings if each.lines and each not in doubtful]
        """The games that the file tells of, and that nothing puts in doubt."""

    @property
    def new(self) -> list[Meeting]:
        """The games that would be stored."""
        return [each for each in self.sound if each.game is None and each.news]

    def spreads_of(self, meeting: Meeting) -> Spreads:
        """Return what a meeting's table would hold of each card."""
        table, news = meeting.table, meeting.news
        people = table.people if table else meeting.people
        if meeting in self.clashing:
            return None, None
        if not news:
            return table.spreads if table else (None, None)
        wins = _standing_wins(meeting)
        if not all_agree(wins):
            line = next(e for e in reversed(news) if not all(map(e.win.agrees_with, wins)))
            other = next(win for win in wins if not win.agrees_with(line.win))
            return spreads_in_dispute(people, line.holder or people[1], line.win, other)
        win = (meeting.line_with_the_score or meeting.game or fullest(meeting)).win
        told = {*meeting.cards, *(line.holder for line in meeting.lines)}
        first, second = (win.spread_of(p) if told & {p, None} else None for p in people)
        return first, second

    def loses_its_game(self, meeting: Meeting) -> bool:
        return meeting.game is not None and (meeting in self.clashing or meeting in self.disputed)

    def _is_changed(self, meeting: Meeting) -> bool:
        if meeting.table is None or self.loses_its_game(meeting) or meeting.line_with_the_score:
            return True
        gains_a_game = meeting.game is None and meeting.news and meeting in self.sound
        return bool(gains_a_game) or self.spreads_of(meeting) != meeting.table.spreads

    def changed(self) -> list[Meeting]:
        """Return the meetings whose table or game would be written."""
        return [each for each in self.meetings if self._is_changed(each)]


def fullest(meeting: Meeting) -> SheetLine:
    """Return the first of a meeting's new lines that has a score, if any has."""
    return min(meeting.news, key=lambda line: line.win.margin is None)


def _standing_wins(meeting: Meeting) -> list[Win]:
    """Return the versions of a game that stand. A card in dispute gives way to its holder's new."""
    news = meeting.news
    retold = {line.holder for line in news}
    stored = [win for person, win in meeting.cards.items() if person not in retold]
    return [*([meeting.game.win] if meeting.game else stored), *(line.win for line in news)]


def _is_disputed(meeting: Meeting) -> bool:
    if meeting.news:
        return not all_agree(_standing_wins(meeting))
    is_open = meeting.game is None and not meeting.stays_deleted
    return is_open and not all_agree(line.win for line in meeting.lines)


class NightWriter:
    """Stores the plans of one import, inside its transactions."""

    def __init__(
        self,
        db: Database,
        club: StoredClub,
        people: Mapping[Person, Person],
        taken: Collection[str],
        deleted: Collection[str],
    ) -> None:
        """`people` has everyone in the file as they are now stored.

        `taken` has the uid of every game and table here, and `deleted` those of deleted games.
        """
        self._db, self._club, self._people = db, club, people
        self._taken, self._deleted = set(taken), deleted

    def write(self, plan: NightPlan, done: StoredRecords) -> Iterator[None]:
        """Store a night's tables and games, and yield wherever a transaction may end."""
        db, changed, new = self._db, plan.changed(), set(plan.new)
        if not changed:
            return
        night = find_night(db, self._club, plan.day) or self._new_night(plan)
        self._make_room(night, plan, changed)
        places = Counter[int]()
        for table in filter(None, (each.table for each in plan.meetings)):
            places[table.number] = max(places[table.number], table.place)
        tables, games = [], []
        for meeting in sorted(changed, key=lambda each: each.number):
            places[meeting.number] += meeting.table is None
            table = meeting.table or self._new_table(night, meeting, places[meeting.number])
            tables.append(table._replace(spreads=plan.spreads_of(meeting)))
            if plan.loses_its_game(meeting):
                withdraw_table(db, table)
            elif meeting in new:
                games.append(self._game(night, table, meeting))
        save_tables(db, night, tables)
        for _ in store_in_steps(db, games, {}, done):
            if len(games) > _LARGEST_WHOLE_NIGHT:
                yield
        yield

    def _new_night(self, plan: NightPlan) -> Night:
        played = Counter(person for each in plan.meetings for person in each.people)
        ((usual, _),) = Counter(played.values()).most_common(1)
        last = max(each.number for each in plan.meetings)
        night = Night(self._club, plan.day, max(usual, self._club.settings.games), last)
        save_night(self._db, night)
        return night

    def _make_room(self, night: Night, plan: NightPlan, changed: Sequence[Meeting]) -> None:
        """Check in the newcomers, and clear any seating that the cards show was not played."""
        seated = {person for each in plan.meetings if each.table for person in each.people}
        added = [each for each in changed if each.table is None]
        for person in dict.fromkeys(p for each in added for p in each.people if p not in seated):
            set_here(self._db, night, self._stored(person), True)
        busy = {(person, each.number) for each in added for person in each.people}
        unplayed = [
            each.table
            for each in plan.meetings
            if each.table and not each.wins and any((p, each.number) in busy for p in each.people)
        ]
        delete_tables(self._db, unplayed)

    def _new_table(self, night: Night, meeting: Meeting, place: int) -> NightTable:
        people = tuple(map(self._stored, meeting.people))
        uid = meeting.game.uid if meeting.game else self._free_uid(night, meeting, people)
        self._taken.add(uid)
        return NightTable(uid, meeting.number, place, people)

    def _free_uid(self, night: Night, meeting: Meeting, people: Sequence[Person]) -> str:
        """Return a uid that another device would give to the same game, and to no other."""
        uid = game_uid(night, meeting.number, people)
        if meeting.is_numbered and uid not in self._taken:
            return uid
        winner, margin = meeting.lines[0].win
        keys = (
            f"{game_uid(night, n, people)} {self._stored(winner).uid} {margin}" for n in count()
        )
        uids = (UNNUMBERED + sha256(key.encode()).hexdigest()[:16] for key in keys)
        return next(uid for uid in uids if uid not in self._taken)

    def _game(self, night: Night, table: NightTable, meeting: Meeting) -> ReadyGame:
        """Return a row's game as its table's, with the time of its number."""
        ready = fullest(meeting).ready
        people = [self._stored(seat.person) for seat in ready.game.seats]
        players, played = telling_seats(self._db, people), time_of_game(night, table.number)
        seats = tuple(
            Seat.of(person, SeatKind.PLAYER if at in players else SeatKind.VISITOR)
            for at, person in enumerate(people)
        )
        # Another device may have an earlier result, or the dispute that this one settles.
        corrected = now() if meeting.cards or table.game in self._deleted else None
        game = replace(ready.game, uid=table.game, seats=seats, seat=players[0])
        return ready._replace(game=replace(game, started=played, ended=played, corrected=corrected))

    def _stored(self, person: Person) -> Person:
        return self._people.get(person, person)
