"""What makes two records the same game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from itertools import product
from typing import NamedTuple

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Show, Skip, Toss
from crib.core.game import Step
from crib.features.records.format.record import GameRecord
from crib.features.records.format.writer import Moves, settled
from crib.features.records.naming import NameBook
from crib.notation.cards import as_known
from crib.notation.dates import NOON
from crib.notation.text import MAX_NAME
from crib.storage.careers import results_by_seat
from crib.storage.database import Database
from crib.storage.games import game_with_uid, player_games_from_the_start
from crib.storage.people import Person
from crib.storage.results import Result
from crib.storage.scope import scope_of
from crib.storage.stored_game import SeatKind, Status, StoredGame

_ENOUGH_PLAYS = 8
"""With their starter, so many are never the same in two games."""


def _digest(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def id_of(game: StoredGame, moves: Moves, *, dated: bool) -> str:
    """Return an id for a game without one, from what no record can omit or spell differently."""
    if sum(isinstance(action, Play) for action, _ in moves) >= _ENOUGH_PLAYS:
        return id_by_plays(game, moves)
    who = game.player.casefold(), game.opponent.casefold(), game.table
    when = game.started.isoformat() if dated else False  # Stored ids were made from this False.
    return _digest((who, when, outline(game.seat, moves)))


def other_ids(game: StoredGame, moves: Moves, names: NameBook, *, dated: bool) -> Iterator[str]:
    """Yield the ids that a game would have had under its people's other names, or told by them."""
    for spelt in product(*(names.spellings(person) for person in game.people.values())):
        renamed = dict(zip(game.people.values(), spelt, strict=True))
        seats = tuple(
            seat if seat.kind is SeatKind.COMPUTER else seat._replace(name=renamed[seat.person])
            for seat in game.seats
        )
        for seat in game.people:
            yield id_of(replace(game, seats=seats, seat=seat), moves, dated=dated)


def repeated_id(uid: str, time: int) -> str:
    """Return the id of the first, second or later of some results that are just alike."""
    return uid if time == 1 else _digest((uid, time))


def id_by_plays(game: StoredGame, moves: Moves) -> str:
    """Return an id made from the cards played.

    The first release gave this to every game, however few of its cards were played.
    """
    facts: list[object] = [game.player.casefold()]
    for action, (after, _) in moves:
        if isinstance(action, Cut):
            facts.append(((after.dealer - game.seat) % after.rules.seats, action.starter.rank))
        elif isinstance(action, Play):
            facts.append(action.card.rank)
        elif isinstance(action, Skip) and action.deal:
            facts.append(sum(after.scores))
    return _digest(facts)


def outline(seat: int, moves: Iterable[tuple[Action, Step]]) -> bytes:
    """Return a digest of every rank and score, which two tellings of one game share."""
    return sha256(ascii(list(_facts(seat, settled(list(moves))))).encode()).digest()


def _facts(seat: int, moves: Iterable[tuple[Action, Step]]) -> Iterator[object]:
    tosses: list[object] = []
    for action, (game, _) in moves:
        match action:
            case Play(_, card):
                yield card.rank
            case Show():
                yield sum(game.scores)
            case Deal():
                deal, tosses = action, [None] * game.rules.seats
                yield (game.dealer - seat) % game.rules.seats, tosses
            case Toss():
                ranks = sorted(as_known(card, deal).rank for card in action.cards)
                tosses[(action.seat - seat) % game.rules.seats] = ranks if any(ranks) else None
            case Cut(card) if card not in deal.unseen:
                yield card.rank
            case Claim(_, points) | Call(_, points):
                yield points
            case Skip(scores) if any(score is not None for score in scores):
                side = game.rules.side(seat)
                yield scores[side:] + scores[:side]


