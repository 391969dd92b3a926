"""A match is its games: its scorecard, and which matches were begun here and may go on."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from crib.core import match
from crib.core.events import Won
from crib.core.match import Length, Place, Standing
from crib.core.rules import Rules
from crib.storage.database import Database
from crib.storage.games import games_in_match, games_in_open_matches, latest_match_game, match_games
from crib.storage.moves import load_moves
from crib.storage.people import Person
from crib.storage.stored_game import Status, StoredGame


class Scored(NamedTuple):
    """One game of a match. Only a finished one has a result and a last dealer."""

    stored: StoredGame
    place: Place
    won: Won | None = None
    last_dealer: int | None = None


@dataclass(frozen=True, slots=True)
class Scorecard:
    """A match, game by game. Whatever is listed by side is in the order of the scores."""

    games: tuple[Scored, ...]
    is_open: bool = True
    """False once it has been left, and for one that was played elsewhere."""

    @property
    def latest(self) -> StoredGame:
        return self.games[-1].stored

    @property
    def rules(self) -> Rules:
        return self.latest.rules

    @property
    def length(self) -> Length:
        return self.games[-1].place.length

    @property
    def side(self) -> int:
        """The player's side."""
        return self.rules.side(self.latest.seat)

    @property
    def standings(self) -> list[Standing]:
        return match.standings(self.rules, [game.won for game in self.games if game.won])

    @property
    def tally(self) -> list[int]:
        """Game points or else games won, the player's side first."""
        counts = [each.points if self.length.in_points else each.wins for each in self.standings]
        return counts[self.side :] + counts[: self.side]

    @property
    def leader(self) -> int | None:
        """The side with the highest tally, unless two are level."""
        first, second, *_ = sorted(self.tally, reverse=True)
        if first == second:
            return None
        return (self.side + self.tally.index(first)) % self.rules.sides

    @property
    def winner(self) -> int | None:
        return match.winner(self.length, self.standings)

    @property
    def status(self) -> Status:
        """Whether the match is won, given up or still in play.

        Abandoning a game gives up its match.
        """
        if self.winner is not None:
            return Status.FINISHED
        abandoned = any(game.stored.status is Status.ABANDONED for game in self.games)
        return Status.ABANDONED if abandoned or not self.is_open else Status.PLAYING

    @property
    def next_place(self) -> Place:
        place = self.games[-1].place
        return place._replace(game=place.game + 1)

    @property
    def next_dealer(self) -> int | None:
        """Between games, the seat that deals first in the next, unless it is cut for."""
        *_, won, last_dealer = self.games[-1]
        if won is None or last_dealer is None or self.status is not Status.PLAYING:
            return None
        return match.next_dealer(self.rules, won, last_dealer)

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.games[-1].place.uid,
            "player": self.latest.player,
            "opponent": self.latest.opponent,
            "table": self.latest.table,
            "best_of": None if self.length.in_points else self.length.number,
            "match_points": self.length.number if self.length.in_points else None,
            "status": self.status.value,
            "side": self.side,
            "winner": self.winner,
            "next_dealer": self.next_dealer,
            "standings": [standing._asdict() for standing in self.standings],
            "games": [
                {
                    "game": stored.id,
                    "place": place.game,
                    "status": stored.status.value,
                    "winner": won.side if won else None,
                    "scores": list(won.scores) if won else None,
                    "skunk": won.skunk if won else None,
                    "points": match.game_points(won) if won else None,
                }
                for stored, place, won, _ in self.games
            ],
        }


def load_scorecard(db: Database, person: Person, uid: str | None) -> Scorecard | None:
    found = match_games(db, person, uid) if uid else []
    is_open = bool(db.query("SELECT 1 FROM matches_in_play WHERE uid = ?", uid))
    scored = tuple(_with_sides_of(found[-1], _scored(db, game)) for game in found)
    return Scorecard(scored, is_open) if found else None


def _with_sides_of(latest: StoredGame, game: Scored) -> Scored:
    """Return a game with its result in the order of the latest game's sides.

    The games of a match at a real table may have been written down by different people.
    """
    if game.won is None or latest.setup.seed is not None or game.stored.table != latest.table:
        return game
    sides = dict(zip(_sides_in_order(game.stored), _sides_in_order(latest), strict=True))
    scores = sorted((sides[side], score) for side, score in enumerate(game.won.scores))
    won = Won(sides[game.won.side], tuple(score for _, score in scores), game.won.skunk)
    return game._replace(won=won)


def _sides_in_order(game: StoredGame) -> list[int]:
    """Return the player's side, and then the others by name."""
    own = game.rules.side(game.seat)
    return sorted(range(game.rules.sides), key=lambda side: (side != own, game.seats[side].name))


def scorecard_of(db: Database, game: StoredGame) -> Scorecard:
    """Return the scorecard of a game's match, from that game's side."""
    assert game.match is not None
    if card := load_scorecard(db, game.person, game.match.uid):
        return card
    by_link = games_in_match(db, game.match.uid) or [game]
    return Scorecard(tuple(_scored(db, replace(each, seat=game.seat)) for each in by_link))


@lru_cache(maxsize=128)  # Each look at a table asks how its match stands.
def _scored(db: Database, stored: StoredGame) -> Scored:
    assert stored.match is not None
    if stored.status is not Status.FINISHED:
        return Scored(stored, stored.match)
    for _, game, events, *_ in load_moves(db, stored)[-1:]:
        if events and isinstance(won := events[-1], Won):
            return Scored(stored, stored.match, won, game.dealer)
    raise db.damaged(f"game {stored.id} is finished, but nobody won it")


def latest_match(db: Database, person: Person) -> str | None:
    """Return the id of the player's latest match, if they have played one."""
    game = latest_match_game(db, person)
    return game.match.uid if game and game.match else None


def open_matches(db: Database, person: Person) -> list[str]:
    """Return the ids of the player's open matches, the latest first.

    One may have ended with its last game.
    """
    found = games_in_open_matches(db, person)
    return list(dict.fromkeys(game.match.uid for game in found if game.match))


def open_match(db: Database, uid: str) -> None:
    db.query("INSERT INTO matches_in_play VALUES (?)", uid)


def close_match(db: Database, uid: str) -> None:
    db.query("DELETE FROM matches_in_play WHERE uid = ?", uid)
