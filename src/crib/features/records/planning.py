"""Working out what an import would do: which games are new, and which are here. It only reads."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from crib.core.match import Place
from crib.features.records.checking import CheckedGame, Replays, check_record, written_seats
from crib.features.records.checking_ahead import ReadRecord, read_on_cores
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import IN_PLAY, GameRecord, RecordError
from crib.features.records.identity import (
    fingerprint,
    name_undated,
    other_ids,
    outline,
    repeated_id,
    second_game_id,
)
from crib.features.records.known_results import KnownResults, Twin
from crib.features.records.late_scores import LateRecord
from crib.features.records.naming import NameBook, are_seated_alike, written_seat
from crib.features.records.shelf import Shelf
from crib.features.records.storing import ReadyGame, news_in
from crib.notation.files import Line
from crib.notation.forks import first_original
from crib.storage import games, stored_game
from crib.storage.database import Database
from crib.storage.families import games_in_family
from crib.storage.moves import load_moves
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.work import Work

_MANY_LOOKALIKES = 5
"""So many are worth a question, however long the sheet."""


class KnownGame(NamedTuple):
    """A game of the file that is here already, or was until it was deleted."""

    ready: ReadyGame
    twin: Twin | None
    """None if it was deleted."""
    may_be_another: bool = False
    """Whether it is known only by its result, which a second game could have had too."""
    anyway: bool = False
    """Whether it is to be added all the same."""
    added_before: bool = False
    """Whether an import of this very file has added it all the same."""

    @property
    def gives_score(self) -> bool:
        """Whether its twin has no score, and so is to gain this one."""
        return bool(self.twin and self.twin.unscored and not self.anyway)

    @property
    def gives_cards(self) -> bool:
        """Whether its twin is only a result, and so is to gain these cards."""
        return bool(self.twin and self.twin.without_cards and not self.anyway)

    @property
    def updates_a_game(self) -> bool:
        """Whether a twin that gains either was here before the file."""
        was_here = self.twin is not None and self.twin.number is not None
        return was_here and (self.gives_score or self.gives_cards)


@dataclass
class ImportPlan:
    """What an import would do."""

    new: list[ReadyGame] = field(default_factory=list)
    versions: list[ReadyGame] = field(default_factory=list)
    """Further versions of games, which add no game but may bring one up to date."""
    later: int = 0
    """How many of those go further than the game here, or correct it."""
    known: list[KnownGame] = field(default_factory=list)
    in_play: list[int] = field(default_factory=list)
    """The lines of the games that are left out because they are still being played."""
    titles: list[int] = field(default_factory=list)
    """The lines that were passed over as titles."""
    places: dict[Place, StoredGame] = field(default_factory=dict)
    """The game here for each place in a match, as the file names them."""
    uids: list[str] = field(default_factory=list)
    """The id of each game in the file."""
    lookalikes: int = 0
    """How many of a sheet's new rows look like games here, if that is worth a question."""

    @property
    def scores(self) -> list[LateRecord]:
        """The scores that games with none are to gain."""
        giving = (each for each in self.known if each.gives_score)
        return [LateRecord(each.ready, each.twin.unscored) for each in giving if each.twin]

    @property
    def cards(self) -> list[LateRecord]:
        """The cards that bare results are to gain."""
        giving = (each for each in self.known if each.gives_cards)
        return [LateRecord(each.ready, each.twin.without_cards) for each in giving if each.twin]

    @property
    def updated(self) -> int:
        """How many games here would be brought up to date."""
        return self.later + sum(each.updates_a_game for each in self.known)


def plan_records(
    db: Database, lines: Iterable[Line], names: NameBook, *, on_all_cores: bool
) -> Work[ImportPlan]:
    """Return what importing the records on some lines would do, or raise at the first fault."""
    planner, player = _Planner(db, names, KnownResults(db), is_sheet=False), names.asker.name
    if not on_all_cores:
        return (yield from planner.plan(_unchecked(read_records(lines, player))))
    with closing(read_on_cores(lines, player, planner.now)) as records:
        return (yield from planner.plan(records))


def _unchecked(records: Iterable[GameRecord]) -> Iterator[ReadRecord]:
    return ((record, None) for record in records)


