"""Analyses a long list of games on every core. Only this process touches the data folder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from crib.features.review.analysis import save_analysis
from crib.features.review.grading import Findings, GameToGrade, game_to_grade, grade_game
from crib.storage.database import DamagedFileError, Database
from crib.storage.games import NoSuchGameError
from crib.storage.stored_game import StoredGame
from crib.table.cores import map_on_cores
from crib.table.work import finish

BATCH = 4
"""So many games are graded, and then saved in one short transaction."""
FEWEST_TO_SHARE = 16
"""Fewer games are done before other processes could start."""


def analyse_on_cores(
    db: Database, games: Sequence[StoredGame], on_saved: Callable[[int], None]
) -> list[int]:
    """Analyse and store the games, and return the numbers of any that cannot be read.

    `on_saved` is told how many have been saved so far. Those stay, however this ends.
    """
    damaged: list[int] = []

    def batches() -> Iterator[list[GameToGrade]]:
        for start in range(0, len(games), BATCH):
            batch = []
            for game in games[start : start + BATCH]:
                try:
                    batch.append(game_to_grade(db, game))
                except NoSuchGameError:
                    continue  # Another window has deleted it.
                except DamagedFileError:
                    damaged.append(game.id)
            yield batch

    saved, few = 0, len(games) < FEWEST_TO_SHARE
    with closing(map_on_cores(_grade_batch, batches(), inline=few)) as graded:
        for batch in graded:
            with db.transaction():
                for findings in batch:
                    save_analysis(db, *findings)
            saved += len(batch)
            on_saved(saved)
    return damaged


def _grade_batch(games: Sequence[GameToGrade]) -> list[Findings]:
    return [finish(grade_game(game)) for game in games]
