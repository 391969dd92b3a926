"""What must be asked about a sheet's columns, because two readings of them fit."""

import re
import shlex
from collections.abc import Collection, Iterator, Mapping

from crib.features.records.format.record import RecordError
from crib.features.records.sheets.cells import ME, Kind, number_in, shown
from crib.features.records.sheets.layout import REPEATABLE, LaidColumn, Layout
from crib.features.records.sheets.reading import (
    OUTCOME_ROLES,
    RESULT_ROLES,
    ROLE_WORDS,
    Role,
    SheetAnswer,
    SheetChoices,
    SheetQuestion,
)
from crib.text.words import capital, listed

_PEOPLE = (Role.OPPONENT, Role.PLAYER, Role.WINNER, Role.LOSER, Role.PARTNER, Role.THEIR_PARTNER)
_SPREADS = (Role.SPREAD, Role.PLUS, Role.MINUS)
_ROLES_FOR = {
    Kind.NUMBER: (
        *(Role.SCORE, Role.THEIR_SCORE, Role.LOSING_SCORE, Role.SPREAD, Role.PLUS, Role.MINUS),
        *(Role.GAME_POINTS, Role.RESULT, Role.TABLE),
    ),
    Kind.TWO_SCORES: (Role.SCORE, Role.RESULT),
    Kind.WIN_OR_LOSS: (Role.RESULT, Role.THEIR_RESULT),
    Kind.YES_OR_NO: (Role.RESULT, Role.LOST, Role.SKUNK, Role.FIRST_DEALER),
    Kind.DATE: (Role.DATE,),
    Kind.NAME: (*_PEOPLE, Role.FIRST_DEALER),
}
"""What a column of each kind could be."""
_OF_AN_OUTCOME = re.compile(r"\b(?:won|wins?|winner|lost|loss|beat|beaten|skunked)\b", re.I)
_TOO_MANY_TO_WIN = 5
"""A player wins so many out of so many only one time in 32."""
_SHAPE = (
    "Crib needs one row for each game, with its final scores or its winner, under a heading such"
    ' as "Date,Opponent,My score,Their score" or "Date,Winner,Loser"'
)


def questions_about(layout: Layout, players: Collection[str]) -> list[SheetQuestion]:
    """Return the questions to ask first. An answer may settle others, so not all come at once."""
    for found in (
        _whose_scores(layout, players),
        _two_of_a_role(layout),
        _doubtful_columns(layout),
        _who_won(layout),
        _whose_results(layout),
    ):
        if questions := list(found):
            return questions
    return []


def questions_about_wins(layout: Layout, wins: int) -> list[SheetQuestion]:
    """Return what to ask of a sheet whose rows all read as wins, since some may be losses."""
    if layout.has_both_scores or layout.has(*OUTCOME_ROLES, Role.PLUS) or wins < 2:
        return []
    for column in layout.having(None, Role.IGNORE):
        remark = next(filter(_OF_AN_OUTCOME.search, column.values), None)
        if remark and not column.chosen:
            doubt = f"Every row reads as a win, but under {column.label} it says {shown(remark)}."
            return [_were_all_won(layout, doubt, {column.at: Role.IGNORE})]
    results = {column.at: column.role for column in layout.having(*RESULT_ROLES) if column.role}
    is_answered = any(column.chosen for column in layout.having(*RESULT_ROLES))
    if wins < _TOO_MANY_TO_WIN or is_answered:
        return []
    doubt = f"No column says who won, and all {wins:,} rows read as wins."
    return [_were_all_won(layout, doubt, results)]


def _were_all_won(layout: Layout, doubt: str, roles: Mapping[int, Role]) -> SheetQuestion:
    words = f"{doubt} If any game was a loss, add a column called Result, with W or L."
    answer = _answer(layout, "Yes, they were all won", roles)
    return SheetQuestion(f"{words} Were they all won?", (answer,))


def is_it_the_same_sheet(lookalikes: int) -> SheetQuestion:
    """Ask about a sheet with no dates, so many of whose rows look like games here."""
    words = (
        f"{lookalikes:,} of these games look like games that are here already, and with no dates"
        " Crib cannot be sure. Are they the same games?"
    )
    same = "Yes, so add only the others"
    new = "No, they are new games"
    answers = (
        SheetAnswer(same, SheetChoices(same_sheet=True), "--sheet same"),
        SheetAnswer(new, SheetChoices(same_sheet=False), "--sheet new"),
    )
    return SheetQuestion(words, answers)