def plan_sheet(
    db: Database, rows: Sequence[GameRecord], names: NameBook, *, same_sheet: bool | None
) -> Work[ImportPlan]:
    """Do the same for the rows of a sheet, which may have been imported before it changed."""
    results = KnownResults(db)
    imported_to = yield from name_undated(rows, names, results.is_used)
    plan = yield from _Planner(db, names, results, is_sheet=True).plan(_unchecked(rows))
    if (yield from _recall_names(db, rows, plan, names, results)):
        results = KnownResults(db)
        plan = yield from _Planner(db, names, results, is_sheet=True).plan(_unchecked(rows))
    yield from _settle_lookalikes(plan, results, imported_to, same_sheet)
    return plan


def _settle_lookalikes(
    plan: ImportPlan, here: KnownResults, imported_to: int, same_sheet: bool | None
) -> Work[None]:
    """Deal with the new rows that have no date and look like games here.

    A sheet that was changed above its foot has such rows, and so may another night's. Those up to
    line `imported_to` were left out of an earlier import, and so are left out again.
    """
    rows = [ready for ready in plan.new if not ready.is_dated]
    twins = yield from here.alike_on_any_day(rows)
    further = [ready for ready in rows if ready.line > imported_to]
    doubtful = [ready for ready in further if ready.game.uid in twins]
    if not same_sheet:
        for ready in doubtful:
            del twins[ready.game.uid]
    is_most = len(doubtful) > 1 and 2 * len(doubtful) > len(further)
    if same_sheet is None and (is_most or len(doubtful) >= _MANY_LOOKALIKES):
        plan.lookalikes = len(doubtful)
    plan.known += (
        KnownGame(ready, twins[ready.game.uid], may_be_another=True)
        for ready in rows
        if ready.game.uid in twins
    )
    plan.known.sort(key=lambda known: known.ready.line)
    plan.new = [ready for ready in plan.new if ready.game.uid not in twins]


class _BareResult(NamedTuple):
    """A result with no cards and no id of its own."""

    ready: ReadyGame
    dated: bool
    other_ids: tuple[str, ...]


