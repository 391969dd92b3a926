"""The rows of a sheet as game records, each told from the importing player's side if it can be."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.rules import TABLES
from crib.features.records.format.headers import read_headers
from crib.features.records.format.record import (
    ABANDONED,
    FINISHED,
    IN_PLAY,
    PARTIAL,
    Figures,
    GameRecord,
    Headers,
    on_line,
    without_score,
)
from crib.features.records.sheets.cells import members, number_in, shown, yes_or_no
from crib.features.records.sheets.days import Days
from crib.features.records.sheets.extras import Extras
from crib.features.records.sheets.layout import SHORT_TARGET, Layout
from crib.features.records.sheets.outcomes import SCORE_ROLES, Outcome, Outcomes
from crib.features.records.sheets.people import SOMEONE, People, Sides
from crib.features.records.sheets.reading import Role
from crib.features.records.sheets.rows import GameRow
from crib.notation.text import MAX_NAME, clean_name
from crib.table.work import Work

_STATUSES = {
    **dict.fromkeys((FINISHED, "completed", "complete", "done", "final", "played"), FINISHED),
    **dict.fromkeys((ABANDONED, "unfinished", "incomplete"), ABANDONED),
    **dict.fromkeys((IN_PLAY, "playing", "in progress"), IN_PLAY),
    PARTIAL: PARTIAL,
}
_TABLES = {name: name for name in TABLES} | {"121": "standard", "61": "short"}
_TABLES |= {"five card": "five-card", "doubles": "partners", "singles": "standard"}
_clean_name = lru_cache(maxsize=1024)(clean_name)


class RowGame(NamedTuple):
    """A row's game, with the seats in the order in which the row has them."""

    line: int
    number: int | None
    headers: Headers
    """All but the names."""
    names: tuple[str, ...]
    """Of two seats, or of four at partners."""
    outcome: Outcome | None
    first_dealer: int | None
    best_hands: dict[int, int]

    def seat_of(self, name: str) -> int | None:
        folded = [each.casefold() for each in self.names]
        return folded.index(name.casefold()) if name.casefold() in folded else None

    def from_seat(self, seat: int) -> "RowGame":
        """Return the same game with another seat first."""
        if not seat:
            return self
        seats, outcome, dealer = len(self.names), self.outcome, self.first_dealer
        if outcome and seat % 2:
            scores = (outcome.scores[1], outcome.scores[0]) if outcome.scores else None
            outcome = Outcome(not outcome.won, scores, outcome.skunk)
        return self._replace(
            names=self.names[seat:] + self.names[:seat],
            outcome=outcome,
            first_dealer=None if dealer is None else (dealer - seat) % seats,
            best_hands={(at - seat) % seats: points for at, points in self.best_hands.items()},
        )

    def record(self) -> GameRecord:
        headers, line, outcome = self.headers, self.line, self.outcome
        headers.player, headers.opponent = self.names[:2]
        if len(self.names) > 2:
            headers.seats = [("player", self.names[0]), *(("opponent", n) for n in self.names[1:])]
        game = GameRecord(line, line, headers, number=self.number)
        if outcome is None:
            return game
        game.first_dealer, game.best_hands = self.first_dealer, self.best_hands
        if outcome.scores:
            others = [(seat, None) for seat in range(2, headers.rules.sides)]
            game.result = Figures(line, [*enumerate(outcome.scores), *others], [])
        else:
            game.result = without_score(line, headers.rules, int(not outcome.won))
            game.skunk = outcome.skunk
        return game


