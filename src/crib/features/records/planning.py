"""Working out what an import would do: which games are new, and which are here. It only reads."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from crib.features.records.checking import CheckedGame, Replays, check_record, written_seats
from crib.features.records.checking_ahead import ReadRecord, read_on_cores
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import IN_PLAY, GameRecord, RecordError
from crib.features.records.identity import (
    other_ids,
    outline,
    repeated_id,
)
from crib.features.records.known_results import KnownResults, Twin
from crib.features.records.naming import NameBook
from crib.features.records.plan import ImportPlan, KnownGame
from crib.features.records.shelf import Shelf
from crib.features.records.storing import ReadyGame, news_in
from crib.notation.files import Line
from crib.notation.forks import first_original
from crib.storage import games, stored_game
from crib.storage.database import Database
from crib.storage.families import games_in_family
from crib.storage.moves import load_moves
from crib.storage.stored_game import Status, StoredGame
from crib.table.work import Work


def plan_records(
    db: Database, lines: Iterable[Line], names: NameBook, *, on_all_cores: bool
) -> Work[ImportPlan]:
    """Return what importing the records on some lines would do, or raise at the first fault."""
    planner, player = Planner(db, names, KnownResults(db), is_sheet=False), names.asker.name
    if not on_all_cores:
        return (yield from planner.plan(unchecked(read_records(lines, player))))
    with closing(read_on_cores(lines, player, planner.now)) as records:
        return (yield from planner.plan(records))


def unchecked(records: Iterable[GameRecord]) -> Iterator[ReadRecord]:
    """Return records as the planner takes them when no other core has checked them."""
    return ((record, None) for record in records)


class _BareResult(NamedTuple):
    """A result with no cards and no id of its own."""

    ready: ReadyGame
    dated: bool
    other_ids: tuple[str, ...]


class Planner:
    """Sorts the records of one file into new games, further versions and known games."""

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