class _Planner:
    def __init__(
        self, db: Database, names: NameBook, results: KnownResults, *, is_sheet: bool
    ) -> None:
        self._db, self._names, self._results, self._is_sheet = db, names, results, is_sheet
        self._plan, self.now, self._replays = ImportPlan(), stored_game.now(), Replays()
        self._shelf, self._has_games = Shelf(), games.has_any_game(db)
        self._new: dict[str, ReadyGame] = {}
        self._times: Counter[str] = Counter()
        """How often each id has come up. One file may hold the same result twice."""
        self._unsettled: list[_BareResult] = []

    def plan(self, records: Iterable[ReadRecord]) -> Work[ImportPlan]:
        for record, checked in records:
            self._plan.titles += record.titles
            if record.headers.status == IN_PLAY:
                self._plan.in_play.append(record.line)
            else:
                self._consider(record, checked)
            yield
        yield from self._settle_results()
        self._plan.new.sort(key=lambda ready: ready.line)
        self._plan.known.sort(key=lambda known: known.ready.line)
        return self._plan

    def _consider(self, record: GameRecord, ahead: CheckedGame | None) -> None:
        checked, time = check_record(record, self._names, self.now, self._replays, ahead), 1
        if not (record.deals or record.headers.uid):
            game = checked.ready.game
            self._times[game.uid] += 1
            if (time := self._times[game.uid]) > 1:
                game = replace(game, uid=repeated_id(game.uid, time))
                checked.ready = checked.ready._replace(game=game)
        if record.deals:
            checked.ready = self._shelf.put(checked.ready)
        ready, dated = checked.ready, bool(record.headers.started)
        self._plan.uids.append(ready.game.uid)
        if not (self._is_sheet or (dated and not record.deals and not record.headers.uid)):
            self._consider_game(record, checked, time)
        elif twin := self._results.take_by_id(ready.game):
            self._plan.known.append(KnownGame(ready, twin, may_be_another=True))
            if not dated:  # The game here has the day of its import, and the other rows have today.
                self._results.add(ready, twin.number, is_final=twin.is_corrected)
        else:
            others = self._other_ids(record, checked, time) if self._has_games else ()
            self._unsettled.append(_BareResult(ready, dated, others))

    def _consider_game(self, record: GameRecord, checked: CheckedGame, time: int) -> None:
        """Plan a record that is known only by an id: its own, or one made from its moves."""
        db, ready, game = self._db, checked.ready, checked.ready.game
        is_bare = not (record.deals or record.headers.uid)
        stored = games.game_known_as(db, game.uid) or _under_older_id(db, record, checked)
        if stored and record.headers.uid and not (stored.corrected or game.corrected):
            self._names.recall_seats(written_seats(record), stored.seats)
        if record.headers.uid and _is_version(db, game, stored, self._new):
            self._consider_version(self._shelf.put(ready._replace(is_version=True)), stored)
        elif stored and stored.status is Status.PLAYING:
            self._plan.in_play.append(ready.line)
        elif stored:
            if not stored.corrected:  # If it was, this may well be the record with the slip.
                _require_same(ready, _stored_outline(db, stored, game), f"game {stored.id}")
            elif record.deals:  # It may be another's result, to which this record gave its cards.
                self._results.take(stored.id, game.person)
            twin = Twin(stored.id, is_corrected=bool(stored.corrected))
            self._plan.known.append(KnownGame(ready, twin, is_bare))
        elif earlier := self._new.get(game.uid):
            if earlier.outline != outline(_seat_in(game, earlier.game), checked.moves):
                _require_same(ready, earlier.outline, f"the game at line {earlier.line}")
            self._plan.known.append(KnownGame(ready, Twin(None)))
        elif other := self._under_another_id(record, checked, time):
            self._plan.known.append(KnownGame(ready, other, is_bare))
        elif noted := self._noted_as_a_result(record, ready):
            self._new[game.uid] = ready
            self._plan.known.append(KnownGame(ready, noted, may_be_another=True))
        else:
            self._add(ready)

    def _consider_version(self, ready: ReadyGame, stored: StoredGame | None) -> None:
        outcome, earlier = (
            news_in(self._db, ready, self._plan.places),
            self._new.get(ready.game.uid),
        )
        if outcome is None:
            self._plan.known.append(KnownGame(ready, Twin(stored.id if stored else None)))
        elif outcome.is_new and earlier is None:
            self._plan.new.append(ready)
        else:
            self._plan.versions.append(ready)
            if earlier is None or earlier.actions != ready.actions:
                self._plan.later += 1

    def _under_another_id(self, record: GameRecord, checked: CheckedGame, time: int) -> Twin | None:
        """Return the game if it is here from the other side, or under a former name."""
        if record.headers.uid and not record.deals:
            return self._results.take_alike(checked.ready, dated=False, exactly=True)
        for uid in self._other_ids(record, checked, time):
            if uid in self._new:
                return Twin(None)
            if stored := games.game_known_as(self._db, uid):
                return Twin(stored.id)
        return None

    def _noted_as_a_result(self, record: GameRecord, ready: ReadyGame) -> Twin | None:
        """Return the game if the record has its cards, and somebody else has noted its result."""
        if not record.deals or self._names.has_a_stranger(ready.game.seats):
            return None
        return self._results.take_without_cards(ready)

    def _other_ids(self, record: GameRecord, checked: CheckedGame, time: int) -> tuple[str, ...]:
        if record.headers.uid:
            return ()
        game, dated = checked.ready.game, bool(record.headers.started)
        found = dict.fromkeys(other_ids(game, checked.moves, self._names, dated=dated))
        return tuple(repeated_id(uid, time) for uid in found)

    def _settle_results(self) -> Work[None]:
        """Find the bare results that are not here under their own ids.

        The surest matches are made first, so that no row takes a game that is another row's.
        """
        left = yield from _without(self._unsettled, self._is_under_another_id)
        yield from self._results.load_around(each.ready.game for each in left)
        left = yield from _without(left, partial(self._is_alike, exactly=True))
        # Whoever has deleted every game of a sheet, and imports it again, wants them back.
        deleted = games.deleted_ids(self._db) if self._is_sheet and self._plan.known else set()
        for each in left:
            if not deleted.isdisjoint((each.ready.game.uid, *each.other_ids)):
                self._plan.known.append(KnownGame(each.ready, None, may_be_another=True))
                self._results.add(each.ready, is_final=True)
            elif each.ready.game.uid in self._new:
                self._plan.known.append(KnownGame(each.ready, Twin(None)))
            elif not self._is_alike(each, exactly=False):
                self._add(each.ready)
            yield

    def _is_under_another_id(self, bare: _BareResult) -> bool:
        game = bare.ready.game
        if self._names.has_a_stranger(game.seats):
            return False
        return self._note(bare, self._results.take_by_other_ids(game, (game.uid, *bare.other_ids)))

    def _is_alike(self, bare: _BareResult, *, exactly: bool) -> bool:
        twin = self._results.take_alike(bare.ready, dated=bare.dated, exactly=exactly)
        if twin and twin.number and self._names.has_a_stranger(bare.ready.game.seats):
            return False
        return self._note(bare, twin)

    def _note(self, bare: _BareResult, twin: Twin | None) -> bool:
        """Note a result as known if it has a twin, and return whether it has."""
        if twin:
            self._plan.known.append(KnownGame(bare.ready, twin, may_be_another=True))
        return twin is not None

    def _add(self, ready: ReadyGame) -> None:
        self._new[ready.game.uid] = ready
        self._plan.new.append(ready)
        self._results.add(ready)


