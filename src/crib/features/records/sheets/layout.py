"""The role of each column of a sheet, from the user's choices, its heading and its values."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from crib.core.claims import MOST_POINTS
from crib.core.rules import STANDARD, TABLES
from crib.features.records.format.record import RecordError
from crib.features.records.sheets.cells import Kind, commonest_kind, is_blank, number_in, shown
from crib.features.records.sheets.grid import Grid
from crib.features.records.sheets.headings import Heading, read_heading
from crib.features.records.sheets.reading import RESULT_ROLES, Role, SheetChoices
from crib.text.words import listed

SHORT_TARGET = TABLES["short"].target
REPEATABLE = {Role.IGNORE, Role.NAMED_SCORE, Role.BEST_HAND, Role.SKUNK}
"""The roles that several columns may have."""

_SAMPLE = 200
_TOO_HIGH = STANDARD.target + MOST_POINTS
_SCORE_OF = {
    Role.PLAYER: Role.SCORE,
    Role.OPPONENT: Role.THEIR_SCORE,
    Role.WINNER: Role.WINNING_SCORE,
    Role.LOSER: Role.LOSING_SCORE,
}
_BY_VALUES = {
    (Role.RESULT, Kind.NAME): Role.WINNER,
    (Role.LOST, Kind.NAME): Role.LOSER,
    (Role.WINNER, Kind.WIN_OR_LOSS): Role.RESULT,
    (Role.WINNER, Kind.YES_OR_NO): Role.RESULT,
    (Role.STATUS, Kind.WIN_OR_LOSS): Role.RESULT,
    (Role.TIME, Kind.DATE): Role.DATE,
    (Role.NUMBER, Kind.DATE): Role.DATE,
}
"""What a heading means when it stands over values of another kind than usual."""


@dataclass
class LaidColumn:
    at: int
    text: str
    """Its heading as written."""
    heading: Heading
    values: list[str]
    """The first few hundred that are not blank."""
    kind: Kind
    role: Role | None
    """None while nothing is known of it."""
    chosen: bool = False
    """Whether the user gave it its role."""

    @property
    def label(self) -> str:
        """What a message calls it."""
        return shown(self.text) if self.text else f"column {self.at + 1}"

    @property
    def person(self) -> str:
        return self.heading.person or self.text

    @property
    def could_be_scores(self) -> bool:
        """Whether most of it is numbers, of which some are more than a hand can score."""
        numbers = sorted(n for n in map(number_in, self.values) if n is not None)
        if self.kind is not Kind.NUMBER or numbers[0] < 0:
            return False
        return numbers[-1] > MOST_POINTS and numbers[(len(numbers) - 1) // 2] < _TOO_HIGH


class Layout:
    """The columns of a sheet, each with the role that can be given it without asking."""

    def __init__(self, grid: Grid, choices: SheetChoices, player: str) -> None:
        self.grid, self.player = grid, player
        self.columns = [_laid(grid, at) for at in range(len(grid.headings))]
        self._take_choices(choices)
        for column in self._open():
            column.role = self._role_by_values(column)
        self._give_scores_to_their_neighbours()
        self._drop_spare_columns()
        self._find_named_scores()
        self._find_named_results()
        self._settle_the_column_of_names()

    def having(self, *roles: Role | None) -> list[LaidColumn]:
        return [column for column in self.columns if column.role in roles]

    def has(self, *roles: Role) -> bool:
        """Return whether any column has one of the roles."""
        return bool(self.having(*roles))

    @property
    def has_both_scores(self) -> bool:
        """Whether each side has a column of scores, which then says who won."""
        return len(self.having(Role.SCORE, Role.THEIR_SCORE, Role.NAMED_SCORE)) >= 2

    @property
    def names_both_sides(self) -> bool:
        """Whether the columns say who each game was against."""
        if self.has(Role.OPPONENT) or (self.has(Role.WINNER) and self.has(Role.LOSER)):
            return True
        return len(self.having(Role.NAMED_SCORE, Role.SCORE)) > 1

    @property
    def is_card(self) -> bool:
        """Whether each row is told from one person's side, rather than being about two alike."""
        if any(column.heading.numbered for column in self.having(Role.PLAYER, Role.OPPONENT)):
            return False
        if self.has(Role.OPPONENT):
            return True
        return not self.has(Role.WINNER, Role.LOSER, Role.NAMED_SCORE)

    def is_the_player(self, name: str) -> bool:
        return name.casefold() == self.player.casefold()

    def _open(self) -> list[LaidColumn]:
        return [column for column in self.columns if not column.chosen]

    def _take_choices(self, choices: SheetChoices) -> None:
        for key, role in choices.roles.items():
            wanted = " ".join(key.split()).casefold()
            found = [c for c in self.columns if wanted in (c.text.casefold(), str(c.at + 1))]
            if not found:
                headings = listed([c.text[:40] for c in self.columns if c.text])
                cause = f"this sheet has no column {shown(key)}; its columns are {headings}"
                raise RecordError(self.grid.line, cause)
            for column in found:
                column.role, column.chosen = role, True

    def _role_by_values(self, column: LaidColumn) -> Role | None:
        role, kind = column.role, column.kind
        if role is None and kind is Kind.EMPTY and not column.heading.person:
            return Role.IGNORE
        if role is None or kind is Kind.EMPTY:
            return role
        if (role, kind) in _BY_VALUES:
            return _BY_VALUES[role, kind]
        if role in _SCORE_OF and column.could_be_scores:
            return self._score_under_a_name(role)
        if role is Role.PLAYER and column.heading.own and kind is not Kind.NAME:
            return Role.SCORE if kind is Kind.NUMBER else Role.RESULT
        if role is Role.GAME_POINTS and kind is Kind.TWO_SCORES:
            return Role.SCORE
        if role is Role.GAME_POINTS and column.could_be_scores:
            return Role.SCORE if self.has(Role.THEIR_SCORE) else role
        if role is Role.PLUS and kind is Kind.NAME and column.text.lower().endswith("by"):
            return Role.WINNER
        if role is Role.PLUS and self.has(Role.WINNER) and not self.has(Role.MINUS):
            return Role.SPREAD
        if role is Role.NUMBER and kind is not Kind.NUMBER and column.values[0][0] != "#":
            return None
        return Role.IGNORE if _is_something_else(column) else role

    def _score_under_a_name(self, role: Role) -> Role:
        """Return the role of "Me" or "Opponent" over numbers, which may be a member's number."""
        others = [c for c in self.columns if c.could_be_scores or c.role is Role.SCORE]
        return _SCORE_OF[role] if len(others) > 1 else role

    def _give_scores_to_their_neighbours(self) -> None:
        """Read "Winner, Score, Loser, Score", in which each score follows its person."""
        scores = [c for c in self._open() if c.role is Role.SCORE and c.at]
        owners = [self.columns[column.at - 1].role for column in scores]
        if len(scores) == 2 and scores[0].text == scores[1].text:
            roles = [_SCORE_OF[owner] for owner in owners if owner and owner in _SCORE_OF]
            if len(roles) == 2:
                scores[0].role, scores[1].role = roles

    def _drop_spare_columns(self) -> None:
        """Where two columns have one role, leave out any that is plainly the lesser."""
        for role in set(Role) - REPEATABLE:
            rivals = self.having(role)
            best = max(map(_claim, rivals), default=None)
            for column in rivals:
                if _claim(column) != best or (role is Role.NUMBER and column is not rivals[0]):
                    column.role = Role.IGNORE

    def _find_named_scores(self) -> None:
        """Find the columns headed by people's names, by the rule that one score wins a game."""
        sided = self.having(Role.SCORE, Role.THEIR_SCORE)
        if len(sided) == 2 or self.has(Role.WINNING_SCORE, Role.LOSING_SCORE):
            for column in self._open():
                if column.role is Role.NAMED_SCORE:
                    column.role = None
            return
        named = self.having(Role.NAMED_SCORE)
        is_bare = any(self.is_the_player(column.person) for column in self.having(None))
        if not is_bare and self._games_ended(named + sided):
            return
        # Beside "Opponent" or "My score", though not beside "Me", a bare word is seldom a name.
        if self.has(Role.OPPONENT) or any(c.heading.role is not Role.PLAYER for c in sided):
            bare = [c for c in self.having(None) if self.is_the_player(c.person)]
        else:
            bare = [c for c in self.having(None) if c.heading.person]
        bare = [c for c in bare if c.kind is Kind.NUMBER]
        settled = sided + [column for column in named if column.chosen]
        candidates = bare + [column for column in named if not column.chosen]
        if found := self.scores_among(candidates, settled):
            for column in candidates:
                column.role = Role.NAMED_SCORE if column in found else None

    def _find_named_results(self) -> None:
        """Read "Ada, Bob" over W and L, where one of the two is the player."""
        pair = [c for c in self.having(None) if c.heading.person and c.kind is Kind.WIN_OR_LOSS]
        is_ours = len(pair) == 2 and any(self.is_the_player(column.person) for column in pair)
        if is_ours and not self.has(Role.OPPONENT, *RESULT_ROLES):
            for column in pair:
                column.role = Role.NAMED_SCORE

    def scores_among(
        self, columns: Sequence[LaidColumn], settled: Sequence[LaidColumn] = ()
    ) -> list[LaidColumn]:
        """Return those of the columns that hold the scores, beside any that are known to."""
        high = [column for column in columns if column.could_be_scores]
        if high and self._games_ended([*settled, *high]):
            return high
        few = combinations(high[:8], max(2 - len(settled), 0))
        fits = [(self._games_ended([*settled, *group]), group) for group in few]
        most = max((ended for ended, _ in fits), default=0)
        best = [group for ended, group in fits if ended == most > 0]
        return list(best[0]) if len(best) == 1 else []

    def _games_ended(self, columns: Sequence[LaidColumn]) -> int:
        """Return how many rows have here two scores, one of them a winner's: 0 unless most do."""
        rows = [
            sorted(n for c in columns if (n := number_in(row.cells[c.at])) is not None)
            for row in self.grid.rows[:_SAMPLE]
        ]
        if len(columns) == 2:  # The loser's score may be blank.
            rows = [[0, *scores] if scores == [STANDARD.target] else scores for scores in rows]
        rows = [scores for scores in rows if len(scores) > 1 and scores[-1] < _TOO_HIGH]
        ended = sum(
            len(scores) == 2
            and (scores[0] < STANDARD.target <= scores[1] or scores[0] < SHORT_TARGET == scores[1])
            for scores in rows
        )
        return ended if 2 * ended >= len(rows) else 0

    def _settle_the_column_of_names(self) -> None:
        """Take "Name" for the player if there is an opponent, or if it is only ever the player."""
        for column in self.having(None):
            if column.heading.anyone and column.kind is Kind.NAME and not self.has(Role.PLAYER):
                only_the_player = all(map(self.is_the_player, column.values))
                beside_one = self.has(Role.OPPONENT) and "with" not in column.text.lower()
                if only_the_player or beside_one:
                    column.role = Role.PLAYER


