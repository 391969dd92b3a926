"""The code with which a friend can play a finished game's cards."""

from crib.core.duplicate import ScoreToBeat
from crib.features import Query
from crib.features.matches.replays import deals_of, game_to_replay
from crib.notation.challenge import write_challenge
from crib.storage.database import Database
from crib.storage.moves import final_game
from crib.storage.stored_game import SeatKind, StoredGame
from crib.table.session import Session
from crib.text.report import Paragraph, Report


def report(session: Session, query: Query) -> Report:
    game = game_to_replay(session, query)
    deals = deals_of(session.db, game)
    code = write_challenge(deals._replace(mark=_mark(session.db, game)))
    blocks = [
        Paragraph(
            f"A friend who starts with this challenge code plays the cards of game {game.id}:"
        ),
        Paragraph(code, "verbatim"),
    ]
    data = {"game": game.id, "table": game.table, "code": write_challenge(deals), "full_code": code}
    return Report("Challenge", blocks, data)


def _mark(db: Database, game: StoredGame) -> ScoreToBeat:
    side, scores = game.rules.side(game.seat), final_game(db, game).scores
    computers = (seat.name for seat in game.rivals if seat.kind is SeatKind.COMPUTER)
    return ScoreToBeat(scores[side:] + scores[:side], next(computers, None))