def _without(
    results: Iterable[_BareResult], is_known: Callable[[_BareResult], bool]
) -> Work[list[_BareResult]]:
    left = []
    for each in results:
        if not is_known(each):
            left.append(each)
        yield
    return left


def add_anyway(db: Database, plan: ImportPlan, lines: Iterable[int]) -> Work[None]:
    """Plan to add the known results on some lines after all, unless this file has done so."""
    wanted, here, file = set(lines), KnownResults(db), fingerprint(plan.uids)
    for at, known in enumerate(plan.known):
        yield
        ready = known.ready
        if not known.may_be_another:
            if ready.line in wanted:
                cause = "its cards or its Id show that this game is here, so it cannot be added"
                raise RecordError(ready.line, cause)
            continue
        # Cards tell a game from any other, so a record that has them keeps its id.
        uid = ready.game.uid if known.gives_cards else second_game_id(ready.game.uid, file)
        if twin := here.with_id(uid):
            plan.known[at] = known._replace(twin=twin, added_before=True)
        elif ready.line in wanted:
            plan.known[at] = known._replace(anyway=True)
            plan.new.append(ready._replace(game=replace(ready.game, uid=uid)))
    plan.new.sort(key=lambda ready: ready.line)


def _recall_names(
    db: Database, rows: Sequence[GameRecord], plan: ImportPlan, names: NameBook, here: KnownResults
) -> Work[bool]:
    """Take a sheet's names for the people of its rows that are here. Return whether any change."""
    by_line = {row.line: row for row in rows}
    latest: dict[tuple[tuple[str, str], ...], int] = {}
    for known in plan.known:
        yield
        twin = here.with_id(known.ready.game.uid)
        if twin and twin.number and not twin.is_corrected:
            latest[tuple(by_line[known.ready.line].headers.sitters)] = twin.number
    changes = []
    for sitters, number in latest.items():
        yield
        written = [written_seat(key, name) for key, name in sitters]
        stored = games.numbered_game(db, number).seats
        if are_seated_alike(written, stored):
            for seat, taken in zip(written, stored, strict=True):
                if seat.kind is not SeatKind.COMPUTER:
                    changes.append(names.recall(seat.name, taken.person))
    return any(changes)


def _is_version(
    db: Database, game: StoredGame, stored: StoredGame | None, new: Mapping[str, ReadyGame]
) -> bool:
    """Return whether a record with an id joins a game that is known, as one in a backup would.

    It does if Crib dealt them both, or if it was corrected. Any other difference is a slip.
    """
    if game.setup.seed is None:
        other = new[game.uid].game if game.uid in new else stored
        if other is None or other.uid != game.uid or game.corrected is None:
            return False
        return other.corrected is None or other.corrected < game.corrected
    known = games_in_family(db, first_original(game.uid))
    if game.uid in new:
        known.append(new[game.uid].game)
    return any(other.setup.seed == game.setup.seed for other in known)


def _seat_in(game: StoredGame, other: StoredGame) -> int:
    """Return where the person whose side `other` is from sits in another telling of it."""
    seat = game.seat_of(other.person)
    return other.seat if seat is None else seat


def _stored_outline(db: Database, stored: StoredGame, game: StoredGame) -> bytes:
    moves = [(move.action, (move.game, move.events)) for move in load_moves(db, stored)]
    return outline(_seat_in(stored, game), moves)


def _under_older_id(db: Database, record: GameRecord, checked: CheckedGame) -> StoredGame | None:
    """Return the game if it is stored under the id that the first release gave it.

    That id was shared by short games that were not the same, so the rest must agree too.
    """
    game = checked.ready.game
    stored = games.game_with_uid(db, checked.older_id) if checked.older_id != game.uid else None
    if stored and stored.for_person(game.person).opponent == game.opponent:
        same_day = not record.headers.started or stored.started == game.started
        if same_day and _stored_outline(db, stored, game) == checked.ready.outline:
            return stored
    return None


def _require_same(checked: ReadyGame, other: bytes, where: str) -> None:
    if checked.outline != other:
        cause = f"this is {where} with different moves: take it out, or give it an Id of its own"
        raise RecordError(checked.line, cause)
