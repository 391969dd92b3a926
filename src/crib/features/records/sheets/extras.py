"""Who dealt first in a row's game, and its best hands. Neither can change a result."""

import re
from collections.abc import Sequence

from crib.core.claims import MOST_POINTS
from crib.features.records.sheets.cells import CROSSES, LONGEST, NO, YES, is_blank
from crib.features.records.sheets.layout import Layout
from crib.features.records.sheets.people import Sides
from crib.features.records.sheets.reading import Role
from crib.features.records.sheets.rows import GameRow

_POINTS = re.compile(r"\b(\d+)(?:\.0+)?\b")
_NO_HAND_SCORES = (19, 25, 26, 27)


class Extras:
    """Reads them for each row of one sheet, and notes the lines where it cannot."""

    def __init__(self, layout: Layout) -> None:
        self._hands = layout.having(Role.BEST_HAND, Role.THEIR_BEST_HAND)
        self._yes_is_plain = not layout.has(Role.WINNER) or layout.is_card
        self.unread_dealers: list[int] = []
        self.unread_hands: list[int] = []

    def first_dealer(self, row: GameRow, sides: Sides, names: Sequence[str]) -> int | None:
        """Return the seat that dealt first. `names` are those of the seats."""
        cell = row.cells.get(Role.FIRST_DEALER)
        if cell is None:
            return None
        word, seat = cell.lower(), _seat_of(cell, sides, names)
        if seat is None and self._yes_is_plain and word in YES | NO | CROSSES:
            seat = int(word in NO)
        if seat is None:
            self.unread_dealers.append(row.line)
        return seat

    def best_hands(
        self, row: GameRow, sides: Sides, names: Sequence[str], won: bool
    ) -> dict[int, int]:
        """Return the points by seat. A cell may say whose they are, as "Bob 16" does."""
        hands = {}
        for column in self._hands:
            cell = row.written[column.at]
            if is_blank(cell):
                continue
            parts = _POINTS.split(cell) if len(cell) <= LONGEST else []
            seat, points = None, 0
            if len(parts) == 3:
                points = int(parts[1])
                whose = (parts[0] + parts[2]).strip("():,- ") or column.heading.person
                if whose in ("winner", "loser"):
                    seat = int(won != (whose == "winner"))
                elif whose and (column.heading.role or whose != column.heading.person):
                    seat = _seat_of(whose, sides, names)
                else:
                    seat = int(column.role is Role.THEIR_BEST_HAND)
            if seat is None or points > MOST_POINTS or points in _NO_HAND_SCORES:
                self.unread_hands.append(row.line)
            else:
                hands[seat] = points
        return hands


def _seat_of(written: str, sides: Sides, names: Sequence[str]) -> int | None:
    """Return the seat meant by a name, by "me" or "them", or by the start of only one name."""
    folded = [name.casefold() for name in names]
    if written.casefold() in folded:
        return folded.index(written.casefold())
    if (side := sides.side_of(written)) is not None:
        return side
    seats = [seat for seat, name in enumerate(folded) if name.startswith(written.casefold())]
    return seats[0] if len(seats) == 1 and written.lower() not in YES | NO else None
