"""Unfinished games, each in the few words and figures of a row on the page Play."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from crib.core.game import Game
from crib.core.view import Phase
from crib.features.matches.scorecard import Scorecard
from crib.features.matches.words import match_title
from crib.features.new_game import words
from crib.features.new_game.unfinished import games_in_play, matches_between_games
from crib.storage.database import DamagedFileError, Database
from crib.storage.moves import load_moves
from crib.storage.stored_game import SeatKind, StoredGame
from crib.table.session import Session
from crib.text.words import capital, listed

YOUR_TURN = "Your turn"
_DAMAGED = "This game is damaged. You can delete it under Me, in Past games."


class RivalFace(NamedTuple):
    name: str
    kind: Literal["computer", "person"]


class UnfinishedRow(NamedTuple):
    game: int
    between_games: bool
    """Whether it stands for a match, of which `game` is the last that was played."""
    rival: RivalFace
    title: str
    occasion: str
    """Any match, replay or unusual table."""
    turn: str
    yours: bool
    scores: list[int]
    """By side, the player's first. Between games, the match's."""
    target: int
    """The score at the end of the board."""


def rows(session: Session) -> list[UnfinishedRow]:
    """Return the player's unfinished games and matches, the one begun last first."""
    db = session.db
    found = [(game.started, _game_row(db, game)) for game in games_in_play(session)]
    found += [(c.latest.started, _match_row(db, c)) for c in matches_between_games(session)]
    return [row for _, row in sorted(found, key=lambda each: -each[0].timestamp())]


def row_of(
    db: Database, game: StoredGame, scores: Sequence[int], turn: str, *, yours: bool
) -> UnfinishedRow:
    """Return the row of a game, given its scores by side and the words on whose turn it is."""
    side = game.rules.side(game.seat)
    rivals = sorted(game.rivals, key=lambda seat: seat.kind is SeatKind.COMPUTER)
    is_computer = rivals[0].kind is SeatKind.COMPUTER
    occasion = [words.table_name(game.table), words.label(db, game)]
    return UnfinishedRow(
        game=game.id,
        between_games=False,
        rival=RivalFace(rivals[0].name, "computer" if is_computer else "person"),
        title=listed([capital(seat.name) for seat in rivals]),
        occasion=" \N{MIDDLE DOT} ".join(filter(None, occasion)),
        turn=turn,
        yours=yours,
        scores=[*scores[side:], *scores[:side]],
        target=game.rules.target,
    )


def _game_row(db: Database, stored: StoredGame) -> UnfinishedRow:
    try:
        moves = load_moves(db, stored)
    except DamagedFileError:  # Play must still open, with the other games.
        return row_of(db, stored, [], _DAMAGED, yours=False)
    game = moves[-1].game if moves else stored.setup.start()
    seat = _person_awaited(stored, game)
    yours = seat == stored.seat
    turn = YOUR_TURN if yours else f"{stored.players[seat]}'s turn"
    return row_of(db, stored, game.scores, turn, yours=yours)


def _person_awaited(stored: StoredGame, game: Game) -> int:
    """Return the seat of whoever is to move. When anyone may go on, it is the player's own."""
    seats = [stored.seat, *stored.players]
    if game.phase is Phase.TOSS:
        return next((seat for seat in seats if not game.tosses[seat]), stored.seat)
    if game.phase in (Phase.SHOW, Phase.DEAL):
        return stored.seat
    return next((seat for seat in seats if seat == game.turn), stored.seat)


def _match_row(db: Database, card: Scorecard) -> UnfinishedRow:
    turn = f"Game {card.next_place.game} is next"
    return row_of(db, card.latest, [], turn, yours=True)._replace(
        between_games=True,
        occasion=match_title(card.length),
        scores=card.tally,
    )
