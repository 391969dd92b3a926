"""Between reviews and the play history."""

from crib.coach.habits import habit_of
from crib.coach.review import Made, Review
from crib.core.view import Phase
from crib.engine.options import VERSION
from crib.storage.analysis import Error, save_analysis
from crib.storage.database import Database
from crib.storage.games import StoredGame, load_moves


def moves_of(db: Database, game: StoredGame) -> list[Made]:
    return [(move.action, after, events) for move, (after, events) in load_moves(db, game)]


def save_review(db: Database, game: StoredGame, review: Review) -> None:
    """Keep what the career and practice need of a finished game: the player's own costs."""
    errors = [
        Error(game.id, move, g.win or 0.0, g.points, g.verdict, habit_of(choice.view, g))
        for move, choice in review.choices(game.seat)
        if (g := choice.grade).is_error
    ]
    toss, play = (review.costs(game.seat, phase) for phase in (Phase.TOSS, Phase.PLAY))
    save_analysis(db, game, VERSION, toss, play, errors)
