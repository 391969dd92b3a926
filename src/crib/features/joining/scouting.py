"""Joining the expert's notes on each player. They come with deals that are new here."""

from collections.abc import Iterable

from crib.features.joining.files import DataFiles
from crib.features.joining.lessons import GameDeal
from crib.features.scouting.stored import Scouted, scouting_keys
from crib.storage.card_history import forgotten_since
from crib.storage.database import Database
from crib.storage.moves import was_helped
from crib.storage.people import Person
from crib.table.settings import SCOUTING, Settings


def scouted_deals(cards: Database | None) -> set[tuple[str, str]]:
    """Return the uid of the game, and the deal's number as text, of every deal that was scouted."""
    rows = cards.query("SELECT game, deal FROM scouted") if cards else []
    return {(game, line.partition(" ")[2].partition(" ")[0]) for game, line in rows}


def is_for_scouting(db: Database, deal: GameDeal, scouted: set[tuple[str, str]]) -> bool:
    """Return whether a folder has scouted a deal, or will when it catches up with its lessons."""
    if deal.is_learned:
        return (deal.game.uid, str(deal.deal.number)) in scouted
    is_on = Settings(db, deal.game.person)[SCOUTING] == "on"
    return is_on and not was_helped(db, deal.game, deal.deal.number)


def scout(here: DataFiles, deals: Iterable[GameDeal]) -> set[Person]:
    """Note deals, unless their player was forgotten since, and return whose they are."""
    assert here.cards is not None
    noted = set()
    for game, deal, _ in deals:
        who = scouting_keys(here.db, game.person)
        if not any(forgotten_since(here.cards, key, game.started) for key in who.keys):
            Scouted(here.cards).append(who, game.uid, game.seat, deal)
            noted.add(game.person)
    return noted


def put_in_order(here: DataFiles, person: Person) -> None:
    """Keep a player's latest deals, in the order in which their games began."""
    assert here.cards is not None

    def began(game_uid: str) -> float:
        rows = here.db.query("SELECT julianday(started) FROM games WHERE uid = ?", game_uid)
        return (rows[0][0] if rows else None) or 0

    Scouted(here.cards).sort(scouting_keys(here.db, person), began)
