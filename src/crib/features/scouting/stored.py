"""The part of the card history that the expert keeps on each player: their latest deals.

Only the cards are stored, so that a later engine can draw its own picture from them.
"""

import json
from collections.abc import Callable
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.events import FinishedDeal
from crib.notation.deal import read_deal, write_deal
from crib.storage.card_history import note_forgetting
from crib.storage.database import DamagedFileError, Database
from crib.storage.people import Person, numbers_of

KEPT = 2000
"""Deals for each player, which is some 250 games."""

_THEIRS = "FROM scouted WHERE player IN (SELECT value FROM json_each(?))"


class DamagedDealError(DamagedFileError):
    """One player's scouting cannot be read. The rest of the card history may be sound."""


class ScoutedDeal(NamedTuple):
    id: int
    game: str
    seat: int
    """The player's."""
    deal: FinishedDeal


class ScoutingKeys(NamedTuple):
    """Whose deals are meant."""

    name: str
    keys: tuple[str, ...]
    """Their id first. Then those of anyone merged into them, and any name from before ids."""


def scouting_keys(db: Database, person: Person) -> ScoutingKeys:
    """Return what a person's deals are kept under, given the play history."""
    query = "SELECT uid, scouted_as FROM people WHERE id = ?"
    rows = [row for number in numbers_of(db, person) for row in db.query(query, number)]
    return ScoutingKeys(person.name, tuple(key for row in rows for key in row if key))


class Scouted:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, who: ScoutingKeys, game_uid: str, seat: int, deal: FinishedDeal) -> None:
        with self._db.transaction():
            self.append(who, game_uid, seat, deal)
            oldest = f"SELECT id {_THEIRS} ORDER BY id DESC LIMIT -1 OFFSET ?"
            self._db.query(
                f"DELETE FROM scouted WHERE id IN ({oldest})", json.dumps(who.keys), KEPT
            )

    def append(self, who: ScoutingKeys, game_uid: str, seat: int, deal: FinishedDeal) -> None:
        """Add a deal and drop none, since it may be an old one. `sort` should follow."""
        row = who.keys[0], game_uid, seat, write_deal(deal)
        self._db.query("INSERT INTO scouted VALUES (NULL, ?, ?, ?, ?)", *row)

    def sort(self, who: ScoutingKeys, began: Callable[[str], float]) -> None:
        """Put a person's deals in order, given when each game `began`, and keep the latest."""
        with self._db.transaction():
            query = f"SELECT id, player, game, seat, deal {_THEIRS} ORDER BY id"
            rows = self._db.query(query, json.dumps(who.keys))
            times = {game: began(game) for game in {row[2] for row in rows}}
            kept = sorted(rows, key=lambda row: times[row[2]])[-KEPT:]
            if kept == rows[-KEPT:]:
                self._db.many("DELETE FROM scouted WHERE id = ?", [r[:1] for r in rows[:-KEPT]])
                return
            self._db.query(f"DELETE {_THEIRS}", json.dumps(who.keys))
            self._db.many("INSERT INTO scouted VALUES (NULL, ?, ?, ?, ?)", [r[1:] for r in kept])

    def deals(self, who: ScoutingKeys, *, since: int = 0, latest: int = KEPT) -> list[ScoutedDeal]:
        """Return a person's deals, oldest first, from the one numbered `since`."""
        query = f"SELECT id, game, seat, deal {_THEIRS} AND id >= ? ORDER BY id DESC LIMIT ?"
        rows = self._db.query(query, json.dumps(who.keys), since, latest)
        return [_checked(who.name, *row) for row in reversed(rows)]

    def count(self, who: ScoutingKeys) -> int:
        return int(self._db.query(f"SELECT count(*) {_THEIRS}", json.dumps(who.keys))[0][0])

    def forget(self, who: ScoutingKeys) -> int:
        """Delete a person's deals, and return how many there were."""
        with self._db.transaction():
            for key in who.keys:
                note_forgetting(self._db, key)
            return len(self._db.query(f"DELETE {_THEIRS} RETURNING id", json.dumps(who.keys)))

    def forget_game(self, uid: str) -> None:
        with self._db.transaction():
            self._db.query("DELETE FROM scouted WHERE game = ?", uid)

    def has_only_grown(self, who: ScoutingKeys, read: list[int]) -> bool:
        """Return whether a person's deals are those numbered in `read`, and then any newer ones.

        The oldest may have made way for the newer.
        """
        query = f"SELECT id {_THEIRS} ORDER BY id DESC LIMIT ?"
        stored = [n for (n,) in reversed(self._db.query(query, json.dumps(who.keys), KEPT))]
        newer = [number for number in stored if number > read[-1]]
        return len(newer) < KEPT and stored == (read + newer)[-KEPT:]


def _checked(player: str, number: int, game: str, seat: object, line: object) -> ScoutedDeal:
    try:
        return ScoutedDeal(number, game, (0, 1).index(seat), read_deal(str(line)))
    except (ValueError, CribError) as error:
        raise DamagedDealError(
            f"a deal that the expert noted of {player} is damaged; to mend that, have it forget"
            f" {player}'s habits, from the scouting report"
        ) from error
