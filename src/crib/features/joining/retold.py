"""Results from a real table that each side wrote down on their own device, under two ids."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from crib.storage.database import DamagedFileError, Database
from crib.storage.families import games_in_family, move_rows
from crib.storage.games import get_game
from crib.storage.moves import final_game
from crib.storage.stored_game import StoredGame
from crib.table.work import Work


class _ToldResult(NamedTuple):
    game: StoredGame
    result: object
    """The day, the table and each person's score."""
    tellers: frozenset[str]


def retold_results(
    here: Database, there: Database, mains: Mapping[str, str]
) -> Work[dict[str, str]]:
    """Return the uids of the bare results there that somebody else has told of, with those here.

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
    told: dict[object, list[_ToldResult]] = defaultdict(list)
    for number in ours:
        if telling := _telling(here, number, mains):
            told[telling.result].append(telling)
        yield
    found = {}
    for number in theirs:
        telling = _telling(there, number, mains)
        if telling and _is_bare(there, telling.game):
            alike = told[telling.result]
            is_at_a_club = number in at_clubs_there
            others = (t for t in alike if _is_retold(t, telling, at_clubs_here, is_at_a_club))
            if same := next(others, None):
                alike.remove(same)
                found[telling.game.uid] = same.game.uid
        yield
    return found


def _is_retold(
    ours: _ToldResult, theirs: _ToldResult, at_clubs_here: set[int], is_at_a_club: bool
) -> bool:
    """Return whether two results that are alike are one game.

    One person's two results are two games. A club's game is told by the club, whoever its player.
    """
    if ours.game.id in at_clubs_here:
        return not is_at_a_club
    return is_at_a_club or ours.tellers.isdisjoint(theirs.tellers)


def _only_in(db: Database, other: Database) -> list[int]:
    """Return the numbers of the finished games from real tables that the other has never had."""
    known = set(other.query("SELECT uid FROM games UNION SELECT uid FROM deleted_games"))
    rows = db.query("SELECT id, uid FROM games WHERE seed ISNULL AND status = 'finished'")
    return sorted(number for number, uid in rows if (uid,) not in known and "-fork-" not in uid)


def _at_clubs(db: Database) -> set[int]:
    rows = db.query("SELECT id FROM games JOIN night_tables ON game = uid")
    return {number for (number,) in rows}


def _telling(db: Database, number: int, mains: Mapping[str, str]) -> _ToldResult | None:
    """Return what a game says, or None if it has gone or cannot be read."""
    with suppress(DamagedFileError, OverflowError, ValueError):
        if game := get_game(db, number):
            scores = final_game(db, game).scores
            who = {at: mains.get(person.uid, person.uid) for at, person in game.people.items()}
            figures = frozenset((uid, scores[game.rules.side(at)]) for at, uid in who.items())
            tellers = frozenset(uid for at, uid in who.items() if at in game.players)
            return _ToldResult(
                game, (game.started.astimezone().date(), game.table, figures), tellers
            )
    return None


def _is_bare(db: Database, game: StoredGame) -> bool:
    """Return whether a game has only its result, so that nothing is lost if it stays behind."""
    if game.match or len(games_in_family(db, game.uid)) > 1:
        return False
    return not any(move.action.startswith("deal ") for move in move_rows(db, game))
