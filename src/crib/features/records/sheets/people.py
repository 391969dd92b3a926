"""Who played the game in each row of a sheet."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.records.format.record import Headers, RecordError
from crib.features.records.sheets.cells import (
    ME,
    THEM,
    is_blank,
    is_name,
    members,
    shown,
    without_guard,
)
from crib.features.records.sheets.layout import Layout
from crib.features.records.sheets.reading import Role
from crib.features.records.sheets.rows import GameRow
from crib.storage.people import NOBODY
from crib.text.words import listed

SOMEONE = Headers("").opponent


class Sides(NamedTuple):
    """The two sides of a row: first the one whose score, result and game points it gives."""

    ours: str
    """A name, or two as in "Ada & Cy"."""
    theirs: str
    owner: str
    """Whom "me" means."""

    def side_of(self, name: str) -> int | None:
        """Return 0 if a name is on our side, 1 if it is on theirs, and None if on neither."""
        if is_on(name, self.ours):
            return 0
        if is_on(name, self.theirs):
            return 1
        if name.lower() in ME:
            return int(is_on(self.owner, self.theirs))
        return int(not is_on(self.owner, self.theirs)) if name.lower() in THEM else None


def is_on(name: str, side: str) -> bool:
    """Return whether a name, or both of a pair of names, is on a side, in any case."""
    name, side = name.casefold(), side.casefold()
    return name == side or set(members(name)) <= set(members(side))


def named_in(cell: str) -> str:
    """Return the winner in a cell, which may be written as "Bob won"."""
    return cell.removesuffix(" won").removesuffix(" wins")


class People:
    """Finds the sides of each row of one sheet."""

    def __init__(self, layout: Layout, rows: Sequence[GameRow], players: Collection[str]) -> None:
        self._is_cribs_own = layout.has(Role.COMPUTER)
        self._has_their_score = layout.has(Role.THEIR_SCORE)
        self._names_both = layout.has(Role.WINNER) and layout.has(Role.LOSER)
        self._names_player = layout.has(Role.PLAYER)
        self._is_card = layout.is_card
        known = {name.casefold() for name in players}
        self._named = sorted(
            layout.having(Role.NAMED_SCORE), key=lambda c: c.person.casefold() not in known
        )
        self._couple: list[str] = []
        says_who_else = self._named or self._names_both or layout.has(Role.OPPONENT, Role.PLAYER)
        if not says_who_else:
            self._couple = _couple(layout, rows)

    def sides(self, row: GameRow, above: Headers) -> Sides:
        owner = above.player
        ours = self._name(row.cells.get(Role.PLAYER), owner)
        theirs = self._name(row.cells.get(Role.OPPONENT), owner)
        if not theirs and above.opponent != SOMEONE:
            theirs = above.opponent
        if self._names_player and not self._is_card and not (ours and theirs):
            raise CribError("this row needs the names of both who played")
        scorers = self._scorers(row)
        if theirs:
            ours = ours or next((name for name in scorers if not is_on(name, theirs)), owner)
        else:
            pool = scorers + self._winner_and_loser(row, owner) + self._couple
            ours = ours or self._first_of(pool, owner, scorers)
            theirs = next((name for name in pool if not is_on(name, ours)), SOMEONE)
        if ours.casefold() == theirs.casefold() and not self._is_cribs_own:
            raise CribError(f"{ours[:40]} is on both sides of this game: say whose sheet it is")
        return Sides(ours, theirs, owner)

    def _name(self, cell: str | None, owner: str) -> str:
        if cell is None:
            return ""
        if self._is_cribs_own:
            return without_guard(cell)
        if cell.lower() in ME:
            return owner
        if not (is_name(cell) or cell.lstrip("#").isdigit()):
            raise CribError(f"{shown(cell)} is not a name")
        return without_guard(cell)

    def _scorers(self, row: GameRow) -> list[str]:
        """Return the people who head a column of scores, and who played in this row."""
        if len(self._named) <= 2:
            return [column.person for column in self._named]
        names = [column.person for column in self._named if not is_blank(row.written[column.at])]
        if len(names) != 2:
            raise CribError(f"a row needs the scores of two people, and this has {len(names)}")
        return names

    def _winner_and_loser(self, row: GameRow, owner: str) -> list[str]:
        cells = [named_in(row.cells[r]) for r in (Role.WINNER, Role.LOSER) if r in row.cells]
        if self._names_both and len(cells) < 2 and not self._named:
            raise CribError("this row needs the names of both the winner and the loser")
        return [self._name(cell, owner) for cell in cells if cell.lower() not in THEM]

    def _first_of(self, pool: Sequence[str], owner: str, scorers: Sequence[str]) -> str:
        """Return whose side a row is told from, when no column says."""
        if own := next((name for name in pool if is_on(owner, name)), None):
            return own
        if len(scorers) == 1:
            return scorers[0] if self._has_their_score else owner
        return pool[0] if len({name.casefold() for name in pool}) > 1 else owner


def _couple(layout: Layout, rows: Sequence[GameRow]) -> list[str]:
    """Return the two people of a tally that names only each winner: one beat the other."""
    names: dict[str, str] = {}
    for row in rows:
        cell = named_in(row.cells.get(Role.WINNER) or row.cells.get(Role.LOSER, ""))
        if is_name(cell) and cell.lower() not in THEM and "opponent" not in row.above:
            name = layout.player if cell.lower() in ME else cell
            names.setdefault(name.casefold(), name)
    couple = list(names.values())
    is_ours = layout.player == NOBODY.name or any(is_on(layout.player, name) for name in couple)
    if len(couple) > 2 or (len(couple) == 2 and not is_ours):
        cause = f"this sheet does not say whom {listed([name[:40] for name in couple[:3]])} played"
        raise RecordError(layout.grid.line, f"{cause}: give it both a Winner and a Loser column")
    return couple
