"""Importing a sheet as Ada, and saying in words what was stored."""

from crib.features.records.importing import ImportChoices, import_file
from crib.features.records.records import Records
from crib.features.records.sheets.reading import NO_CHOICES
from crib.table.work import finish


def sheet_read(ada, text, choices=NO_CHOICES):
    return finish(Records(ada).read_bytes(text.encode(), "it", ImportChoices(choices)))


def ada_imports(ada, text, choices=NO_CHOICES):
    return finish(import_file(ada.db, sheet_read(ada, text, choices)))


def stored(session, most=100):
    """Return the day of each of the last games, and words such as "Ada beat Bob 121-85, skunk"."""
    games = []
    for listed in reversed(Records(session, everyone=True).latest(None, most)):
        game, result = listed.game, listed.result
        opponent = " and ".join(seat.name.title() for seat in game.rivals)
        words = f"{game.player.title()} {'beat' if result.won else 'lost to'} {opponent}"
        if result.score is not None:
            words += f" {result.score}-{result.their_score}"
        words += ", skunk" * bool(result.skunk)
        games.append((game.started.astimezone().date(), words))
    return games
