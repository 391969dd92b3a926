"""Finding a result among the games here, by its id or by who won against whom that day."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from crib.features.joining.games import read_version
from crib.features.joining.versions import Version
from crib.features.records.late_cards import can_take_cards
from crib.features.records.storing import ReadyGame
from crib.notation.dates import NOON
from crib.notation.text import MAX_NAME
from crib.storage.careers import result_of
from crib.storage.database import Database
from crib.storage.games import (
    game_with_uid,
    games_numbered,
    number_corrected_as,
    number_with_uid,
    numbers_begun_between,
    was_deleted,
)
from crib.storage.people import Person
from crib.storage.results import Result
from crib.storage.stored_game import Status, StoredGame
from crib.table.work import Work, finish

_MOST_DAYS = 100
"""Each day that is read alone scans a career's index, so after so many it is read whole."""
_OVER_A_DAY = timedelta(hours=26)
_Period = tuple[datetime, datetime]


class Twin(NamedTuple):
    """The game that a record has turned out to be."""

    number: int | None
    """None if it is not stored yet, but is elsewhere in the file."""
    is_corrected: bool = False
    unscored: str = ""
    """Its uid, if it has only a win or a loss where the record has the score."""
    without_cards: str = ""
    """Its uid, if it is only a result where the record has cards."""


class _Telling(NamedTuple):
    number: int | None
    uid: str
    started: datetime
    result: Result | None
    by_another: bool
    """Whether the person is only a visitor in it."""
    ready: ReadyGame | None = None
    """Its record, if it is in the file."""


class KnownResults:
    """The games here, as a bare result can find them. Each stands for one result of a person's."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tellings: dict[object, list[_Telling]] = defaultdict(list)
        self._loaded: set[Person] = set()
        self._loaded_days: dict[Person, set[date]] = defaultdict(set)
        self._loaded_games: set[tuple[int, Person]] = set()
        self._taken: set[tuple[int | None, Person]] = set()

    def with_id(self, uid: str) -> Twin | None:
        found = number_with_uid(self._db, uid)
        return Twin(*found) if found else None

    def is_used(self, uid: str) -> bool:
        """Return whether a game here has that id, or had it until it was deleted."""
        return self.with_id(uid) is not None or was_deleted(self._db, uid)

    def take(self, number: int, person: Person) -> None:
        """Use up a game, so that it stands for no other result of that person's."""
        self._taken.add((number, person))

    def take_by_id(self, game: StoredGame) -> Twin | None:
        """Use up the game that has this one's id, however it has been corrected since."""
        if twin := self.with_id(game.uid):
            self._taken.add((twin.number, game.person))
        return twin

    def take_by_other_ids(self, game: StoredGame, uids: Iterable[str]) -> Twin | None:
        """Use up a game that has one of these ids, or that a record with one has corrected."""
        for uid in uids:
            twin = self.with_id(uid)
            if twin is None and (number := number_corrected_as(self._db, uid)):
                twin = Twin(number)
            if twin and (twin.number, game.person) not in self._taken:
                self._taken.add((twin.number, game.person))
                return twin
        return None

    def take_alike(self, ready: ReadyGame, *, dated: bool, exactly: bool) -> Twin | None:
        """Use up a game of that day with the same result.

        Unless `exactly`, one of the two may lack the score. A result that is not `dated`, or has
        an id of its own, is taken only for a game that the opponent has told of.
        """
        game, result = ready.game, ready.result
        finish(self._load(game.person))

        def fits(each: _Telling) -> bool:
            is_then = _same_time(each.started, game.started) if dated else each.by_another
            return is_then and _agree(each.result, result, exactly=exactly)

        if (same := self._take_surest(ready, fits)) is None:
            return None
        lacks_score = _has_score(result) and not _has_score(same.result)
        return Twin(same.number, unscored=same.uid if lacks_score else "")

    def take_without_cards(self, ready: ReadyGame) -> Twin | None:
        """Use up somebody else's bare result of the game that this record has cards for.

        Only a finished game between people at a real table is looked for.
        """
        game = ready.game
        if game.setup.seed is not None or game.against_computer or ready.result is None:
            return None
        self._load_day(game)

        def fits(each: _Telling) -> bool:
            if not (each.uid and _agree(each.result, ready.result, exactly=False)):
                return False
            ours = self._version(each)
            return ours is not None and can_take_cards(self._db, ours, ready)

        same = self._take_surest(ready, fits)
        return Twin(same.number, without_cards=same.uid) if same else None

    def _version(self, telling: _Telling) -> Version | None:
        if telling.ready:
            return telling.ready.version
        game = game_with_uid(self._db, telling.uid)
        return read_version(self._db, game) if game else None

    def _take_surest(self, ready: ReadyGame, fits: Callable[[_Telling], bool]) -> _Telling | None:
        """Use up a game of that day that fits: one with the same score, and the nearest in time."""
        game, result = ready.game, ready.result
        found = self._tellings.get(_key(game), []) if self._tellings else []
        free = (each for each in found if (each.number, game.person) not in self._taken)
        alike = list(filter(fits, free))
        if not alike:
            return None
        surest = [each for each in alike if _agree(each.result, result, exactly=True)] or alike
        same = min(surest, key=lambda each: abs(each.started - game.started))
        found.remove(same)
        if same.number is not None:
            self.take(same.number, game.person)
        return same

    def alike_on_any_day(self, rows: Iterable[ReadyGame]) -> Work[dict[str, Twin]]:
        """Return, by a row's id, an undated game with its result that no other row has used up."""
        wanted: dict[Person, dict[object, deque[str]]] = defaultdict(lambda: defaultdict(deque))
        for ready in rows:
            wanted[ready.game.person][_on_any_day(ready.game, ready.result)].append(ready.game.uid)
            yield
        twins = {}
        for person, results in wanted.items():
            for game, result in self._career(person):
                waiting = results.get(_on_any_day(game, result))
                if waiting and _had_no_date(game) and (game.id, person) not in self._taken:
                    twins[waiting.popleft()] = Twin(game.id)
                yield
        return twins

    def load_around(self, wanted: Iterable[StoredGame]) -> Work[None]:
        """Read only as much of their players' careers as it takes to look for these results.

        A career that is not read in this way is read whole, when it is first wanted.
        """
        moments: dict[Person, list[datetime]] = defaultdict(list)
        for game in wanted:
            moments[game.person].append(game.started)
        for person, began in moments.items():
            yield from self._load(person, (min(began) - _OVER_A_DAY, max(began) + _OVER_A_DAY))

    def _load(self, person: Person, period: _Period | None = None) -> Work[None]:
        if person in self._loaded:
            return
        self._loaded.add(person)
        yield from self._read(person, period)

    def _load_day(self, game: StoredGame) -> None:
        days, day = self._loaded_days[game.person], game.started.astimezone().date()
        if len(days) >= _MOST_DAYS:
            finish(self._load(game.person))
        elif day not in days:
            days.add(day)
            period = game.started - _OVER_A_DAY, game.started + _OVER_A_DAY
            finish(self._read(game.person, period))

    def _read(self, person: Person, period: _Period | None) -> Work[None]:
        for game, result in self._career(person, period):
            if (game.id, person) not in self._loaded_games:
                self._loaded_games.add((game.id, person))
                self._tellings[_key(game)].append(_told(game, result))
            yield

    def _career(
        self, person: Person, period: _Period | None = None
    ) -> Iterator[tuple[StoredGame, Result | None]]:
        """Yield a person's games and results, oldest first, reading only a few at a time."""
        numbers = numbers_begun_between(self._db, person, period) if person.uid else []
        for game in games_numbered(self._db, person, numbers):
            yield game, result_of(self._db, game.id, game.seat)

    def add(self, ready: ReadyGame, number: int | None = None, *, is_final: bool = False) -> None:
        """Note a game of the file, in case its visitors tell of it there too.

        One that `is_final` has been corrected or deleted here, and so takes no score from them.
        """
        game, uid = ready.game, "" if is_final else ready.game.uid
        for seat in ready.summaries.keys() - game.players.keys():
            result = ready.summaries[seat].result
            telling = _Telling(number, uid, game.started, result, by_another=True, ready=ready)
            self._tellings[_key(replace(game, seat=seat))].append(telling)