def _laid(grid: Grid, at: int) -> LaidColumn:
    heading = read_heading(grid.headings[at])
    filled = (row.cells[at] for row in grid.rows if not is_blank(row.cells[at]))
    values = list(islice(filled, _SAMPLE))
    return LaidColumn(at, grid.headings[at], heading, values, commonest_kind(values), heading.role)


def _is_something_else(column: LaidColumn) -> bool:
    """Return whether a heading has its other everyday sense, as "Table" has over 1, 2 and 3."""
    values = [value.lower() for value in column.values]
    match column.role:
        case Role.TABLE:
            targets = STANDARD.target, SHORT_TARGET
            return column.kind is Kind.NUMBER and not any(number_in(v) in targets for v in values)
        case Role.TIME:
            return not any(":" in value or value.endswith(("am", "pm", ".m.")) for value in values)
        case Role.DATE:
            days = "mon", "tue", "wed", "thu", "fri", "sat", "sun"
            return all(value.isalpha() and value.startswith(days) for value in values)
    return False


def _claim(column: LaidColumn) -> tuple[bool, ...]:
    """Return how good a claim a column has to its role, to compare with another's."""
    if column.role is Role.DATE:
        return column.chosen, column.kind is Kind.DATE, not column.heading.stamp
    if column.role is Role.OPPONENT:
        return column.chosen, column.kind is Kind.NAME
    return column.chosen, column.kind is not Kind.EMPTY
