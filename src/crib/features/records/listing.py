"""The list of games, for people, scripts and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from crib.players.roster import OPPONENTS
from crib.storage.results import Result
from crib.storage.stored_game import StoredGame
from crib.table.absence import departures
from crib.table.work import Work

_COLUMNS = (
    *("game", "date", "player", "opponent", "computer", "table"),
    *("status", "won", "score", "their_score", "skunk", "assisted", "departures"),
)


class ListedGame:
    """What anyone may know of a game, from one player's side: never its seed."""

    def __init__(self, game: StoredGame, result: Result | None) -> None:
        self.game = replace(game, setup=replace(game.setup, seed=None))
        self.number, self.result = game.id, result
        self.dealt = game.setup.seed is not None
        """Whether Crib dealt it."""

    def as_json(self) -> dict[str, Any]:
        game = self.game
        return {
            "game": game.id,
            "id": game.uid,
            "player": game.player,
            "opponent": game.opponent,
            "computer": game.opponent in OPPONENTS,
            "table": game.table,
            "started": game.started.isoformat(),
            "ended": game.ended.isoformat() if game.ended else None,
            "status": game.status.value,
            "assisted": game.assisted,
            "match": game.match.uid if game.match else None,
            "replay": game.setup.replay.kind if game.setup.replay else None,
            **{f.name: getattr(self.result, f.name, None) for f in fields(Result)},
            "resigned": game.resignation is not None,
            "departures": "; ".join(departures(game)),
            "seats": [
                {"name": seat.name, "kind": seat.kind.value, "side": game.rules.side(at)}
                for at, seat in enumerate(game.seats)
            ],
        }


def as_csv(listed: Iterable[ListedGame]) -> Work[str]:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for each in listed:
        game = each.game
        names = {"player": safe_cell(game.player), "opponent": safe_cell(game.opponent)}
        date = f"{game.started.astimezone():%Y-%m-%d %H:%M}"
        row = each.as_json() | names | {"date": date}
        writer.writerow(row | {"departures": row["departures"] and safe_cell(row["departures"])})
        yield
    return marked_for_excel(text.getvalue())


def marked_for_excel(text: str) -> str:
    """Return CSV with the mark that stops Excel taking accented names for another encoding."""
    return text if text.isascii() else "\ufeff" + text


def safe_cell(name: str) -> str:
    """Return a name that is safe in a cell.

    An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date.
    """
    # Some spreadsheets split at semicolons whatever the quoting, which starts a new cell.
    name = re.sub(r";(?=[\s\"]*[=+@-])", ";'", name)
    plain = name[0].isalpha() and not any(map(str.isdigit, name))
    return name if plain and name.lower() not in ("true", "false") else f"'{name}"