def _told(game: StoredGame, result: Result | None) -> _Telling:
    by_another = game.seat not in game.players
    return _Telling(game.id, game.uid, game.started, result, by_another)


def _key(game: StoredGame) -> object:
    day, finished = game.started.astimezone().date(), game.status is Status.FINISHED
    return game.player.casefold(), game.opponent[:MAX_NAME].casefold(), game.table, day, finished


def _had_no_date(game: StoredGame) -> bool:
    """Return whether a game has only the instant of its import. No written date is so exact."""
    return game.started == game.ended and game.started.microsecond != 0


def _on_any_day(game: StoredGame, result: Result | None) -> object:
    figures = (result.won, result.score, result.their_score) if result else None
    return game.opponent[:MAX_NAME].casefold(), game.table, figures


def _has_score(result: Result | None) -> bool:
    return result is not None and result.score is not None


def _agree(one: Result | None, other: Result | None, *, exactly: bool) -> bool:
    """Return whether two results could be one game's. A tally need not note a skunk."""
    if one is None or other is None:
        return one is other
    if one.won != other.won:
        return False
    if exactly or (_has_score(one) and _has_score(other)):
        same_scores = (one.score, one.their_score) == (other.score, other.their_score)
        return same_scores and one.skunk == other.skunk
    scored, bare = (one, other) if _has_score(one) else (other, one)
    return not _has_score(scored) or bare.skunk <= scored.skunk


def _same_time(one: datetime, other: datetime) -> bool:
    clocks = {(local.hour, local.minute) for local in (one.astimezone(), other.astimezone())}
    return len(clocks) == 1 or (NOON, 0) in clocks
