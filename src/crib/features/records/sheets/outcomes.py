"""How the game in a row ended, with everything that the row says checked against the rest."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.core.rules import Rules
from crib.features.records.format.record import pegged
from crib.features.records.sheets.cells import (
    CROSSES,
    NO,
    WINS,
    YES,
    Verdict,
    is_blank,
    number_in,
    shown,
    verdict_in,
    whole_number,
)
from crib.features.records.sheets.layout import SHORT_TARGET, LaidColumn, Layout
from crib.features.records.sheets.people import Sides, named_in
from crib.features.records.sheets.reading import OUTCOME_ROLES, Role
from crib.features.records.sheets.rows import GameRow

SCORE_ROLES = (
    *(Role.SCORE, Role.THEIR_SCORE, Role.NAMED_SCORE),
    *(Role.WINNING_SCORE, Role.LOSING_SCORE, Role.RESULT),
)
"""Those under which a score may be written."""

_NO_GAME_POINTS = {"x", "×", "/", "\\", "-", "–", "—", "−", "o", "l", "ø"}
"""The ways in which a club card writes a loss, besides 0."""
_DOUBLE_SKUNK_POINTS = SKUNK_POINTS + 1
"""At some clubs."""
_WHO_WON = "give both scores, or the margin of the win or the loss, or say who won"


class Outcome(NamedTuple):
    """From the side of the row's first person."""

    won: bool
    scores: tuple[int, int] | None = None
    skunk: int = 0
    """Only for a result with no score."""


@dataclass
class _Said:
    """What the cells of a row say, before they are put together."""

    won: bool | None = None
    won_by: str = "result"
    """What in the row says so."""
    scores: list[int | None] = field(default_factory=lambda: [None, None])
    joined: tuple[int, int] | None = None
    """Two scores in one cell, which may have the winner's first."""
    spread: int | None = None
    """Without its sign."""
    points: int | None = None
    skunk: int = 0

    def say_won(self, won: bool, by: str) -> None:
        if self.won not in (None, won):
            win, loss = (by, self.won_by) if won else (self.won_by, by)
            raise CribError(f"this is a win by its {win}, but a loss by its {loss}")
        self.won, self.won_by = won, by

    def say_score(self, side: int, score: int) -> None:
        if score < 0:
            raise CribError("a score cannot be below 0")
        if self.scores[side] not in (None, score):
            raise CribError(f"this row gives one side both {self.scores[side]} and {score}")
        self.scores[side] = score

    def say_points(self, points: int) -> None:
        if points not in (0, WIN_POINTS, SKUNK_POINTS, _DOUBLE_SKUNK_POINTS):
            raise CribError(f"game points are 2 for a win, 3 for a skunk or 0, and not {points}")
        self.points = points

    def say(self, verdict: Verdict) -> None:
        if verdict.won is not None:
            self.say_won(verdict.won, "result")
        if verdict.scores and self.joined and sorted(verdict.scores) != sorted(self.joined):
            raise CribError("this row gives two different scores")
        self.joined = verdict.scores or self.joined
        self.spread = verdict.spread or self.spread
        self.skunk = max(self.skunk, verdict.skunk)


def card_outcome(points: str, spread: str, rules: Rules) -> Outcome:
    """Return how a game ended, from one line of a club card. The spread needs no sign."""
    said = _Said()
    said.say_points(0 if points.lower() in _NO_GAME_POINTS else whole_number(points, "game points"))
    said.say_won(bool(said.points), "game points")
    margin = whole_number(spread, "spread")
    if margin < 0 or spread.startswith("+"):
        said.say_won(margin > 0, "spread")
    said.spread = abs(margin)
    return _put_together(said, rules)


def winners_outcome(rules: Rules, *, spread: int | None, losing_score: int | None) -> Outcome:
    """Return how a game ended for its winner, from the spread or from the loser's score."""
    said = _Said(won=True, spread=spread)
    if losing_score is not None:
        said.say_score(1, losing_score)
    return _put_together(said, rules)


