"""A game at a glance: who played, how it stands, and a line about it."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.events import Won
from crib.storage.database import DamagedFileError, Database
from crib.storage.moves import load_moves
from crib.storage.results import Result
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.table.absence import departure_words, departures, stand_ins
from crib.table.narrator import SKUNKS, Narrator
from crib.text.words import capital, short_date

_UNFINISHED = {
    Status.PLAYING: "Still in play",
    Status.ABANDONED: "Abandoned",
    Status.PARTIAL: "Part of a game",
}
_TABLES = {"standard": "", "short": "to 61", "three": "three players"}
"""Any other table goes by its name."""


class SideScore(NamedTuple):
    names: str
    kind: str
    """Either "person" or "computer", for the face."""
    score: int | None
    won: bool


class Overview(NamedTuple):
    headline: str
    sides: list[SideScore]
    """The player's first, and then round to the left."""
    line: str


def overview(db: Database, game: StoredGame, *, own: bool) -> Overview:
    """Return how a game stands. Unless it is the reader's `own`, nobody in it is "you"."""
    scores, winner, skunk = _standing(db, game)
    sentences = stand_ins(game)
    if (resignation := game.resignation) and scores:
        sentences.append(Narrator.of(game).counts_as(scores))
        scores = resignation.scores or scores
    rules, ours = game.rules, game.rules.side(game.seat)
    order = [(ours + step) % rules.sides for step in range(rules.sides)]
    sides = {
        side: SideScore(*_company(game, side), scores[side] if scores else None, side == winner)
        for side in order
    }
    headline = _UNFINISHED.get(game.status, "Finished")
    if winner is not None:
        headline = "You won" if own and winner == ours else f"{sides[winner].names} won"
        if skunk:
            headline += f", with a {SKUNKS[skunk]}"
    if resignation:
        is_reader = own and resignation.seat == game.seat
        who = "You resigned" if is_reader else departure_words(game, resignation)
        headline = f"{who}. {headline}"
    line = " ".join([f"{_line(game)}.", *sentences]) if sentences else _line(game)
    return Overview(headline, list(sides.values()), line)


def result_badge(game: StoredGame, result: Result | None) -> str:
    """Return a word or two for a list, unless the game ended with no result."""
    if result:
        return "Won" if result.won else "Lost"
    return "In play" if game.status is Status.PLAYING else ""


def listed_line(game: StoredGame, result: Result | None) -> str:
    """Return the day and the marks of a game, and whatever its badge leaves unsaid."""
    unsaid = SKUNKS[result.skunk] if result else ""
    if not result_badge(game, result):
        unsaid = _UNFINISHED.get(game.status, "").lower()
    return ", ".join([_line(game, unsaid), *departures(game)])


def _line(game: StoredGame, ending: str = "") -> str:
    """Return the day, and whatever was out of the ordinary."""
    parts = [short_date(game.started.astimezone()), ending, _TABLES.get(game.table, game.table)]
    if game.match:
        parts.append(f"game {game.match.game} of a match")
    if game.setup.replay:
        parts.append(f"a {game.setup.replay.kind}")
    if game.setup.from_position:
        parts.append("played on from a position")
    if game.assisted:
        parts.append("with help")
    return ", ".join(filter(None, parts))


def _standing(db: Database, game: StoredGame) -> tuple[Sequence[int], int | None, int]:
    """Return the scores if they are known, any winner, and the degree of any skunk."""
    try:
        moves = load_moves(db, game)
    except DamagedFileError:  # Its page must still open, so that it can be deleted.
        return (), None, 0
    state = moves[-1].game if moves else game.setup.start()
    won = [event for move in moves[-1:] for event in move.events if isinstance(event, Won)]
    return state.scores if state.scores_known else (), state.winner, won[0].skunk if won else 0


def _company(game: StoredGame, side: int) -> tuple[str, str]:
    """Return the names on a side, and the kind of the first."""
    round_from_player = (*range(game.seat, len(game.seats)), *range(game.seat))
    seats = [game.seats[at] for at in round_from_player if game.rules.side(at) == side]
    return names_and_kind(seats)


def names_and_kind(seats: Sequence[Seat]) -> tuple[str, str]:
    """Return who is in some seats, and whether the first is a "person" or a "computer"."""
    names = dict.fromkeys(capital(seat.name) or "A friend" for seat in seats)
    return " and ".join(names), "computer" if seats[0].kind is SeatKind.COMPUTER else "person"
