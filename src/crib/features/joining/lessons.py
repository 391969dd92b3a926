"""Learning from the deals that the other folder has learned from, each of them once.

A deal is known by its cards, since two forks of a game share some deals and not others.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crib.core.events import FinishedDeal
from crib.features.joining.files import DataFiles
from crib.players.classic.learning import lessons
from crib.storage.card_history import EVERY_SITUATION, Record, add_records, forgotten_since, merge
from crib.storage.database import DamagedFileError, Database
from crib.storage.moves import events_of, load_moves
from crib.storage.stored_game import StoredGame
from crib.table.computers import deals_that_teach, teaches


class GameDeal(NamedTuple):
    game: StoredGame
    deal: FinishedDeal
    is_learned: bool

    @property
    def key(self) -> object:
        """What it has in common with the same deal in any version of its game."""
        deal = self.deal
        return deal.number, tuple(map(frozenset, deal.tosses)), deal.starter, tuple(deal.plays)


def deals_of(files: DataFiles, games: Iterable[StoredGame]) -> Iterator[GameDeal]:
    """Yield each deal of some games that the computer could learn from. A damaged game has none."""
    for game in filter(teaches, games):
        try:
            events = events_of(load_moves(files.db, game))
        except DamagedFileError:
            continue
        learned = set()
        if files.cards:
            query = "SELECT deal FROM lessons WHERE game = ?"
            learned = {number for (number,) in files.cards.query(query, game.uid)}
        for deal in deals_that_teach(game, events):
            yield GameDeal(game, deal, deal.number in learned)


def learned_deals(files: DataFiles, games: Iterable[StoredGame]) -> dict[object, GameDeal]:
    """Return the deals that have been learned, by their keys."""
    return {each.key: each for each in deals_of(files, games) if each.is_learned}


def lesson_counts(cards: Database | None) -> dict[str, int]:
    """Return how many deals have been learned of each game, by its uid."""
    return dict(cards.query("SELECT game, count(*) FROM lessons GROUP BY game")) if cards else {}


def add_lessons(into: dict[int, Record], deals: Iterable[GameDeal]) -> None:
    """Add to some records what deals teach `classic`, which learns only from its own games."""
    for game, deal, _ in deals:
        if game.opponent == "classic":
            for situation, record in lessons(deal, game.rules.left_of(game.seat)).items():
                merge(into, situation, record)


def learn(here: DataFiles, games: Iterable[StoredGame], wanted: set[object]) -> list[GameDeal]:
    """Learn the wanted deals of one game's versions here, and return those that were new.

    A game from before a reset teaches nothing. Its deals are marked all the same.
    """
    assert here.cards is not None
    deals = list(deals_of(here, games))
    known = {each.key for each in deals if each.is_learned}
    new = {each.key: each for each in deals if each.key in wanted and each.key not in known}
    marks = [(d.game.uid, d.deal.number) for d in deals if d.key in known or d.key in wanted]
    here.cards.many("INSERT OR IGNORE INTO lessons VALUES (?, ?)", marks)
    records: dict[int, Record] = {}
    cards = here.cards
    add_lessons(
        records,
        (d for d in new.values() if not forgotten_since(cards, EVERY_SITUATION, d.game.started)),
    )
    add_records(cards, records)
    return list(new.values())
