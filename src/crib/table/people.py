"""The players' names: who last played, and whom a typed name means."""

from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.people import player_names
from crib.storage.settings import stored_settings
from crib.text.words import capital

DEFAULT_NAME = "Player"


def last_player(db: Database) -> str | None:
    """Return the last person to play."""
    return stored_settings(db).get("player")


def likely_player(db: Database) -> str | None:
    """Return the last person to play or, if nobody has, someone whose games were imported."""
    return last_player(db) or next(iter(player_names(db)), None)


def spelt(db: Database, name: str) -> str:
    """Return a known player's name as they have it, or a new one as it will be kept."""
    known = (each for each in player_names(db) if each.casefold() == name.casefold())
    return next(known, capital(name))


def namesake_warning(db: Database, typed: str) -> str:
    """Return a warning if a name will be taken for that of a player who spells it otherwise."""
    name = clean_name(typed)
    known = spelt(db, name)
    if known == name or known not in player_names(db):
        return ""
    return f'"{name}" is taken for {known}, who already plays here. Two people need two names.'


def sign_in_notices(db: Database, typed: str) -> list[str]:
    """Return what to tell someone who is about to take over from the last player."""
    warning = namesake_warning(db, typed)
    if warning and spelt(db, clean_name(typed)) != last_player(db):
        return [warning]
    return []
