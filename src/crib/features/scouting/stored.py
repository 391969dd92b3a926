"""The part of the card history that the expert keeps on each player: their latest deals.

Only the cards are stored, so that a later engine can draw its own picture from them.
"""

from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.events import FinishedDeal
from crib.notation.deal import read_deal, write_deal
from crib.storage.database import DamagedFileError, Database

KEPT = 2000
"""Deals for each player, which is some 250 games."""

_LATEST = "FROM scouted WHERE player = ? AND id >= ? ORDER BY id DESC"


class DamagedDealError(DamagedFileError):
    """One player's scouting cannot be read. The rest of the card history may be sound."""


class ScoutedDeal(NamedTuple):
    id: int
    game: str
    seat: int
    """The player's."""
    deal: FinishedDeal


class Scouted:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, player: str, game_uid: str, seat: int, deal: FinishedDeal) -> None:
        name = player.casefold()
        with self._db.transaction():
            row = name, game_uid, seat, write_deal(deal)
            self._db.query("INSERT INTO scouted VALUES (NULL, ?, ?, ?, ?)", *row)
            oldest = f"SELECT id {_LATEST} LIMIT -1 OFFSET ?"
            self._db.query(f"DELETE FROM scouted WHERE id IN ({oldest})", name, 0, KEPT)

    def deals(self, player: str, *, since: int = 0, latest: int = KEPT) -> list[ScoutedDeal]:
        """Return a player's deals, oldest first, from the one numbered `since`."""
        query = f"SELECT id, game, seat, deal {_LATEST} LIMIT ?"
        rows = self._db.query(query, player.casefold(), since, latest)
        return [_checked(player, *row) for row in reversed(rows)]

    def count(self, player: str) -> int:
        query = "SELECT count(*) FROM scouted WHERE player = ?"
        return int(self._db.query(query, player.casefold())[0][0])

    def forget(self, player: str) -> int:
        """Delete a player's deals, and return how many there were."""
        with self._db.transaction():
            gone = "DELETE FROM scouted WHERE player = ? RETURNING id"
            return len(self._db.query(gone, player.casefold()))

    def forget_game(self, uid: str) -> None:
        with self._db.transaction():
            gone = self._db.query("DELETE FROM scouted WHERE game = ? RETURNING player", uid)
            for (name,) in set(gone):
                self.move(name, name)

    def move(self, old: str, new: str) -> None:
        """Give one player's deals to another. New numbers tell every window to read them afresh."""
        names, theirs = (old.casefold(), new.casefold()), "FROM scouted WHERE player IN (?, ?)"
        with self._db.transaction():
            rows = self._db.query(
                f"SELECT ?, game, seat, deal {theirs} ORDER BY id", names[1], *names
            )
            self._db.query(f"DELETE {theirs}", *names)
            self._db.many("INSERT INTO scouted VALUES (NULL, ?, ?, ?, ?)", rows[-KEPT:])


def _checked(player: str, number: int, game: str, seat: object, line: object) -> ScoutedDeal:
    try:
        return ScoutedDeal(number, game, (0, 1).index(seat), read_deal(str(line)))
    except (ValueError, CribError) as error:
        raise DamagedDealError(
            f"a deal that the expert noted of {player} is damaged; to mend that, have it forget"
            f" {player}'s habits, from the scouting report"
        ) from error
