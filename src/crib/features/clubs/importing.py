"""Importing a sheet or some cards into a club, as one change that can be undone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from itertools import chain

from crib.core.errors import CribError
from crib.features.clubs.clubs import club_name
from crib.features.clubs.known_nights import are_mostly_among
from crib.features.clubs.meetings import Meeting, SheetLine
from crib.features.clubs.night_plan import NightPlan, NightWriter, fullest
from crib.features.clubs.outcomes import BoardGame, board_games, has_its_own_number
from crib.features.clubs.sheet_lines import lines_by_day
from crib.features.clubs.stored import (
    Membership,
    StoredClub,
    all_clubs,
    club_called,
    club_people,
    find_or_make_club,
    set_membership,
)
from crib.features.clubs.stored_nights import all_results, find_night, night_tables
from crib.features.joining.games import IMPORT
from crib.features.records.format.record import RecordError
from crib.features.records.importing import Imported, ReadFile, require_certain
from crib.features.records.known_results import Twin
from crib.features.records.late_scores import give_score, store_late
from crib.features.records.plan import ImportPlan, KnownGame
from crib.features.records.preview import MOST_LISTED, ImportPreview, first_few, preview_of
from crib.features.records.storing import StoredRecords
from crib.storage.database import Database
from crib.storage.games import deleted_ids, game_uids, games_at_tables
from crib.storage.people import Person
from crib.storage.undo.long_change import BRIEFLY, LongChange, half_added
from crib.table.work import Work, gathered, paced
from crib.text.words import counted, listed, long_date

_NOT_A_SHEET = "a club takes a sheet of results or cards, and these are records of games"
_OF_NO_INTEREST = " played in none of these games."
_MEMBERS_A_STEP = 50
UNTIL_CHOSEN = "Where the cards disagree, choose the right one on that night’s page."


def plan_for_club(db: Database, read: ReadFile, name: str) -> Work["ClubImport"]:
    """Return what a file that has been read would add to the club of some name."""
    planned = ClubImport(db, read, name)
    yield from paced(planned.plan())
    return planned


class ClubImport:
    """An import into a club. `plan_for_club` makes one."""

    def __init__(self, db: Database, read: ReadFile, name: str) -> None:
        name = club_name(name)
        self._db, self._club = db, club_called(db, name)
        self._name = self._club.name if self._club else name
        self._games, self._at_tables = board_games(db), games_at_tables(db)
        self._deleted = deleted_ids(db)
        self._nights: list[NightPlan] = []
        self._changed: list[NightPlan] = []
        self._read = read
        self.mismatches: list[str] = []

    def plan(self) -> Work[None]:
        faults = self._read.faults
        try:
            self._nights = yield from self._plans(self._read)
        except RecordError as fault:
            faults = [fault]
        self._read = (yield from self._as_planned(self._read))._replace(faults=faults)
        for night in self._nights:
            self.mismatches += night.mismatches
            if night.changed():
                self._changed.append(night)
            yield

    def preview(self, most_known: int = MOST_LISTED) -> Work[ImportPreview]:
        """Return what saving would do."""
        preview = yield from preview_of(self._db, self._read, most_known)
        if not self._nights:
            return preview
        changed = bool(self._changed)
        headline = preview.headline
        if preview.new:
            headline = f"This adds {counted(preview.new, 'game')} to {self._name}."
        elif changed:
            headline = f"This adds no new games, but brings {self._name} up to date."
        return preview._replace(
            headline=headline,
            can_save=changed,
            mismatches=first_few(self.mismatches, MOST_LISTED, "disagreement"),
            notes=[*self._notes(), *preview.notes],
        )

    def require_agreement(self) -> None:
        """Refuse a file that has a question, a fault, no game, or cards that disagree."""
        require_certain(self._read)
        if found := first_few(self.mismatches, MOST_LISTED, "disagreement"):
            advice = "Nothing was imported. Put the cards right, and import them again"
            raise CribError(f"{self._read.name} has a mismatch. {' '.join(found)} {advice}")

    def save(self, seconds: float = BRIEFLY) -> Work[Imported]:
        """Store it all, or nothing. A game whose cards disagree is kept as a dispute."""
        require_certain(self._read)
        db, plan = self._db, self._read.plan
        notes = [*self._notes(), *self._read.notes]
        known = len({each.twin.number for each in plan.known if each.twin}) - plan.updated
        deleted = sum(each.twin is None for each in plan.known)
        done = Imported((), known, len(plan.in_play), notes=tuple(notes), deleted=deleted)
        if not self._changed:
            return done
        change, stored = LongChange(db, IMPORT, "", seconds), StoredRecords()

        def steps() -> Iterator[None]:
            for _ in self._store(stored):
                games = counted(len(stored.added), "game") if stored.added else "results"
                change.label = f"Imported {games} into {self._name}."
                yield

        try:
            yield from change.write(steps())
        except CribError as error:
            yield from change.take_back(error, half_added(self._read.name))
            raise
        return done._replace(
            added=tuple(stored.added), updated=stored.updated, change=change.number
        )

    def _plans(self, read: ReadFile) -> Work[list[NightPlan]]:
        if read.faults or read.is_empty:
            return []
        if read.sheet is None:
            raise RecordError(1, _NOT_A_SHEET)
        at_clubs = {club.name: self._games_at(club) for club in all_clubs(self._db)}
        filed = list(chain.from_iterable(at_clubs.values()))
        days = yield from lines_by_day(read, self._games, filed)
        for name, games in at_clubs.items():
            if name != self._name:
                _require_not_filed(days, name, games)
        loose: dict[date, list[Meeting]] = defaultdict(list)
        for game in self._games.values():
            if game.uid not in self._at_tables:
                loose[game.day].append(Meeting(game.people, game=game))
        nights = (NightPlan(day, [*self._meetings_on(day), *loose[day]], days[day]) for day in days)
        return (yield from gathered(nights))

    def _games_at(self, club: StoredClub) -> list[BoardGame]:
        uids = {each.game for each in all_results(self._db, club, date.min, date.max)}
        return [game for game in self._games.values() if game.uid in uids]

    def _meetings_on(self, day: date) -> Iterator[Meeting]:
        night = find_night(self._db, self._club, day) if self._club else None
        for table in night_tables(self._db, night) if night else ():
            game, was_deleted = self._games.get(table.game), table.game in self._deleted
            people = game.people if game else table.people
            yield Meeting(people, table.number, has_its_own_number(table), table, game, was_deleted)

    def _as_planned(self, read: ReadFile) -> Work[ReadFile]:
        """Return the file with the club's plan in place of its own, for the usual preview."""
        plan = ImportPlan(in_play=read.plan.in_play, uids=read.plan.uids)
        plan.known = [KnownGame(each.ready, None) for each in read.plan.known if not each.twin]
        for night in self._nights:
            yield
            plan.new += [fullest(meeting).ready for meeting in night.new]
            for meeting in night.sound:
                plan.known += _known_lines(meeting)
        plan.new.sort(key=lambda ready: ready.line)
        plan.known.sort(key=lambda known: known.ready.line)
        if sheet := read.sheet:
            notes = [note for note in sheet.notes if not note.endswith(_OF_NO_INTEREST)]
            sheet = sheet._replace(notes=notes)
        return read._replace(plan=plan, sheet=sheet)

    def _newcomers(self) -> list[Person]:
        """Return the people of the file whom the club does not know."""
        known = club_people(self._db, self._club) if self._club else {}
        told = (each for night in self._nights for each in night.meetings if each.lines)
        return list(dict.fromkeys(p for each in told for p in each.people if p not in known))

    def _notes(self) -> list[str]:
        days = [long_date(night.day) for night in self._nights]
        nights = f"the night of {days[0]}" if len(days) == 1 else counted(len(days), "night")
        notes = [f"The results go under {self._name}, for {nights}."]
        if newcomers := self._newcomers():
            club = "The club" if self._club else "The club is new, and"
            names = [person.name for person in newcomers]
            who = f": {listed(names)}" if self._club and len(names) <= 6 else ""
            notes.append(f"{club} gains {counted(len(names), 'member')}{who}.")
        sound = [meeting for night in self._nights for meeting in night.sound]
        if twice := sum(len(each.lines) > 1 for each in sound):
            are = "is on two cards, and counts" if twice == 1 else "are on two cards, and count"
            notes.append(f"{counted(twice, 'game')} {are} once.")
        if filed := sum(each.game is not None and each.table is None for each in sound):
            notes.append(f"The club takes in {counted(filed, 'game')} that Crib had already.")
        return notes

    def _store(self, done: StoredRecords) -> Iterator[None]:
        db, newcomers = self._db, self._newcomers()
        club = find_or_make_club(db, self._name)
        people = {}
        for count, each in enumerate(newcomers, 1):
            people[each] = set_membership(db, club, each, Membership.MEMBER)
            if count % _MEMBERS_A_STEP == 0:
                yield
        taken = self._at_tables | game_uids(db)
        writer = NightWriter(db, club, people, taken, self._deleted)
        for night in self._changed:
            yield from writer.write(night, done)
        yield from store_late(db, self._read.plan.scores, give_score, done)


def _require_not_filed(
    days: Mapping[date, list[SheetLine]], club: str, games: list[BoardGame]
) -> None:
    """Refuse a night that another club has, as it does when a club's name is misspelt."""
    for day, lines in days.items():
        if are_mostly_among(lines, (game for game in games if game.day == day)):
            cause = f"the results of {long_date(day)} are already under the club {club}"
            raise RecordError(lines[0].ready.line, f"{cause}, and would count twice")


def _known_lines(meeting: Meeting) -> Iterator[KnownGame]:
    game = meeting.game
    for line in meeting.lines:
        if game:
            unscored = game.uid if line is meeting.line_with_the_score else ""
            yield KnownGame(line.ready, Twin(game.id, not game.win.agrees_with(line.win), unscored))
        elif meeting.stays_deleted:
            yield KnownGame(line.ready, None)
