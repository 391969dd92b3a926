"""Games at a real table that each side wrote down on their own device, under two ids."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from crib.core.events import Won
from crib.storage.database import DamagedFileError, Database
from crib.storage.families import games_in_family, move_rows
from crib.storage.games import get_game
from crib.storage.moves import load_moves
from crib.storage.stored_game import StoredGame
from crib.table.work import Work


class _Telling(NamedTuple):
    """What one record says of a game."""

    game: StoredGame
    outcome: object
    """The day, the table, who won and who lost."""
    scores: frozenset[tuple[str, int]]
    """Each person's, or none if they were not noted."""
    skunk: int
    tellers: frozenset[str]
    has_cards: bool
    is_at_a_club: bool


def retold_games(here: Database, there: Database, mains: Mapping[str, str]) -> Work[dict[str, str]]:
    """Return the uids of the games there that somebody else has told of, with those here.

    `mains` has the uid of whoever each person is after the join. A game here stands for only one.
    """
    ours, theirs = _only_in(here, there), _only_in(there, here)
    at_clubs_here, at_clubs_there = _at_clubs(here), _at_clubs(there)
    if at_clubs_here.issuperset(ours):  # Two clubs' games are compared by their tables.
        theirs = [number for number in theirs if number not in at_clubs_there]
    if at_clubs_there.issuperset(theirs):
        ours = [number for number in ours if number not in at_clubs_here]
    if not (ours and theirs):
        return {}
    told: dict[object, list[_Telling]] = defaultdict(list)
    for telling in (yield from _tellings(here, ours, at_clubs_here, mains)):
        told[telling.outcome].append(telling)
    arriving = yield from _tellings(there, theirs, at_clubs_there, mains)
    found: dict[str, str] = {}
    for agree in (_have_the_same_scores, _could_have_the_same_scores):
        for telling in arriving:
            if telling.game.uid in found:
                continue
            alike = told[telling.outcome]
            others = (t for t in alike if agree(t, telling) and _are_by_two_tellers(t, telling))
            if same := next(others, None):
                alike.remove(same)
                found[telling.game.uid] = same.game.uid
        yield
    return found


def _have_the_same_scores(one: _Telling, other: _Telling) -> bool:
    return (one.scores, one.skunk) == (other.scores, other.skunk)


def _could_have_the_same_scores(one: _Telling, other: _Telling) -> bool:
    """Return whether a record with no score fits the other. It need not have noted a skunk."""
    pairs = ((one, other), (other, one))
    return any(not bare.scores and bare.skunk <= fuller.skunk for bare, fuller in pairs)


def _are_by_two_tellers(ours: _Telling, theirs: _Telling) -> bool:
    """Return whether two results that are alike are one game.

    One person's two results are two games. A club's game is told by the club, whoever its player.
    """
    if ours.is_at_a_club:
        return not theirs.is_at_a_club
    return theirs.is_at_a_club or ours.tellers.isdisjoint(theirs.tellers)


def _only_in(db: Database, other: Database) -> list[int]:
    """Return the numbers of the finished games from real tables that the other has never had."""
    known = set(other.query("SELECT uid FROM games UNION SELECT uid FROM deleted_games"))
    rows = db.query("SELECT id, uid FROM games WHERE seed ISNULL AND status = 'finished'")
    return sorted(number for number, uid in rows if (uid,) not in known and "-fork-" not in uid)


def _at_clubs(db: Database) -> set[int]:
    rows = db.query("SELECT id FROM games JOIN night_tables ON game = uid")
    return {number for (number,) in rows}


def _tellings(
    db: Database, numbers: list[int], at_clubs: set[int], mains: Mapping[str, str]
) -> Work[list[_Telling]]:
    """Return what each game says, less any that has gone, has forked or cannot be read.

    The fullest come first, so that a record is paired alike before and after it has gained more.
    """
    found = []
    for number in numbers:
        with suppress(DamagedFileError, OverflowError, ValueError):
            game = get_game(db, number)
            if game and len(games_in_family(db, game.uid)) == 1:
                found.append(_telling(db, game, mains, is_at_a_club=number in at_clubs))
        yield
    return sorted(found, key=lambda each: (not each.has_cards, each.game.match is None))


def _telling(
    db: Database, game: StoredGame, mains: Mapping[str, str], *, is_at_a_club: bool
) -> _Telling:
    endings = (event for move in load_moves(db, game)[-1:] for event in move.events)
    won = next((event for event in endings if isinstance(event, Won)), None)
    if won is None:
        raise ValueError(f"game {game.id} is finished, but nobody won it")
    who = {at: mains.get(person.uid, person.uid) for at, person in game.people.items()}
    sides = {uid: game.rules.side(at) for at, uid in who.items()}
    results = frozenset((uid, side == won.side) for uid, side in sides.items())
    return _Telling(
        game=game,
        outcome=(game.started.astimezone().date(), game.table, results),
        scores=frozenset((uid, won.scores[side]) for uid, side in sides.items() if won.scores),
        skunk=won.skunk,
        tellers=frozenset(uid for at, uid in who.items() if at in game.players),
        has_cards=any(move.action.startswith("deal ") for move in move_rows(db, game)),
        is_at_a_club=is_at_a_club,
    )
