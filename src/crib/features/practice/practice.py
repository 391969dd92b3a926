"""Practice: a player's own mistakes, then others like them until they are learned.

A puzzle's ID is all that it takes to find it again, so a front end need keep nothing else.
"""

import re
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Any, NamedTuple

from crib.core.cards import Cards, require_distinct
from crib.core.errors import CribError, IllegalActionError
from crib.features.advice.expecting import expected_in
from crib.features.advice.ranking import reason_asked_for
from crib.features.advice.reasons import why_best, why_not_each
from crib.features.advice.why_not import WhyNot
from crib.features.habits.catalogue import HABITS, Habit
from crib.features.practice import daily, words
from crib.features.practice.choosing import NewPuzzles
from crib.features.practice.drill_record import drill_record
from crib.features.practice.puzzles import (
    DRILL,
    STANDS_FOR,
    ChoicePuzzle,
    CountPuzzle,
    Puzzle,
    PuzzleKind,
    drill_puzzle,
    scheduled_as,
)
from crib.features.practice.schedule import (
    AT_FIRST_SIGHT,
    FROM_A_GAME,
    Progress,
    Repetition,
    save_repetition,
    schedule,
)
from crib.features.review.analysis import Error, mistakes
from crib.features.review.finding import analyse, games_to_regrade
from crib.notation.actions import read_codes
from crib.notation.cards import codes, pick_cards
from crib.notation.position import looks_like_id, position_id, view_from_id
from crib.storage.careers import count_mistakes
from crib.storage.database import DamagedFileError, StorageError
from crib.storage.moves import load_moves
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.table.work import finish
from crib.text.words import in_order

GAPS = (10 * 60, words.DAY, 4 * words.DAY)
"""Seconds until a puzzle comes back, by right answers in a row. One more, and it is learned."""

GRACE = 60 * 60
"""Seconds after midnight in which yesterday's puzzle may still be answered."""

Solution = Cards | int


class PuzzleError(CribError, ValueError):
    """An unknown puzzle, or an answer of the wrong sort."""


class PuzzleGoneError(PuzzleError):
    """A puzzle from a game that has since been deleted, or analysed afresh."""


class Marked(NamedTuple):
    right: bool
    best: Solution
    lines: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return {"right": self.right, "best": _as_json(self.best), "lines": self.lines}


