"""Finding a bare result among the games here, by its id or by who won against whom that day."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from crib.features.records.storing import ReadyGame
from crib.notation.dates import NOON
from crib.notation.text import MAX_NAME
from crib.storage.careers import result_of
from crib.storage.database import Database
from crib.storage.games import (
    deleted_ids,
    game_ids,
    games_begun_between,
    latest_games_from_the_start,
)
from crib.storage.people import Person
from crib.storage.results import Result
from crib.storage.stored_game import Status, StoredGame
from crib.table.work import Work, finish

_GAMES_A_READ = 250
_OVER_A_DAY = timedelta(hours=26)


class Twin(NamedTuple):
    """The game that a record has turned out to be."""

    number: int | None
    """None if it is not stored yet, but is elsewhere in the file."""
    is_corrected: bool = False
    unscored: str = ""
    """Its uid, if it has only a win or a loss where the record has the score."""


class _Telling(NamedTuple):
    number: int | None
    uid: str
    started: datetime
    result: Result | None
    by_another: bool
    """Whether the person is only a visitor in it."""


class KnownResults:
    """The games here, as a bare result can find them. Each stands for one result of a person's."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tellings: dict[object, list[_Telling]] = defaultdict(list)
        self._loaded: set[Person] = set()
        self._taken: set[tuple[int | None, Person]] = set()

    @cached_property
    def by_id(self) -> dict[str, Twin]:
        return {uid: Twin(number, bool(corrected)) for number, uid, _, corrected in self._ids}

    @cached_property
    def deleted(self) -> set[str]:
        return deleted_ids(self._db)

    @cached_property
    def _ids(self) -> list[tuple[int, str, str | None, bool]]:
        return game_ids(self._db)

    @cached_property
    def _by_correction(self) -> dict[str, Twin]:
        return {uid: Twin(number) for number, _, uid, _ in self._ids if uid}

    def take_by_id(self, game: StoredGame) -> Twin | None:
        """Use up the game that has this one's id, however it has been corrected since."""
        if twin := self.by_id.get(game.uid):
            self._taken.add((twin.number, game.person))
        return twin

    def take_by_other_ids(self, game: StoredGame, uids: Iterable[str]) -> Twin | None:
        """Use up a game that has one of these ids, or that a record with one has corrected."""
        for uid in uids:
            twin = self.by_id.get(uid) or self._by_correction.get(uid)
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
        found = self._of_that_day(game)
        alike = [
            each
            for each in found
            if (each.number, game.person) not in self._taken
            and (_same_time(each.started, game.started) if dated else each.by_another)
            and _agree(each.result, result, exactly=exactly)
        ]
        if not alike:
            return None
        surest = [each for each in alike if _agree(each.result, result, exactly=True)] or alike
        same = min(surest, key=lambda each: abs(each.started - game.started))
        found.remove(same)
        if same.number is not None:
            self._taken.add((same.number, game.person))
        lacks_score = _has_score(result) and not _has_score(same.result)
        return Twin(same.number, unscored=same.uid if lacks_score else "")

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

    def _career(self, person: Person) -> Iterator[tuple[StoredGame, Result | None]]:
        """Yield a person's games and results, newest first, reading only a few at a time."""
        before = None
        while person.uid and (
            games := latest_games_from_the_start(self._db, person, before, _GAMES_A_READ)
        ):
            for game in games:
                yield game, result_of(self._db, game.id, game.seat)
            before = games[-1].id

    def load(self, person: Person) -> Work[None]:
        """Read a person's career in steps. Otherwise it is read at once, when first wanted."""
        if person in self._loaded:
            return
        self._loaded.add(person)
        found = []
        for game, result in self._career(person):
            found.append((_key(game), _told(game, result)))
            yield
        for key, telling in reversed(found):
            self._tellings[key].append(telling)

    def load_around(self, wanted: StoredGame) -> None:
        """Read only as much of its player's career as it takes to look for this one result."""
        self._loaded.add(wanted.person)
        start, end = wanted.started - _OVER_A_DAY, wanted.started + _OVER_A_DAY
        for game in games_begun_between(self._db, wanted.person, start, end):
            result = result_of(self._db, game.id, game.seat)
            self._tellings[_key(game)].append(_told(game, result))

    def add(self, ready: ReadyGame, number: int | None = None, *, is_final: bool = False) -> None:
        """Note a game of the file, in case its visitors tell of it there too.

        One that `is_final` has been corrected or deleted here, and so takes no score from them.
        """
        game, uid = ready.game, "" if is_final else ready.game.uid
        for seat in ready.summaries.keys() - game.players.keys():
            result = ready.summaries[seat].result
            telling = _Telling(number, uid, game.started, result, by_another=True)
            self._tellings[_key(replace(game, seat=seat))].append(telling)

    def _of_that_day(self, game: StoredGame) -> list[_Telling]:
        finish(self.load(game.person))
        return self._tellings.get(_key(game), []) if self._tellings else []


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
