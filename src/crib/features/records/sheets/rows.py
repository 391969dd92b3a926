"""One row of a sheet of results as a game, with its cells checked against each other."""

import json
import re
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.core.rules import Rules
from crib.features.records.format.headers import read_headers
from crib.features.records.format.lines import Entry
from crib.features.records.format.record import (
    FINISHED,
    IN_PLAY,
    Figures,
    GameRecord,
    Headers,
    pegged,
)
from crib.notation.dates import parse_moment
from crib.notation.text import MAX_NAME

_SPREADSHEETS_EPOCH = date(1899, 12, 30)
_YES = ("true", "yes", "y", "1", "w", "win", "won", "x")
_NO = ("false", "no", "n", "0", "l", "loss", "lose", "lost")
_BOTH_SCORES = re.compile(r"(?i)(?:([a-z]+),? )?(\d{1,3})(?: ?[-–—:/] ?| to )(\d{1,3})")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By what the column holds. None is empty."""


def game_of_row(
    row: Row, shared: Mapping[str, Entry], player: str, day_first: bool | None
) -> GameRecord:
    """Return the game in a row. `shared` are the headers that stand above the sheet."""
    if {"winner", "loser"} <= row.cells.keys():
        row = _from_the_players_side(row, shared["player"].value if "player" in shared else player)
    headers = _headers(row, shared, player, day_first)
    game = GameRecord(row.line, row.line, headers)
    if headers.status in (None, FINISHED):
        mine, theirs = _scores(row.cells, headers)
        others = [(seat, None) for seat in range(2, headers.rules.sides)]
        game.result = Figures(row.line, [(0, mine), (1, theirs), *others], [])
    return game


def _from_the_players_side(row: Row, player: str) -> Row:
    winner, loser = row.cells["winner"], row.cells["loser"]
    own = ("me", row.cells.get("player", player).casefold())
    if winner.casefold() not in own and loser.casefold() not in own:
        raise CribError(f"{player} is neither the winner, {winner[:40]}, nor the loser")
    return Row(row.line, row.cells | {"opponent": loser if winner.casefold() in own else winner})


def _headers(row: Row, shared: Mapping[str, Entry], player: str, day_first: bool | None) -> Headers:
    line, cells = row
    values: dict[str, str] = {
        key: cell for key, cell in cells.items() if key in ("table", "status")
    }
    if values.get("status", "").lower() == "playing":
        values["status"] = IN_PLAY
    if "assisted" in cells:
        values["assisted"] = "yes" if _truth(cells, "assisted") else "no"
    for key in ("player", "opponent"):
        if name := cells.get(key):
            # Crib's own sheet guards a name that a spreadsheet would take for a formula.
            name = re.sub(r"(?<=;)'(?=[\s\"]*[=+@-])", "", name.removeprefix("'") or name)
            computer = key == "opponent" and _truth(cells, "computer")
            several = values.get("table") in ("three", "partners")
            values["computer" if computer else key] = json.dumps(
                name[:MAX_NAME] if several else name
            )
    entries = {**shared, **{key: Entry(line, key, value) for key, value in values.items()}}
    headers = read_headers(list(entries.values()), player)
    if "date" in cells:
        written = f"{cells['date']} {cells.get('time', '')}".strip()
        if re.fullmatch(r"[2-6]\d{4}", written):  # A date that has lost its format.
            written = str(_SPREADSHEETS_EPOCH + timedelta(int(written)))
        # A spreadsheet gives midnight to a date that has no time.
        written = re.sub(r"[ T](?:0?0:00(?::00)?|12:00(?::00)? ?AM)$", "", written)
        headers.started = parse_moment(written, day_first=day_first)
    return headers


def _truth(cells: Mapping[str, str], column: str) -> bool | None:
    if (word := cells.get(column, "").lower()) and word not in (*_YES, *_NO):
        raise CribError(f'"{cells[column][:40]}" is neither yes nor no, under {column}')
    return word in _YES if word else None


def _number(cells: Mapping[str, str], column: str) -> int | None:
    if column not in cells:
        return None
    if not (found := re.fullmatch(r"([-+−–(]?) ?(\d{1,3})(?:[.,]0+)?\)?", cells[column])):
        raise CribError(f'"{cells[column][:40]}" is not a whole number, under {column}')
    return int(found[2]) * (1 if found[1] in "+" else -1)


def _scores(written: Mapping[str, str], headers: Headers) -> tuple[int, int]:
    cells, rules = dict(written), headers.rules
    joined = None
    for column in ("won", "score"):
        if joined := joined or _BOTH_SCORES.fullmatch(cells.get(column, "")):
            cells = {name: cell for name, cell in cells.items() if cell != joined[0]}
            cells |= {"score": joined[2], "their score": joined[3]}
            if joined[1]:
                cells["won"] = joined[1]
    points, won, margin = _number(cells, "game points"), _won(cells, headers), _margin(cells)
    mine, theirs = _number(cells, "score"), _number(cells, "their score")
    if won is None and points is not None:
        won = points > 0
    if mine is None or theirs is None:
        if margin is None:
            raise CribError("give both scores, or the margin of the win or the loss")
        # A spread may be written without its sign.
        if won is None or "margin" not in cells or margin < 0:
            won = margin > 0
        margin = abs(margin) if won else -abs(margin)
        if abs(margin) > rules.target:
            raise CribError(f"a margin of {abs(margin)} is more than the {rules.target} of a game")
        scores = rules.target, rules.target - abs(margin)
        mine, theirs = scores if won != rules.lowball else scores[::-1]
    elif min(mine, theirs) < 0:
        raise CribError("a score cannot be below 0")
    elif won is not None and joined and _wins(rules, mine, theirs) != won:
        mine, theirs = theirs, mine  # "L 121-98"
    mine, theirs = pegged(mine, rules), pegged(theirs, rules)
    if (mine == rules.target) != (theirs == rules.target):  # Otherwise the rules will object.
        _check(cells, headers, mine, theirs)
    return mine, theirs


def _wins(rules: Rules, mine: int, theirs: int) -> bool:
    return (mine > theirs) != rules.lowball


def _won(cells: Mapping[str, str], headers: Headers) -> bool | None:
    if (winner := cells.get("winner", "").casefold()) in ("me", headers.player.casefold()):
        return True
    if winner in ("them", headers.opponent.casefold()):
        return False
    if winner:
        sides = f"{headers.player} nor {headers.opponent}"
        raise CribError(f'the winner, "{cells["winner"][:40]}", is neither {sides}')
    lost = _truth(cells, "lost")
    return _truth(cells, "won") if lost is None else not lost


def _margin(cells: Mapping[str, str]) -> int | None:
    plus, minus = _number(cells, "plus"), _number(cells, "minus")
    if plus and minus:
        raise CribError("a game has a plus or a minus, not both")
    if minus:
        return -abs(minus)
    return plus or _number(cells, "margin") or None


def _check(cells: Mapping[str, str], headers: Headers, mine: int, theirs: int) -> None:
    rules, lead = headers.rules, abs(mine - theirs)
    won = _wins(rules, mine, theirs)
    what = f"a {'win' if won else 'loss'} by {lead}"
    if _won(cells, headers) not in (None, won):
        raise CribError(f"the scores make this {what}, and the row says otherwise")
    margin = _margin(cells)
    unsigned = "margin" in cells and margin == lead
    if margin not in (None, lead if won else -lead) and not unsigned:
        raise CribError(f"the scores make this {what}, not a spread of {margin:+}")
    skunk = rules.skunk(min(mine, theirs))
    due = 0
    if won:
        due = SKUNK_POINTS if skunk else WIN_POINTS
    # Some clubs give a point more for a double skunk.
    most = due + 1 if won and skunk > 1 else due
    if (points := _number(cells, "game points")) not in (None, due, most):
        least = rules.target - max(rules.skunk_lines, default=0)
        advice = f" (a skunk is a win by {least} or more)" if won and rules.skunk_lines else ""
        raise CribError(f"{what} is {due} game points, not {points}{advice}")