def require_games(layout: Layout) -> None:
    """Refuse a sheet whose columns cannot say how each game ended."""
    named = layout.having(Role.NAMED_SCORE)
    is_tally = len(named) > 1 and not any(
        c.could_be_scores or c.kind is Kind.WIN_OR_LOSS for c in named
    )
    if is_tally or not layout.has(*RESULT_ROLES):
        cause = "no column says how each game ended"
        if high := [column.label for column in layout.having(None) if column.could_be_scores]:
            cause += f". Under {listed(high)}, most rows do not have just one score of 121"
        raise RecordError(layout.grid.line, f"{cause}. {_SHAPE}")
    for role in set(Role) - REPEATABLE:
        if len(twins := layout.having(role)) > 1:
            labels = listed([column.label for column in twins])
            raise RecordError(layout.grid.line, f"only one of {labels} can be the {role}")


def _answer(layout: Layout, words: str, roles: Mapping[int, Role]) -> SheetAnswer:
    """Return the answer that gives roles to the columns in these places."""
    headings = [column.text.casefold() for column in layout.columns]
    keyed = {}
    for at, role in roles.items():
        text = layout.columns[at].text
        is_plain = text[:1].isalpha() and text.isprintable() and not set(text) & set("='\"")
        keyed[text if is_plain and headings.count(text.casefold()) == 1 else str(at + 1)] = role
    options = (f"--column {shlex.quote(f'{key}={role}')}" for key, role in keyed.items())
    return SheetAnswer(words, SheetChoices(keyed), " ".join(options))


def _whose_scores(layout: Layout, players: Collection[str]) -> Iterator[SheetQuestion]:
    """Ask about two columns of scores whose headings do not say whose they are."""
    pair = _scores_of_nobody(layout, players)
    if len(pair) == 2 and not any(column.chosen for column in pair):
        words = f"{capital(pair[0].label)} and {pair[1].label} hold scores. Whose are they?"
        yield SheetQuestion(words, _ways_to_read_scores(layout, *pair))


def _who_won(layout: Layout) -> Iterator[SheetQuestion]:
    """Ask about a winner's and a loser's score, in a sheet that does not say who won."""
    pair = layout.having(Role.WINNING_SCORE) + layout.having(Role.LOSING_SCORE)
    if len(pair) == 2 and not layout.has(*OUTCOME_ROLES):
        words = (
            "No column says who won each game. Add one, such as Result with W or L, unless the"
            " same side won them all. If it did, whose are the scores?"
        )
        yield SheetQuestion(words, _ways_to_read_scores(layout, *pair))


def _ways_to_read_scores(
    layout: Layout, first: LaidColumn, second: LaidColumn
) -> tuple[SheetAnswer, ...]:
    answers = []
    if first.heading.person and second.heading.person and not layout.has(Role.OPPONENT):
        words = f"{first.person} and {second.person} are the two people who played"
        roles = {first.at: Role.NAMED_SCORE, second.at: Role.NAMED_SCORE}
        answers.append(_answer(layout, words, roles))
    whose = "the player's" if layout.has(Role.PLAYER) else "mine"
    for mine, theirs in ((first, second), (second, first)):
        is_named = theirs.role is Role.NAMED_SCORE
        roles = {mine.at: Role.SCORE, theirs.at: Role.NAMED_SCORE if is_named else Role.THEIR_SCORE}
        answers.append(_answer(layout, f"{capital(mine.label)} is {whose}", roles))
    if layout.has(*OUTCOME_ROLES):
        for high, low in ((first, second), (second, first)):
            roles = {high.at: Role.WINNING_SCORE, low.at: Role.LOSING_SCORE}
            answers.append(_answer(layout, f"{capital(high.label)} is the winner's", roles))
    return tuple(answers)


def _scores_of_nobody(layout: Layout, players: Collection[str]) -> list[LaidColumn]:
    sided = layout.having(Role.SCORE, Role.THEIR_SCORE)
    if any(column.heading.numbered for column in sided) and not layout.has(Role.PLAYER):
        return sided
    if named := layout.having(Role.NAMED_SCORE):
        # A bare heading is known to be a name only if somebody in the sheet is known.
        known = {name.casefold() for name in (layout.player, *players)}
        for column in layout.having(*_PEOPLE, Role.FIRST_DEALER):
            known.update(value.casefold() for value in column.values)
        sure = any(c.heading.role or c.person.casefold() in known for c in named)
        return [] if sure else named
    if sided or layout.has(Role.WINNING_SCORE, Role.LOSING_SCORE):
        return []
    return layout.scores_among([c for c in layout.having(None) if c.kind is Kind.NUMBER])


