"""What an import would do, in words, and small enough to show however long the file is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crib.features.records.importing import ReadFile
from crib.features.records.naming import NEW_PERSON, NameBook
from crib.features.records.plan import ImportPlan, KnownGame
from crib.features.records.sheets.reading import Column, SheetAnswer, SheetQuestion
from crib.features.records.storing import ReadyGame
from crib.storage.database import Database
from crib.storage.people import Person, person_with_id
from crib.storage.stored_game import Status
from crib.table.narrator import SKUNKS
from crib.table.work import Work, paced
from crib.text.words import capital, counted, listed, long_date

FIRST_GAMES = 5
MOST_LISTED = 50
"""People, names, known rows and rows that are left out: of each."""
MOST_FAULTS = 5
_MOST_RUNS = 8
_LONGEST_EXAMPLE = 40


class PersonTotal(NamedTuple):
    """One person's part in the new games."""

    name: str
    is_new: bool
    games: int
    won: int
    lost: int
    words: str


class WrittenName(NamedTuple):
    """A name in the file."""

    name: str
    means: str
    """The id of somebody here, the name of somebody new, or "new" if it is their own."""


class KnownRow(NamedTuple):
    line: int
    words: str
    why: str
    can_add: bool
    """Whether it can be added all the same."""
    adding: bool


class ImportPreview(NamedTuple):
    """What importing a sheet or some records would do. Its lists stop short in a long file."""

    headline: str
    can_save: bool
    """Whether there is something to store, and no question or fault."""
    new: int
    updated: int
    known: int
    in_play: int
    games: list[str]
    """The first new games, and then how many more there are."""
    people: list[PersonTotal]
    names: list[WrittenName]
    known_words: str
    """How many rows are known, and on which lines. It is empty if none is."""
    known_rows: list[KnownRow]
    can_add: int
    """How many known rows could be added all the same, listed or not."""
    left_out: list[str]
    columns: list[Column]
    day_first: bool | None
    """Whether the day comes before the month, or None if no date depends on that."""
    questions: list[SheetQuestion]
    faults: list[str]
    notes: list[str]
    mismatches: list[str]
    """Where two cards disagree, in an import into a club."""


def preview_of(db: Database, read: ReadFile, most_known: int = MOST_LISTED) -> Work[ImportPreview]:
    """Return what importing a file would do, listing at most so many of the known rows."""
    plan, sheet = ImportPlan() if read.questions else read.plan, read.sheet
    columns = sheet.columns if sheet else []
    questions = [_by_number(each, columns) for each in read.questions]
    faults = first_few([f"{capital(str(fault))}." for fault in read.faults], MOST_FAULTS, "fault")
    if read.is_empty and not (questions or faults):
        faults = ["There is no game in it."]
    games = [game_sentence(ready) for ready in plan.new[:FIRST_GAMES]]
    if len(plan.new) > FIRST_GAMES:
        games.append(f"And {counted(len(plan.new) - FIRST_GAMES, 'more game')}.")
    left_out = [(row.line, row.why) for row in sheet.left_out] if sheet else []
    left_out += [(line, "a game that is still being played") for line in plan.in_play]
    notes = read.notes
    people, undated = yield from paced(_totals(db, plan.new))
    if undated:
        notes.append(f"Today’s date goes to {counted(undated, 'game')} with no date.")
    skipped = sum(1 for each in plan.known if each.twin and _is_left_out(each))
    known_words = _known_words(plan.known), _scores_words(plan.known), _cards_words(plan.known)
    return ImportPreview(
        headline=_headline(plan, has_question=bool(questions), has_fault=bool(faults)),
        can_save=bool(plan.new or plan.updated),
        new=len(plan.new),
        updated=plan.updated,
        known=skipped + len(plan.versions) - plan.later,
        in_play=len(plan.in_play),
        games=games,
        people=people,
        names=_written_names(db, read.names),
        known_words=" ".join(filter(None, known_words)),
        known_rows=[_known_row(each) for each in _worth_listing(plan.known, most_known)],
        can_add=sum(map(_can_add, plan.known)),
        left_out=first_few(
            [f"Line {n}: {why}." for n, why in sorted(left_out)], MOST_LISTED, "row"
        ),
        columns=[_shortened(column) for column in columns],
        day_first=sheet.day_first if sheet else None,
        questions=questions,
        faults=faults,
        notes=first_few(notes, MOST_LISTED, "note"),
        mismatches=[],
    )


def game_sentence(ready: ReadyGame) -> str:
    """Return a game in words, such as "On 3 July 2026, Ada beat Bob 121 to 98"."""
    game, result = ready.game, ready.result
    side = game.rules.side
    partners = [seat for at, seat in enumerate(game.seats) if side(at) == side(game.seat)]
    ours = listed(list(dict.fromkeys(s.label for s in partners if s not in game.rivals)))
    ours, theirs = ours or game.player, listed([seat.label for seat in game.rivals])
    day = f"On {long_date(game.started.astimezone())}, " if ready.is_dated else ""
    if result is None:
        ending = "but did not finish" if game.status is Status.ABANDONED else "in part of a game"
        return f"{day}{ours} played {theirs}, {ending}."
    words = f"{ours} beat {theirs}" if result.won else f"{ours} lost to {theirs}"
    if result.score is not None:
        words += f" {result.score} to {result.their_score}"
    if result.skunk:
        words += f", a {SKUNKS[result.skunk]}"
    return f"{day}{words}."