class Outcomes:
    """Reads the outcome of each row of one sheet."""

    def __init__(self, layout: Layout) -> None:
        self._columns = {column.role: column for column in layout.columns}
        self._named = layout.having(Role.NAMED_SCORE)
        self._scores = layout.having(*SCORE_ROLES)
        self._skunks = layout.having(Role.SKUNK)
        self._is_card = layout.is_card
        self._marks = layout.having(Role.RESULT, Role.LOST)
        self._crosses = {column.at: _meaning_of_a_cross(column) for column in self._marks}
        self._unmarked = _meaning_of_no_mark(self._marks)
        spreads = [number_in(v) or 0 for c in layout.having(Role.SPREAD) for v in c.values]
        says_who_won = layout.has(*OUTCOME_ROLES)
        self._spread_is_signed = min(spreads, default=0) < 0 or not says_who_won

    def written_scores(self, row: GameRow) -> list[int]:
        """Return the scores in a row, whoever's they are."""
        scores: list[int] = []
        for column in self._scores:
            role, cell = column.role, row.written[column.at]
            if role is not Role.RESULT and (number := number_in(cell)) is not None:
                scores.append(number)
            elif verdict := verdict_in(cell):
                scores += verdict.scores or ()
        return scores

    def outcome(self, row: GameRow, sides: Sides, rules: Rules) -> Outcome:
        said = _Said()
        named_winner = self._read_winner(row, sides, said)
        self._read_marks(row, said)
        self._read_their_result(row, said)
        self._read_game_points(row, said, named_winner)
        self._read_skunk(row, sides, said)
        self._read_scores(row, sides, said)
        if said.won is None and None in said.scores and self._unmarked is not None:
            said.won = self._unmarked if said.joined or Role.SPREAD in row.cells else None
        if said.joined:
            _place_joined_scores(said, said.joined, rules, any_order=named_winner)
        self._read_spread(row, said, named_winner)
        return _put_together(said, rules)

    def _number(self, row: GameRow, role: Role) -> int | None:
        if role not in row.cells:
            return None
        return whole_number(row.cells[role], self._columns[role].label)

    def _read_winner(self, row: GameRow, sides: Sides, said: _Said) -> bool:
        """Read any winner or loser by name, and return whether there is one."""
        for role, our_win in ((Role.WINNER, 0), (Role.LOSER, 1)):
            if cell := row.cells.get(role):
                side = sides.side_of(named_in(cell))
                if side is None:
                    both = f"{sides.ours[:40]} nor {sides.theirs[:40]}"
                    raise CribError(f"the {role}, {shown(cell)}, is neither {both}")
                said.say_won(side == our_win, role)
        return said.won is not None

    def _read_marks(self, row: GameRow, said: _Said) -> None:
        for column in self._marks:
            cell = row.written[column.at]
            word = cell.lower()
            if is_blank(cell):
                continue
            if verdict := verdict_in(cell):
                said.say(verdict)
            elif word in YES or word in NO:
                said.say_won(
                    (word in YES) == (column.role is Role.RESULT), f"column {column.label}"
                )
            elif word in CROSSES and (won := self._crosses[column.at]) is not None:
                said.say_won(won, f"column {column.label}")
            else:
                cause = f"{shown(cell)} is neither a win nor a loss, under {column.label}"
                raise CribError(f"{cause}: write W or L")

    def _read_their_result(self, row: GameRow, said: _Said) -> None:
        if cell := row.cells.get(Role.THEIR_RESULT):
            verdict, label = verdict_in(cell), self._columns[Role.THEIR_RESULT].label
            if verdict is None or verdict.won is None or verdict.scores:
                raise CribError(f"write W or L under {label}, in place of {shown(cell)}")
            said.say(verdict._replace(won=not verdict.won))

    def _read_game_points(self, row: GameRow, said: _Said, named_winner: bool) -> None:
        if row.cells.get(Role.GAME_POINTS, "").lower() in _NO_GAME_POINTS:
            points: int | None = 0
        else:
            points = self._number(row, Role.GAME_POINTS)
        if points is None:
            return
        said.say_points(points)
        if self._is_card or not named_winner or not points:  # Otherwise they are the winner's.
            said.say_won(points > 0, "game points")

    def _read_skunk(self, row: GameRow, sides: Sides, said: _Said) -> None:
        for column in self._skunks:
            cell = row.written[column.at]
            word, verdict, number = cell.lower(), verdict_in(cell), number_in(cell)
            if is_blank(cell) or word in NO or word == "none":
                continue
            if verdict and verdict.skunk:
                degree = verdict.skunk
            elif number is not None and 0 <= number <= 4:
                degree = number
            elif word in YES or word in CROSSES or sides.side_of(cell) is not None:
                degree = 1
            else:
                raise CribError(f"{shown(cell)} is neither yes nor no, under {column.label}")
            if degree and "double" in column.text.lower():
                degree = 2
            said.skunk = max(said.skunk, degree)

    def _read_scores(self, row: GameRow, sides: Sides, said: _Said) -> None:
        if verdict := verdict_in(row.cells.get(Role.SCORE, "")):
            said.say(verdict)
        elif (score := self._number(row, Role.SCORE)) is not None:
            said.say_score(0, score)
        if (score := self._number(row, Role.THEIR_SCORE)) is not None:
            said.say_score(1, score)
        for column in self._named:
            if not is_blank(cell := row.written[column.at]):
                side = sides.side_of(column.person)
                if side is None:
                    raise CribError(f"{column.person} has a score here, but did not play")
                verdict = verdict_in(cell)
                if verdict and verdict.won is not None and not verdict.scores:
                    said.say_won(verdict.won == (side == 0), f"column {column.label}")
                    said.say(verdict._replace(won=None))
                else:
                    said.say_score(side, whole_number(cell, column.label))
        for role, is_winners in ((Role.WINNING_SCORE, True), (Role.LOSING_SCORE, False)):
            if (score := self._number(row, role)) is not None:
                if said.won is None:
                    raise CribError("this row does not say who won")
                said.say_score(int(said.won != is_winners), score)

    def _read_spread(self, row: GameRow, said: _Said, named_winner: bool) -> None:
        plus, minus = self._number(row, Role.PLUS), self._number(row, Role.MINUS)
        spread = self._number(row, Role.SPREAD)
        if plus and minus:
            raise CribError("a game has a plus or a minus, not both")
        if plus or minus:
            said.say_won(bool(plus and plus > 0), "spread")
            said.spread = abs(plus or minus or 0)
        elif spread:
            said.spread = abs(spread)
            has_sign = spread < 0 or row.cells[Role.SPREAD].startswith("+")
            is_settled = said.won is not None or None not in said.scores
            decides = not is_settled and (has_sign or self._spread_is_signed)
            must_agree = has_sign and self._is_card and not (named_winner and spread > 0)
            if decides or must_agree:
                said.say_won(spread > 0, "spread")