class Practice:
    def __init__(self, session: Session, clock: Callable[[], float] = time.time) -> None:
        self._session, self._clock = session, clock
        self._db, self._person = session.db, session.person

    def puzzles(
        self,
        kind: PuzzleKind | None = None,
        seed: int | None = None,
        *,
        daily: bool = False,
        skip: Collection[str] = (),
    ) -> Iterator[Puzzle]:
        """Yield whatever is due, or else fresh puzzles, without end.

        With `daily`, the day's comes first. Nothing is set for a due puzzle whose ID is in `skip`.
        """
        if daily:
            yield self.daily()
        if kind is not PuzzleKind.COUNT:
            finish(analyse(self._session, games_to_regrade(self._session)))
        new, unanswered = NewPuzzles(self._session, seed), set(map(scheduled_as, skip))
        kinds = [kind] if kind else new.mixture()
        while True:
            if puzzle := next(self._due(kind, unanswered, new), None):
                name = scheduled_as(puzzle.id)
                before = schedule(self._db, self._person).get(name)
                yield puzzle
                if schedule(self._db, self._person).get(name) == before:
                    unanswered.add(name)
            else:
                kinds.append(kinds.pop(0))
                yield new.of_kind(kinds[0])

    def drill(self, habit: Habit, seed: int | None = None) -> Iterator[Puzzle]:
        """Yield positions on one habit without end, none of which the player has had before."""
        new, seen = NewPuzzles(self._session, seed), set(schedule(self._db, self._person))
        while True:
            puzzle = new.on_habit(habit, seen)
            seen.add(puzzle.id)
            yield puzzle

    def solved_today(self) -> bool | None:
        """Return whether today's puzzle was solved, or None if it has not been tried."""
        return daily.results(self._db, self._person).get(self._today)

    def daily_answer(self) -> Marked | None:
        """Return how today's puzzle went, with its answer, if it has been tried."""
        if (solved := self.solved_today()) is None:
            return None
        puzzle = self.daily()
        appraisal = puzzle.appraisal()
        best = appraisal.options[0].cards
        lines = (
            f"You have {'solved' if solved else 'tried'} today's puzzle.",
            f"It is best to {puzzle.kind} {in_order(best)}. {why_best(appraisal)}",
            words.streak_line(self.progress().daily_streak, counted_now=True),
        )
        return Marked(solved, best, lines)

    def daily(self) -> ChoicePuzzle:
        return daily.daily_puzzle(self._today)

    def find(self, name: str) -> Puzzle:
        """Return the puzzle with an ID. Any position's ID will do."""
        due, plus, own = name.strip().upper().partition(STANDS_FOR)
        if not plus:
            return self._find(due)
        if own.startswith((FROM_A_GAME, daily.DAILY)):
            raise PuzzleError("that is not a puzzle's ID")
        return replace(self._find(own), stands_for=self._find(due).id)

    def _find(self, name: str) -> Puzzle:
        if found := re.fullmatch(rf"{DRILL}(\w+)-(.+)", name):
            habit, view = HABITS.get(found[1].lower()), view_from_id(found[2])
            if habit is None or not habit.can_arise(view):
                raise PuzzleError("that is not a puzzle's ID")
            return drill_puzzle(habit, view)
        if found := re.fullmatch(r"(HAND|CRIB)-(\w{10})", name):
            *hand, starter = cards = read_codes(found[2])
            require_distinct(cards)
            return CountPuzzle(tuple(sorted(hand)), starter, found[1] == "CRIB")
        if name.startswith(daily.DAILY):
            return daily.daily_puzzle(self._day_named(name.removeprefix(daily.DAILY)))
        # Only the player's own mistakes, so that no ID can show the cards of a game in play.
        if mistake := self._mistakes([name]).get(name):
            return self._from_game(mistake)
        if name.startswith(FROM_A_GAME):
            raise PuzzleGoneError("that puzzle's game has been deleted, or analysed afresh")
        if looks_like_id(name):
            view = view_from_id(name)
            return ChoicePuzzle(position_id(view), view)
        raise PuzzleError("that is not a puzzle's ID")

    def title(self, puzzle: Puzzle) -> str:
        known = schedule(self._db, self._person).get(puzzle.id)
        return words.title(puzzle, again=bool(known and known.was_missed))

    def drilled(self, puzzle: Puzzle) -> Habit | None:
        """Return the habit whose drill a puzzle is part of."""
        return puzzle.habit if isinstance(puzzle, ChoicePuzzle) and not puzzle.stands_for else None

    def progress_line(self, puzzle: Puzzle | None = None) -> str:
        """Say how practice is going or, for a puzzle in a drill, how it was before and is now."""
        if puzzle and (habit := self.drilled(puzzle)):
            return drill_record(self._db, self._person, habit).line
        return words.progress_line(self.progress())

    def progress(self) -> Progress:
        known, now = schedule(self._db, self._person), self._clock()
        made = self._mistakes(known)
        untried = count_mistakes(self._db, scope_of(self._db, self._person)) - len(made)
        # A mistake goes with its game, or when the game is analysed afresh.
        missed = [
            each
            for name, each in known.items()
            if each.was_missed and (name in made or not name.startswith(FROM_A_GAME))
        ]
        days = daily.results(self._db, self._person)
        return Progress(
            solved=sum(each.streak > 0 for each in known.values()),
            due=untried + sum(each.due is not None and each.due <= now for each in missed),
            mistakes=untried + len(missed),
            mastered=sum(each.due is None for each in missed),
            daily_streak=daily.streak(days, self._today),
            daily_done=self._today in days,
        )

    def hint(self, puzzle: Puzzle) -> tuple[Solution, list[str]]:
        """Return the best answer, and the lines that give it."""
        if isinstance(puzzle, CountPuzzle):
            return puzzle.points, [f"Hint: it is {puzzle.points}."]
        appraisal = puzzle.appraisal()
        cards, reason = appraisal.options[0].cards, why_best(appraisal)
        self._note_help(puzzle)
        return cards, [f"Hint: {puzzle.kind} {in_order(cards)}.", reason]

    def other_answers(self, puzzle: Puzzle) -> list[WhyNot]:
        """Say why not each answer but the best. Before an answer, that is a hint."""
        choice = _with_choices(puzzle)
        found = why_not_each(choice.appraisal())
        self._note_help(choice)
        return found

    def why_not(self, puzzle: Puzzle, typed: str) -> str:
        """Say why the best answer beats the one typed. Before an answer, that is a hint."""
        choice = _with_choices(puzzle)
        reason = reason_asked_for(choice.appraisal(), typed)
        self._note_help(choice)
        return reason.words

    def _note_help(self, puzzle: ChoicePuzzle) -> None:
        with suppress(StorageError):  # Or starting afresh would make it an unaided try.
            self._note_the_day(puzzle, solved=False)

    def answer(self, puzzle: Puzzle, answer: Solution, *, helped: bool = False) -> Marked:
        """Mark an answer and save when the puzzle comes back. One given with help earns nothing."""
        best: Solution
        if isinstance(puzzle, CountPuzzle) and isinstance(answer, int):
            best, right = puzzle.points, answer == puzzle.points
            lines = words.count_lines(puzzle, answer)
        elif isinstance(puzzle, ChoicePuzzle) and not isinstance(answer, int):
            _require_legal(puzzle, answer)
            appraisal = puzzle.appraisal()
            best, right = appraisal.options[0].cards, puzzle.is_right(appraisal, answer)
            lines = words.choice_lines(puzzle, appraisal, answer)
            lines += words.drill_lines(puzzle, appraisal, answer)
            lines += self._note_the_day(puzzle, solved=right and not helped)
        else:
            raise PuzzleError("answer a count with a number, and a toss or a play with cards")
        return Marked(right, best, (*lines, *self._reschedule(puzzle, right, helped)))

    def as_json(self, puzzle: Puzzle) -> dict[str, Any]:
        """Return a puzzle with its right answers, the best first."""
        answers: list[Solution]
        if isinstance(puzzle, CountPuzzle):
            answers = [puzzle.points]
        else:
            appraisal = puzzle.appraisal()
            answers = [o.cards for o in appraisal.options if puzzle.is_right(appraisal, o.cards)]
        return {
            "id": puzzle.id,
            "kind": puzzle.kind,
            "title": self.title(puzzle),
            "position": puzzle.position,
            "hand": _as_json(puzzle.hand),
            "lines": [*words.situation(puzzle), words.cards_in_words(puzzle)],
            "question": words.question(puzzle),
            "answers": list(map(_as_json, answers)),
        }

    @property
    def _today(self) -> date:
        return date.fromtimestamp(self._clock())

    def _day_named(self, text: str) -> date:
        try:
            day = date.fromisoformat(text)
        except ValueError:
            raise PuzzleError(f"a daily puzzle's ID is as {daily.DAILY}{self._today}") from None
        if day > self._today:
            raise PuzzleError(f"the puzzle for {day} is not out yet")
        return day

    def _note_the_day(self, puzzle: ChoicePuzzle, *, solved: bool) -> list[str]:
        """Save the result of a daily puzzle, and return any line on the streak.

        One that was begun before midnight still counts after it.
        """
        began = date.fromtimestamp(self._clock() - GRACE)
        if puzzle.day is None or puzzle.day < began:
            return []
        with self._db.transaction():
            daily.save_result(self._db, self._person, puzzle.day, solved=solved)
        days = daily.results(self._db, self._person)
        streak = daily.streak(days, puzzle.day)
        return [words.streak_line(streak, counted_now=days[puzzle.day] == solved)]

    def _due(
        self, kind: PuzzleKind | None, skip: Collection[str], new: NewPuzzles
    ) -> Iterator[Puzzle]:
        """Yield the puzzles that are due, with new cards in place of any whose answer was shown.

        Mistakes from games come before missed puzzles, and old ones before the untried.
        """
        known, now = schedule(self._db, self._person), self._clock()
        due = [name for name, each in known.items() if each.due is not None and each.due <= now]
        made = self._mistakes(due)
        every = ((_mistake_id(e.game, e.move), e) for e in mistakes(self._db, self._person))
        from_games = chain(
            ((name, made[name]) for name in due if name in made),
            ((name, mistake) for name, mistake in every if name not in known),
        )
        others = ((name, None) for name in due if name not in made)
        for name, mistake in others if kind is PuzzleKind.COUNT else chain(from_games, others):
            if name in skip:
                continue
            try:
                puzzle = self._from_game(mistake) if mistake else self.find(name)
            except (PuzzleError, DamagedFileError):
                continue  # The game has been analysed afresh, or no longer replays.
            if kind in (None, puzzle.kind):
                habit = mistake.habit if mistake else ""
                yield new.like(puzzle, habit) if name in known else puzzle

    def _mistakes(self, names: Collection[str]) -> dict[str, Error]:
        """Return, by ID, those of some puzzles that are the player's mistakes in games."""
        matches = (re.match(rf"{FROM_A_GAME}([0-9]{{1,18}})-", name) for name in names)
        found = mistakes(self._db, self._person, {int(each[1]) for each in matches if each})
        by_id = {_mistake_id(each.game, each.move): each for each in found}
        return {name: by_id[name] for name in names if name in by_id}

    def _from_game(self, mistake: Error) -> ChoicePuzzle:
        game, move = mistake.game, mistake.move
        stored = self._session.game(game)
        before = load_moves(self._db, stored)[move - 1].game
        view, expecting = before.view(stored.seat), expected_in(self._db, stored)
        return ChoicePuzzle(_mistake_id(game, move), view, game, expecting=expecting)

    def _reschedule(self, puzzle: Puzzle, right: bool, helped: bool) -> list[str]:
        now, name = int(self._clock()), scheduled_as(puzzle.id)
        with self._db.transaction():
            known = schedule(self._db, self._person).get(name)
            if known is None and name.startswith(FROM_A_GAME):
                known = Repetition(0, now)
            if not right:
                streak = 0
            elif known is None and not helped:
                save_repetition(self._db, self._person, name, AT_FIRST_SIGHT)
                return []
            elif known is None or known.due is None or known.due > now:
                return []  # It is fresh, learned or early, so there is nothing to move on.
            else:
                streak = 0 if helped else known.streak + 1
            gap = GAPS[streak] if streak < len(GAPS) else None
            save_repetition(
                self._db, self._person, name, Repetition(streak, None if gap is None else now + gap)
            )
        return [words.comes_back(gap)]