def _two_of_a_role(layout: Layout) -> Iterator[SheetQuestion]:
    for role in Role:
        twins = [column for column in layout.having(role) if not column.chosen]
        if role in REPEATABLE or len(twins) < 2:
            continue
        answers = tuple(
            _answer(layout, f"Column {column.at + 1}, {column.label}", {column.at: role})
            for column in twins
        )
        labels = listed([column.label for column in twins])
        words = f"{capital(labels)} seem to hold the same thing: {ROLE_WORDS[role].lower()}."
        yield SheetQuestion(f"{words} Which is right?", answers)


def _doubtful_columns(layout: Layout) -> Iterator[SheetQuestion]:
    """Ask what each column holds that does not fit its heading, or that it is unsafe to ignore."""
    if _is_no_list_of_games(layout):
        return
    for column in layout.columns:
        if column.chosen or column.kind is Kind.EMPTY:
            continue
        if _is_misfit(column, layout) or _could_matter(column, layout):
            roles = [
                role
                for role in _ROLES_FOR.get(column.kind, ())
                if role is column.role or role is Role.RESULT or not layout.has(role)
            ]
            if column.kind is Kind.NUMBER:
                roles = _roles_for_numbers(column, roles)
            elif column.kind is Kind.NAME and column.heading.anyone:
                roles = _roles_for_anyone(layout, roles)
            answers = (
                _answer(layout, ROLE_WORDS[role], {column.at: role})
                for role in (*roles, Role.IGNORE)
            )
            such_as = listed([shown(value) for value in list(dict.fromkeys(column.values))[:2]])
            words = f"What does {column.label} hold? It has values such as {such_as}."
            yield SheetQuestion(words, tuple(answers))


def _roles_for_numbers(column: LaidColumn, roles: list[Role]) -> list[Role]:
    """Return those of the roles that the size of a column's numbers allows."""
    numbers = {number_in(value) or 0 for value in column.values}
    fits = {
        Role.RESULT: numbers <= {0, 1},
        Role.GAME_POINTS: numbers <= {0, 2, 3, 4},
        Role.TABLE: numbers <= {61, 121},
    }
    roles = [role for role in roles if fits.get(role, True)]
    if column.role and column.role in _PEOPLE:  # A club may know its members by number.
        roles.append(column.role)
    elif column.heading.person and column.could_be_scores:
        roles.append(Role.NAMED_SCORE)
    if numbers <= {0, 1, 2}:
        roles.append(Role.SKUNK)
    return roles


def _roles_for_anyone(layout: Layout, roles: list[Role]) -> list[Role]:
    """Return those of the roles that a heading such as "Name" or "With" could mean."""
    likely = {Role.OPPONENT, Role.PLAYER}
    if layout.names_both_sides:
        likely.add(Role.PARTNER)
    if not layout.has(*OUTCOME_ROLES):
        likely.add(Role.WINNER)
    return [role for role in roles if role in likely]


def _is_no_list_of_games(layout: Layout) -> bool:
    """Return whether a sheet has only a column for each person, of deals or of ones."""
    if layout.has(*RESULT_ROLES):
        return False
    marks = Kind.NUMBER, Kind.YES_OR_NO, Kind.EMPTY
    people = [c for c in layout.having(None) if c.heading.person and c.kind in marks]
    is_all = len(people) == len(layout.having(None))
    has_the_player = any(layout.is_the_player(column.person) for column in people)
    return len(people) > 1 and (is_all or has_the_player) and not layout.has(Role.OPPONENT)


def _is_misfit(column: LaidColumn, layout: Layout) -> bool:
    """Return whether a column's values are not what its heading promised."""
    if not (layout.names_both_sides or layout.has(Role.WINNER)):
        # To some, a partner or a player is whoever sits across the board.
        is_another = not any(layout.is_the_player(v) or v.lower() in ME for v in column.values)
        if column.role in (Role.PARTNER, Role.PLAYER) and is_another:
            return True
    if (column.role, column.kind) in ((Role.DATE, Kind.NAME), (Role.STATUS, Kind.YES_OR_NO)):
        return not any(map(str.isdigit, column.values[0]))
    if column.role in _PEOPLE:
        is_initial = max(map(len, column.values)) == 1 and column.kind is not Kind.NUMBER
        is_plain = column.kind in (Kind.NAME, Kind.OTHER) or layout.has(Role.COMPUTER)
        return not is_plain and (column.kind is Kind.WIN_OR_LOSS or not is_initial)
    if column.role in (Role.RESULT, Role.LOST) and column.kind is Kind.NUMBER:
        return not {number_in(value) for value in column.values} & {0, 1}
    if column.role is Role.GAME_POINTS and column.kind is Kind.NUMBER:
        return not {number_in(value) for value in column.values} & {0, 2, 3, 4, None}
    return False