def name_undated(db: Database, sheet: Sequence[GameRecord], names: NameBook) -> None:
    """Give ids to the rows of a sheet that have no date, and so could be of any night.

    Two nights may well share a row, so a row is known only as part of a whole sheet: this one, or
    one that has since grown into it.
    """
    rows = [game for game in sheet if not game.headers.started]
    tellings = [_sheet_ids(rows, renamed) for renamed in _renamings(rows, names)]
    # It is the sheet as it was first imported, whatever its people have been called since.
    sheets = next((each for each in tellings[1:] if _was_begun(db, each)), tellings[0])
    whole = sheets[-1]
    for number, game in reversed(list(enumerate(rows, 1))):
        if game_with_uid(db, _digest((sheets[number], number))):
            whole = sheets[number]
        game.headers.uid = _digest((whole, number))


def _sheet_ids(rows: Sequence[GameRecord], renamed: Mapping[str, str]) -> list[str]:
    """Return the id of the sheet as it was with no rows, with one, and so on."""
    sheets = [""]
    for game in rows:
        written = game.headers.player.casefold(), game.headers.opponent.casefold()
        who = tuple(renamed.get(name, name) for name in written)
        sheets.append(_digest((sheets[-1], who, game.result.figures if game.result else None)))
    return sheets


def _renamings(rows: Sequence[GameRecord], names: NameBook) -> Iterator[dict[str, str]]:
    """Yield no change of names, and then each of the other names of whoever's sheet it is."""
    yield {}
    if rows and rows[0].headers.player.casefold() == names.asker.name.casefold():
        for spelling in names.spellings(names.asker)[1:]:
            yield {names.asker.name.casefold(): spelling}


def _was_begun(db: Database, sheets: Sequence[str]) -> bool:
    return any(game_with_uid(db, _digest((sheet, row))) for row, sheet in enumerate(sheets))


class _Telling(NamedTuple):
    started: datetime
    by_another: bool
    """Whether the person is only a visitor in it."""


class KnownResults:
    """The games here by who, when and the result, which is all that a bare result can go by."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._games: dict[object, list[_Telling]] = defaultdict(list)
        self._loaded: set[Person] = set()
        self._alike: Counter[str] = Counter()

    def take(self, game: StoredGame, result: Result | None) -> bool:
        """Use up a like game of that day and time, and return whether there was one.

        Each stands for only one of those that are asked about.
        """
        found = self._like(game, result)
        return _use_up(found, [t for t in found if _same_time(t.started, game.started)], game)

    def take_from_the_other_side(self, game: StoredGame, result: Result | None) -> bool:
        """Do the same for a game of that day which the opponent has told of."""
        found = self._like(game, result)
        return _use_up(found, [each for each in found if each.by_another], game)

    def add(self, game: StoredGame, results: Mapping[int, Result | None]) -> None:
        """Note a game that is being imported, in case its visitors tell of it in the same file."""
        for seat in game.people.keys() - game.players.keys():
            key = _key(replace(game, seat=seat), results[seat])
            self._games[key].append(_Telling(game.started, by_another=True))

    def count(self, uid: str) -> int:
        """Return how often an id has now come up. One file may hold the same result twice."""
        self._alike[uid] += 1
        return self._alike[uid]

    def _like(self, game: StoredGame, result: Result | None) -> list[_Telling]:
        if game.person.uid and game.person not in self._loaded:
            self._loaded.add(game.person)
            results = results_by_seat(self._db, scope_of(self._db, game.person))
            for each in player_games_from_the_start(self._db, game.person):
                telling = _Telling(each.started, by_another=each.seat not in each.players)
                self._games[_key(each, results.get((each.id, each.seat)))].append(telling)
        return self._games.get(_key(game, result), [])


def _use_up(found: list[_Telling], alike: Sequence[_Telling], game: StoredGame) -> bool:
    if alike:
        found.remove(min(alike, key=lambda each: abs(each.started - game.started)))
    return bool(alike)


def _key(game: StoredGame, result: Result | None) -> object:
    day, finished = game.started.astimezone().date(), game.status is Status.FINISHED
    scores = (result.won, result.score, result.their_score) if result else None
    who = game.player.casefold(), game.opponent[:MAX_NAME].casefold()
    return who, game.table, day, finished, scores


def _same_time(one: datetime, other: datetime) -> bool:
    clocks = {(local.hour, local.minute) for local in (one.astimezone(), other.astimezone())}
    return len(clocks) == 1 or (NOON, 0) in clocks