class RowReader:
    """Reads the game in each row of one sheet."""

    def __init__(
        self,
        layout: Layout,
        rows: Sequence[GameRow],
        days: Days,
        player: str,
        known: Collection[str],
    ) -> None:
        self._player, self._days = player, days
        self._people, self._outcomes = People(layout, rows, known), Outcomes(layout)
        self.extras = Extras(layout)
        may_show = layout.has(*SCORE_ROLES) and not layout.has(Role.TABLE)
        self.are_to_61 = may_show and self._all_end_at_61(rows)
        """Whether the scores show them to be games to 61, though the sheet does not say so."""
        self._headers: dict[int, Headers] = {}

    def game(self, row: GameRow) -> RowGame:
        cells, above = row.cells, self._above(row)
        headers = Headers(above.player, computer=above.computer, assisted=above.assisted)
        headers.table, headers.counting, headers.status = above.table, above.counting, above.status
        headers.started, headers.ended = above.started, above.ended
        if Role.DATE in cells:
            headers.started = self._days.moment(cells[Role.DATE], cells.get(Role.TIME, ""))
        if Role.TABLE in cells:
            headers.table = _one_of(_TABLES, cells[Role.TABLE], "table")
        if Role.STATUS in cells:
            headers.status = _one_of(_STATUSES, cells[Role.STATUS], "status")
        if Role.ASSISTED in cells:
            headers.assisted = yes_or_no(cells[Role.ASSISTED], "assisted")
        if Role.COMPUTER in cells:
            headers.computer = yes_or_no(cells[Role.COMPUTER], "computer")
        sides = self._people.sides(row, above)
        names = _seat_names(row, sides, headers)
        number = number_in(cells.get(Role.NUMBER, "").lstrip("#"))
        if headers.status not in (None, FINISHED):
            return RowGame(row.line, number, headers, names, None, None, {})
        outcome = self._outcomes.outcome(row, sides, headers.rules)
        dealer = self.extras.first_dealer(row, sides, names)
        hands = self.extras.best_hands(row, sides, names, outcome.won)
        return RowGame(row.line, number, headers, names, outcome, dealer, hands)

    def _above(self, row: GameRow) -> Headers:
        """Return the headers that stand above a row."""
        if id(row.above) not in self._headers:
            entries = [entry for key, entry in row.above.items() if key not in ("date", "seat")]
            headers = read_headers(entries, self._player)
            if date := row.above.get("date"):
                with on_line(date.line):
                    headers.started = self._days.moment(date.value)
            if self.are_to_61:
                headers.table = "short"
            self._headers[id(row.above)] = headers
        return self._headers[id(row.above)]

    def _all_end_at_61(self, rows: Sequence[GameRow]) -> bool:
        found = False
        for row in rows:
            scores = sorted(self._outcomes.written_scores(row))
            if "table" in row.above or (scores and scores[-1] >= TABLES["standard"].target):
                return False
            if len(scores) == 2 and not scores[0] < SHORT_TARGET <= scores[1]:
                return False
            found = found or scores[1:] == [SHORT_TARGET]
        return found


def _one_of(choices: dict[str, str], cell: str, what: str) -> str:
    if cell.lower() not in choices:
        usual = " or ".join(dict.fromkeys(choices.values()))
        raise CribError(f"{shown(cell)} is not a choice for {what}: write {usual}")
    return choices[cell.lower()]


def _seat_names(row: GameRow, sides: Sides, headers: Headers) -> tuple[str, ...]:
    """Return who has each seat. If the row shows partners, that becomes the game's table."""
    ours, theirs = members(sides.ours), members(sides.theirs)
    if Role.PARTNER in row.cells:
        ours = sides.ours, row.cells[Role.PARTNER]
    if Role.THEIR_PARTNER in row.cells:
        theirs = sides.theirs, row.cells[Role.THEIR_PARTNER]
    is_partners = Role.PARTNER in row.cells or Role.THEIR_PARTNER in row.cells
    if is_partners or (len(ours) == len(theirs) == 2 and Role.COMPUTER not in row.cells):
        if headers.table not in ("standard", "partners"):
            raise CribError(f"partners play to 121, and not at the {headers.table} table")
        headers.table = "partners"
        ours, theirs = (*ours, SOMEONE), (*theirs, SOMEONE)
        return tuple(map(_clean_name, (ours[0], theirs[0], ours[1], theirs[1])))
    # Crib's own sheet has all the others at a larger table in one cell.
    opponent = sides.theirs[:MAX_NAME] if headers.rules.seats > 2 else sides.theirs
    return _clean_name(sides.ours), _clean_name(opponent)


def from_the_players_side(
    games: Sequence[RowGame], player: str, is_card: bool
) -> Work[list[RowGame]]:
    """Return the games with the player first in each that they played.

    The import takes a game that is told from both sides for one game. That is right for two
    people's cards, so such a pair is kept, with the player's own telling first. In any other sheet
    each row is a game, so two people always come in the same order.
    """
    turned, order = [], {player.casefold(): -1}
    for game in games:
        yield
        seat = game.seat_of(player)
        if game.headers.computer or len(game.names) < game.headers.rules.seats:
            seat = 0
        elif seat is None and not is_card:
            ranks = [order.setdefault(name.casefold(), len(order)) for name in game.names]
            seat = ranks.index(min(ranks))
        turned.append(game.from_seat(seat or 0))
    if is_card and any(one is not other for one, other in zip(games, turned, strict=True)):
        yield from _keep_both_tellings(games, turned)
    return turned


def _keep_both_tellings(written: Sequence[RowGame], turned: list[RowGame]) -> Work[None]:
    own: dict[object, list[int]] = defaultdict(list)
    others = []
    for at, game in enumerate(turned):
        yield
        scores = game.outcome[:2] if game.outcome else None
        key = tuple(name.casefold() for name in game.names), game.headers.started, scores
        if game is written[at]:
            own[key].append(at)
        else:
            others.append((at, key))
    for at, key in others:
        yield
        if own[key]:
            twin = own[key].pop()
            turned[min(at, twin)], turned[max(at, twin)] = written[twin], written[at]