def _could_matter(column: LaidColumn, layout: Layout) -> bool:
    """Return whether a column that would be left out looks as if it could change a result."""
    if column.role not in (None, Role.IGNORE):
        return False
    usual = column.heading.role
    if usual is not Role.IGNORE and any(other.chosen for other in layout.having(usual)):
        return False  # The user has put another in its place.
    is_unknown = column.role is None
    has_scores = layout.has_both_scores or layout.has(Role.LOSING_SCORE)
    has_scores |= any(c.kind is Kind.TWO_SCORES for c in layout.having(Role.SCORE, Role.RESULT))
    match column.kind:
        case Kind.WIN_OR_LOSS:
            return True
        case Kind.DATE:
            return not layout.has(Role.DATE)
        case Kind.TWO_SCORES:
            return is_unknown and not has_scores
        case Kind.YES_OR_NO:
            says_skunk = any("skunk" in value.lower() for value in column.values)
            if says_skunk and not (has_scores or layout.has(*_SPREADS, Role.SKUNK)):
                return True
            return is_unknown and not layout.has_both_scores
        case Kind.NUMBER if layout.has(Role.NAMED_SCORE) and column.heading.person:
            people = {named.person.casefold() for named in layout.having(Role.NAMED_SCORE)}
            is_a_third = column.person.casefold() not in people and column.could_be_scores
            return is_unknown and is_a_third
        case Kind.NUMBER:
            is_signed = layout.has(*OUTCOME_ROLES) or layout.has(Role.MINUS)
            return is_unknown and not (has_scores or (layout.has(*_SPREADS) and is_signed))
        case Kind.NAME:
            return _names_could_matter(column, layout)
    return False


def _names_could_matter(column: LaidColumn, layout: Layout) -> bool:
    if column.role is None and (column.heading.anyone or not layout.names_both_sides):
        return True
    if layout.has(Role.NAMED_SCORE) and layout.has_both_scores:
        return False
    people = {layout.player.casefold(), *ME}
    for other in layout.having(*_PEOPLE):
        people.update(value.casefold() for value in other.values)
    theirs = sum(value.casefold() in people for value in column.values)
    # A remark may be somebody's name now and then, and initials may sign a card.
    return theirs > 0 if column.role is None else theirs == len(column.values) > 1


def _whose_results(layout: Layout) -> Iterator[SheetQuestion]:
    """Ask about a column that is one person's, in a sheet that is not told from one side."""
    if layout.is_card:
        return
    first = next(iter(layout.having(Role.PLAYER)), None)
    whose = f"The person's under {first.label}" if first else "Mine"
    seconds = [name for column in layout.having(Role.OPPONENT) for name in column.values]
    changes_sides = first is not None and any(map(layout.is_the_player, seconds))
    for column in layout.columns:
        if column.chosen or column.role is None or column.kind is Kind.EMPTY:
            continue
        answers = [_answer(layout, whose, {column.at: column.role})]
        if column.role is Role.BEST_HAND and column.heading.anyone and column.kind is Kind.NUMBER:
            answers.append(_answer(layout, ROLE_WORDS[Role.IGNORE], {column.at: Role.IGNORE}))
            yield SheetQuestion(f"Whose hand is under {column.label}?", tuple(answers))
        elif changes_sides and _is_from_one_side(column, layout):
            words = (
                f"Whose result is under {column.label}? If it is always {layout.player}'s, give"
                " the sheet a column called Winner or Opponent in place of the two names."
            )
            yield SheetQuestion(words, tuple(answers))


def _is_from_one_side(column: LaidColumn, layout: Layout) -> bool:
    if column.heading.own:
        return column.role is Role.SCORE
    if layout.has_both_scores or layout.has(Role.WINNER, Role.LOSER):
        return False
    if column.role is Role.RESULT:
        return column.kind is not Kind.TWO_SCORES
    return column.role in (Role.THEIR_RESULT, Role.LOST, Role.GAME_POINTS, Role.SPREAD)