def _headline(plan: ImportPlan, *, has_question: bool, has_fault: bool) -> str:
    if has_question:
        return "Crib needs an answer before it can read this."
    if has_fault:
        return "Crib cannot add this as it stands."
    doings = []
    if plan.new:
        doings.append(f"adds {counted(len(plan.new), 'game')}")
    if updated := plan.updated:
        doings.append(f"brings {counted(updated, 'game')} up to date")
    return f"This {listed(doings)}." if doings else "There is nothing new to add."


def first_few(lines: list[str], most: int, noun: str) -> list[str]:
    """Return the first few lines, and one that counts the rest."""
    if len(lines) <= most:
        return lines
    return [*lines[:most], f"And {counted(len(lines) - most, f'more {noun}')}."]


def _shortened(column: Column) -> Column:
    examples = (each[:_LONGEST_EXAMPLE] for each in dict.fromkeys(column.examples))
    return column._replace(examples=tuple(examples))


def _by_number(question: SheetQuestion, columns: Sequence[Column]) -> SheetQuestion:
    """Name the columns of each answer by number, so that a later choice takes its place."""
    numbers = {each.heading.casefold(): str(at) for at, each in enumerate(columns, 1)}

    def renamed(answer: SheetAnswer) -> SheetAnswer:
        roles = {numbers.get(k.casefold(), k): role for k, role in answer.choices.roles.items()}
        return answer._replace(choices=answer.choices._replace(roles=roles))

    return question._replace(answers=tuple(map(renamed, question.answers)))


def _is_here(db: Database, person: Person) -> bool:
    return bool(person.uid) and person_with_id(db, person.uid) is not None


def _totals(db: Database, new: Iterable[ReadyGame]) -> Work[tuple[list[PersonTotal], int]]:
    """Return the totals of those who have the most new games, and how many games have no date."""
    games, won, lost = Counter[Person](), Counter[Person](), Counter[Person]()
    undated = 0
    for ready in new:
        yield
        undated += not ready.is_dated
        for seat, summary in ready.summaries.items():
            person = ready.game.seats[seat].person
            games[person] += 1
            if summary.result:
                (won if summary.result.won else lost)[person] += 1
    totals = []
    for person, count in games.most_common(MOST_LISTED):
        words = f"{counted(count, 'game')}: {won[person]:,} won and {lost[person]:,} lost"
        is_new = not _is_here(db, person)
        totals.append(PersonTotal(person.name, is_new, count, won[person], lost[person], words))
    return totals, undated


def _written_names(db: Database, names: NameBook) -> list[WrittenName]:
    found = []
    for name, person in list(names.meanings.values())[:MOST_LISTED]:
        if _is_here(db, person):
            found.append(WrittenName(name, person.uid))
        elif person.name.casefold() == name.casefold():
            found.append(WrittenName(name, NEW_PERSON))
        else:
            found.append(WrittenName(name, person.name))
    return found


def _is_left_out(known: KnownGame) -> bool:
    return not (known.anyway or known.updates_a_game)


def _can_add(known: KnownGame) -> bool:
    return known.may_be_another and not known.added_before


def _worth_listing(known: Sequence[KnownGame], most: int) -> list[KnownGame]:
    """Return the known rows most in doubt, in order. In a sheet that grows, those are the last."""

    def doubt(each: KnownGame) -> tuple[bool, ...]:
        is_odd = each.twin is None or each.twin.is_corrected or each.gives_score or each.gives_cards
        return is_odd, each.may_be_another

    return sorted(sorted(known, key=doubt)[-most:], key=lambda each: each.ready.line)


def _known_row(known: KnownGame) -> KnownRow:
    twin = known.twin
    if twin is None:
        why = "You deleted this game."
    elif twin.number is None:
        why = "It is in this file twice, and counts once."
    elif known.added_before:
        why = f"You have already added it again, as game {twin.number}."
    elif twin.is_corrected:
        why = f"It is here as game {twin.number}, which was corrected, and the correction stands."
    elif known.gives_score:
        why = f"It is here as game {twin.number}, which has no score and takes this one."
    elif known.gives_cards:
        why = f"It is here as game {twin.number}, which has only the result and takes these cards."
    else:
        why = f"It is here as game {twin.number}."
    words = game_sentence(known.ready)
    return KnownRow(known.ready.line, words, why, _can_add(known), known.anyway)


def _known_words(known: Sequence[KnownGame]) -> str:
    lines = [each.ready.line for each in known if _is_left_out(each)]
    if not lines:
        return ""
    if len(lines) == 1:
        return f"Crib knows the game on line {lines[0]} already, and leaves it out."
    where = listed(_runs(lines))
    return f"Crib knows {len(lines):,} games already, and leaves them out: lines {where}."


def _scores_words(known: Sequence[KnownGame]) -> str:
    lines = [each.ready.line for each in known if each.updates_a_game and each.gives_score]
    if not lines:
        return ""
    if len(lines) == 1:
        return f"Line {lines[0]} gives its score to a game that had none."
    return f"Lines {listed(_runs(lines))} give their scores to games that had none."


def _cards_words(known: Sequence[KnownGame]) -> str:
    lines = [each.ready.line for each in known if each.updates_a_game and each.gives_cards]
    if not lines:
        return ""
    if len(lines) == 1:
        return f"The game on line {lines[0]} is here as a result, which gains its cards."
    return f"The games on lines {listed(_runs(lines))} are here as results, which gain their cards."


def _runs(lines: Sequence[int]) -> list[str]:
    """Return lines that rise as runs: "2 to 40", "43"."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    words = [str(first) if first == last else f"{first} to {last}" for first, last in runs]
    return words if len(words) <= _MOST_RUNS else [*words[:_MOST_RUNS], "others"]