def read_answer(puzzle: Puzzle, text: str) -> Solution:
    """Read an answer as it was typed."""
    if isinstance(puzzle, ChoicePuzzle):
        prefer = puzzle.view.playable if puzzle.kind is PuzzleKind.PLAY else ()
        return pick_cards(text, puzzle.hand, prefer=prefer)
    points = words.read_points(text)
    if points is None:
        raise PuzzleError(f"answer with a number from 0 to {words.BEST_HAND}")
    return points


def _with_choices(puzzle: Puzzle) -> ChoicePuzzle:
    if isinstance(puzzle, CountPuzzle):
        raise PuzzleError("a count has only one answer")
    return puzzle


def _require_legal(puzzle: ChoicePuzzle, cards: Cards) -> None:
    view, tossing = puzzle.view, puzzle.kind is PuzzleKind.TOSS
    if len(cards) != (view.rules.tossed if tossing else 1):
        wanted = "play one card"
        if tossing:
            wanted = "toss two cards" if view.rules.tossed == 2 else "toss one card"
        raise IllegalActionError(f"{wanted}, not {len(cards)}")
    if not tossing and cards[0] in view.hand and cards[0] not in view.playable:
        raise IllegalActionError(f"{cards[0]} does not fit: the count is already {view.total}")


def _mistake_id(game: int, move: int) -> str:
    return f"{FROM_A_GAME}{game}-{move}"


def _as_json(answer: Solution) -> int | list[str]:
    return answer if isinstance(answer, int) else codes(answer)