def _meaning_of_a_cross(column: LaidColumn) -> bool | None:
    """Return whether an X in a column is a win, going by its heading and its other marks."""
    words = {value.lower() for value in column.values}
    if words & (YES | WINS):
        return column.role is Role.LOST
    if column.role is Role.LOST:
        return False
    return True if column.text.lower().strip("? ") in WINS else None


def _meaning_of_no_mark(marks: list[LaidColumn]) -> bool | None:
    """Return whether a blank is a win, where the one such column marks only wins or only losses."""
    if len(marks) != 1 or not marks[0].values:
        return None
    words = {value.lower() for value in marks[0].values}
    verdicts = set(map(verdict_in, words))
    if words <= YES or words <= CROSSES:
        return marks[0].role is Role.LOST
    for won in (True, False):
        if verdicts == {Verdict(won, None, 0)}:
            return not won
    return None


def _wins(rules: Rules, mine: int, theirs: int) -> bool:
    return (mine > theirs) != rules.lowball


def _place_joined_scores(
    said: _Said, scores: tuple[int, int], rules: Rules, *, any_order: bool
) -> None:
    mine, theirs = scores
    if said.won not in (None, _wins(rules, mine, theirs)) and (any_order or mine > theirs):
        mine, theirs = theirs, mine  # "L 121-98"
    said.say_score(0, mine)
    said.say_score(1, theirs)


