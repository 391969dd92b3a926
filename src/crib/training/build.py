"""From nothing to the shipped tables and book: first for points, and then by the score."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from crib.core.shuffle import derive_seed
from crib.engine.knowledge import SAMPLED_TABLES, knowledge_file
from crib.engine.par import PAR
from crib.engine.tables import BOOK, SOLUTIONS, TABLES, Tables, read, write
from crib.training.board import par_needs
from crib.training.by_score import settle
from crib.training.draft import DraftTables
from crib.training.for_points import TrainingRound, before_the_book, with_the_book
from crib.training.last_holes import last_holes
from crib.training.sampled.learning import Schooling, learn_table
from crib.training.self_play import Start, play_deal
from crib.training.solver.solver import FULL_PACK
from crib.training.workshop import Track, Workshop


@dataclass(frozen=True, slots=True)
class Recipe:
    before: tuple[TrainingRound, ...]
    pack: tuple[int, ...]
    legs: tuple[TrainingRound, ...]
    for_points: int
    """Deals with the book, which are then played again at real scores."""
    by_score: tuple[int, ...]
    """Deals in each round of that."""
    last_holes: int
    """Iterations for each pair of needs."""
    schooling: Schooling
    """For each of the other tables."""


FULL = Recipe(
    (TrainingRound(2e-3, 2000), TrainingRound(2e-3, 3000), TrainingRound(1e-3, 5000)),
    FULL_PACK,
    (TrainingRound(1e-3, 24), TrainingRound(1e-3, 12), TrainingRound(2e-4, 14)),
    20_000,
    (8000, 12_000, 20_000, 25_000, 30_000, 30_000),
    30,
    Schooling((20, 20, 40, 60, 100, 600), 800_000, 300_000, 200_000),
)
QUICK = Recipe(
    (TrainingRound(5e-2, 100),),
    (1,) * 9 + (0,) * 4,
    (TrainingRound(5e-2, 3),) * 2,
    100,
    (100, 100),
    1,
    Schooling((2,), 8000, 5000, 2000),
)


def build(
    folder: Path, recipe: Recipe, jobs: int, track: Track, say: Callable[[str], None]
) -> None:
    """Build the tables, the book, par, the last holes and the other tables' knowledge in a folder.

    Run again, it goes on from its last checkpoint.
    """
    shop = Workshop(folder / f"unfinished-{derive_seed(0, repr(recipe)) % 10**6}", jobs, track, say)
    shop.folder.mkdir(parents=True, exist_ok=True)
    first = shop.once("first", lambda: before_the_book(shop, recipe.before))
    draft, book = shop.once("book", lambda: with_the_book(shop, first, recipe.pack, recipe.legs))
    starts = [Start(derive_seed(deal, "with the book")) for deal in range(recipe.for_points)]
    deals = shop.once("deals", lambda: shop.each(play_deal, starts, draft, book, "With the book"))
    write(folder / TABLES.name, settle(shop, draft, book, deals, recipe.by_score).packed().packed)
    write(folder / BOOK.name, book)
    (folder / PAR.name).write_text(json.dumps(par_needs([deal.scoring for deal in deals])) + "\n")
    tables = Tables(read(folder / TABLES.name))
    solutions = last_holes(shop, DraftTables.of(tables), recipe.pack, recipe.last_holes)
    write(folder / SOLUTIONS.name, solutions)
    for table in SAMPLED_TABLES:
        knowledge = learn_table(shop, tables, table, recipe.schooling)
        write(folder / knowledge_file(table).name, knowledge)
    shutil.rmtree(shop.folder)
