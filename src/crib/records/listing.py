"""The list of games, for people, scripts and spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Self

from crib.core.duplicate import Replay
from crib.core.match import Place
from crib.players.roster import OPPONENTS
from crib.storage.games import Status, StoredGame
from crib.storage.results import Result

_COLUMNS = (
    *("game", "date", "player", "opponent", "computer", "table"),
    *("status", "won", "score", "their_score", "skunk", "assisted"),
)


@dataclass(frozen=True, slots=True)
class Listed:
    """What anyone may know of a game: never its seed."""

    number: int
    uid: str
    player: str
    opponent: str
    table: str
    started: datetime
    ended: datetime | None
    status: Status
    assisted: bool
    result: Result | None
    match: Place | None
    replay: Replay | None

    @classmethod
    def of(cls, game: StoredGame, result: Result | None) -> Self:
        names = (game.uid, game.player, game.opponent, game.table)
        course = (game.started, game.ended, game.status, game.assisted, result)
        return cls(game.id, *names + course, game.match, game.replay)

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.number,
            "id": self.uid,
            "player": self.player,
            "opponent": self.opponent,
            "computer": self.opponent in OPPONENTS,
            "table": self.table,
            "started": self.started.isoformat(),
            "ended": self.ended and self.ended.isoformat(),
            "status": self.status.value,
            "assisted": self.assisted,
            "match": self.match and self.match.uid,
            "replay": self.replay and self.replay.kind,
            **{f.name: getattr(self.result, f.name, None) for f in fields(Result)},
        }


def as_csv(listed: Iterable[Listed]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for game in listed:
        names = {"player": _as_text(game.player), "opponent": _as_text(game.opponent)}
        date = f"{game.started.astimezone():%Y-%m-%d %H:%M}"
        writer.writerow(game.as_json() | names | {"date": date})
    # Without the mark, Excel takes accented names for another encoding.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    # Some spreadsheets split at semicolons whatever the quoting, which starts a new cell.
    name = re.sub(r";(?=[\s\"]*[=+@-])", ";'", name)
    plain = name[0].isalpha() and not any(map(str.isdigit, name))
    return name if plain and name.lower() not in ("true", "false") else f"'{name}"