def _put_together(said: _Said, rules: Rules) -> Outcome:
    mine, theirs = _completed_scores(said, rules)
    if mine is None or theirs is None:
        return _without_scores(said, rules)
    leads = {abs(mine - theirs)}
    mine, theirs = pegged(mine, rules), pegged(theirs, rules)
    if mine == theirs == rules.target:
        raise CribError(f"only one side can reach {rules.target}")
    if rules.target not in (mine, theirs):
        advice = "a row needs the final scores of a whole game"
        if max(mine, theirs) == SHORT_TARGET:
            advice = 'for games to 61, add "Table: short" above them, or a column "Game to"'
        raise CribError(f"nobody has reached {rules.target} at {mine} to {theirs}: {advice}")
    won, lead = _wins(rules, mine, theirs), abs(mine - theirs)
    what = f"a {'win' if won else 'loss'} by {lead}"
    if said.won not in (None, won):
        raise CribError(f"the scores make this {what}, and the row says otherwise")
    if said.spread not in (None, lead, *leads):
        raise CribError(f"the scores make this {what}, not a spread of {said.spread}")
    _check_skunk(said, rules, rules.skunk(min(mine, theirs)), what)
    return Outcome(won, (mine, theirs))


def _completed_scores(said: _Said, rules: Rules) -> tuple[int | None, int | None]:
    """Return the scores, with any that follow from the rest: one side has reached the target."""
    scores = list(said.scores)
    if None not in scores:
        return scores[0], scores[1]
    for side, score in enumerate(scores):
        if score is not None and pegged(score, rules) == rules.target:
            said.say_won((side == 0) != rules.lowball, "score")
    if said.won is None:
        raise CribError(_WHO_WON)
    out = int(said.won == rules.lowball)
    if (score := scores[out]) is not None and score < rules.target:
        advice = '; for games to 61, add "Table: short" above them' if score == SHORT_TARGET else ""
        raise CribError(f"{score} cannot be the winning score in a game to {rules.target}{advice}")
    if said.spread and said.spread > rules.target:
        raise CribError(f"a margin of {said.spread} is more than the {rules.target} of a game")
    if scores[1 - out] is None and said.spread:
        scores[1 - out] = rules.target - said.spread
    scores[out] = rules.target
    return scores[0], scores[1]


def _without_scores(said: _Said, rules: Rules) -> Outcome:
    if said.points == WIN_POINTS and said.skunk:
        raise CribError(f"a skunk is {SKUNK_POINTS} game points, not {WIN_POINTS}")
    skunk = max(said.skunk, (said.points or 0) - WIN_POINTS)
    return Outcome(bool(said.won), None, min(skunk, 2, len(rules.skunk_lines)))


def _check_skunk(said: _Said, rules: Rules, skunk: int, what: str) -> None:
    """Refuse game points or a skunk that the scores do not bear out."""
    least = rules.target - max(rules.skunk_lines, default=0)
    advice = f" (a skunk is a win by {least} or more)" if rules.skunk_lines else ""
    due = SKUNK_POINTS if skunk else WIN_POINTS
    if said.points and said.points not in (due, _DOUBLE_SKUNK_POINTS if skunk > 1 else due):
        raise CribError(f"{what} is {due} game points, not {said.points}{advice}")
    if said.skunk and not skunk:
        raise CribError(f"{what} is no skunk{advice}")
