"""Practice: a player's own mistakes, spaced out until they are learned, and then fresh puzzles.

A puzzle's ID is all that it takes to find it again, so a front end need keep nothing else.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from crib.coach.grades import grade
from crib.coach.puzzles import Choice, Count, Kind, Puzzle, accepted, fresh_choice, fresh_count
from crib.core.cards import Cards, require_distinct
from crib.core.errors import CribError, IllegalActionError
from crib.engine import EngineUnavailableError, loading
from crib.live.computer import NOTICEABLE_SECONDS, WARMING_UP
from crib.narration import practice as words
from crib.narration.events import in_order
from crib.notation.actions import read_codes
from crib.notation.cards import pick_cards
from crib.notation.position import looks_like_id, position_id, view_from_id
from crib.storage import games
from crib.storage.analysis import mistakes
from crib.storage.database import DamagedFileError, Database
from crib.storage.practice import Progress, save_progress, schedule

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

GAPS = (10 * 60, words.DAY, 4 * words.DAY)
"""Seconds until a puzzle comes back, by right answers in a row. One more, and it is learned."""

Answer = Cards | int


class PuzzleError(CribError, ValueError):
    """An unknown puzzle, or an answer of the wrong sort."""


@dataclass(frozen=True, slots=True)
class Outcome:
    right: bool
    best: Answer
    lines: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        return {"right": self.right, "best": _as_json(self.best), "lines": self.lines}


class Practice:
    """One player's practice. `notify` hears of a long wait for the engine, or of its absence."""

    def __init__(
        self,
        db: Database,
        player: str,
        notify: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._db, self._player, self.notify, self._clock = db, player, notify, clock

    def puzzles(self, kind: Kind | None = None, seed: int | None = None) -> Iterator[Puzzle]:
        """Whatever is due, and else fresh ones of each kind in turn, without end."""
        luck, kinds = Random(seed), [kind] if kind else list(Kind)
        if kind is None:
            try:
                self._engine()
            except EngineUnavailableError as error:
                self.notify(f"{error.sentence} There are only hands to count.")
                kinds = [Kind.COUNT]
        elif kind is not Kind.COUNT:
            self._engine()
        luck.shuffle(kinds)
        unanswered: set[str] = set()
        while True:
            if puzzle := next(self._due(kinds, unanswered), None):
                before = schedule(self._db, self._player).get(puzzle.id)
                yield puzzle
                if schedule(self._db, self._player).get(puzzle.id) == before:
                    unanswered.add(puzzle.id)
            else:
                kinds.append(kinds.pop(0))
                counting = kinds[0] is Kind.COUNT
                yield (
                    fresh_count(luck) if counting else fresh_choice(self._engine(), kinds[0], luck)
                )

    def find(self, name: str) -> Puzzle:
        """The puzzle with an ID. Any position's ID will do."""
        name = name.strip().upper()
        if found := re.fullmatch(r"(HAND|CRIB)-(\w{10})", name):
            *hand, starter = cards = read_codes(found[2])
            require_distinct(cards)
            return Count(tuple(sorted(hand)), starter, found[1] == "CRIB")
        # Only the player's own mistakes, so that no ID can show the cards of a game in play.
        if mistake := self._mistakes().get(name):
            return self._from_game(*mistake)
        if looks_like_id(name):
            view = view_from_id(name)
            return Choice(position_id(view), view)
        raise PuzzleError("that is not a puzzle's ID; crib practice --json lists some")

    def title(self, puzzle: Puzzle) -> str:
        return words.title(puzzle, again=puzzle.id in schedule(self._db, self._player))

    def hint(self, puzzle: Puzzle) -> tuple[Answer, list[str]]:
        """The best answer, and the lines that give it."""
        if isinstance(puzzle, Count):
            return puzzle.points, [f"Hint: it is {puzzle.points}."]
        options = self._engine().options(puzzle.view)
        cards = options[0].cards
        lines = [f"Hint: {puzzle.kind} {in_order(cards)}.", *words.reason_lines(puzzle, options)]
        return cards, lines

    def answer(self, puzzle: Puzzle, answer: Answer, *, helped: bool = False) -> Outcome:
        """Mark an answer and save when the puzzle comes back. One given with help earns nothing."""
        best: Answer
        if isinstance(puzzle, Count) and isinstance(answer, int):
            best, right = puzzle.points, answer == puzzle.points
            lines = words.count_lines(puzzle, answer)
        elif isinstance(puzzle, Choice) and not isinstance(answer, int):
            _require_legal(puzzle, answer)
            options = self._engine().options(puzzle.view)
            best, right = options[0].cards, not grade(options, answer).is_error
            lines = words.choice_lines(puzzle, options, answer)
        else:
            raise PuzzleError("answer a count with a number, and a toss or a play with cards")
        return Outcome(right, best, (*lines, *self._reschedule(puzzle, right, helped)))

    def as_json(self, puzzle: Puzzle) -> dict[str, Any]:
        """A puzzle with its right answers, the best first."""
        answers: list[Answer]
        if isinstance(puzzle, Count):
            answers = [puzzle.points]
        else:
            answers = [option.cards for option in accepted(self._engine().options(puzzle.view))]
        return {
            "id": puzzle.id,
            "kind": puzzle.kind,
            "title": self.title(puzzle),
            "position": position_id(puzzle.view) if isinstance(puzzle, Choice) else None,
            "hand": _as_json(puzzle.hand),
            "lines": [*words.situation(puzzle), words.cards_in_words(puzzle)],
            "question": words.question(puzzle),
            "answers": list(map(_as_json, answers)),
        }

    def _engine(self) -> Engine:
        if not loading.ready(within=NOTICEABLE_SECONDS):
            self.notify(WARMING_UP)
        return loading.engine()

    def _due(self, kinds: Collection[Kind], skip: Collection[str]) -> Iterator[Puzzle]:
        """Mistakes from games come before missed puzzles, and old ones before the untried."""
        known, now = schedule(self._db, self._player), self._clock()
        due = [name for name, each in known.items() if each.due is not None and each.due <= now]
        made = self._mistakes()
        names = due + [name for name in made if name not in known]
        for name in sorted(names, key=lambda name: name not in made):
            if name in skip or (name in made and list(kinds) == [Kind.COUNT]):
                continue
            try:
                puzzle = self._from_game(*made[name]) if name in made else self.find(name)
            except (PuzzleError, DamagedFileError):
                continue  # The game has been analysed afresh, or no longer replays.
            if puzzle.kind in kinds:
                yield puzzle

    def _mistakes(self) -> dict[str, tuple[int, int]]:
        """The game and the move of each, by its ID."""
        return {
            _mistake_id(e.game, e.move): (e.game, e.move) for e in mistakes(self._db, self._player)
        }

    def _from_game(self, game: int, move: int) -> Choice:
        stored = games.get_game(self._db, game)
        if stored is None:
            raise self._db.damaged(f"game {game} is missing")
        _, (before, _) = games.load_moves(self._db, stored)[move - 1]
        return Choice(_mistake_id(game, move), before.view(stored.seat), game)

    def _reschedule(self, puzzle: Puzzle, right: bool, helped: bool) -> list[str]:
        now = int(self._clock())
        with self._db.transaction():
            known = schedule(self._db, self._player).get(puzzle.id)
            if known is None and isinstance(puzzle, Choice) and puzzle.game is not None:
                known = Progress(0, now)
            if not right:
                streak = 0
            elif known is None or known.due is None or known.due > now:
                return []  # It is fresh, learned or early, so there is nothing to move on.
            else:
                streak = 0 if helped else known.streak + 1
            gap = GAPS[streak] if streak < len(GAPS) else None
            games.add_player(self._db, self._player)
            save_progress(self._db, self._player, puzzle.id, Progress(streak, gap and now + gap))
        return [words.comes_back(gap)]


def read_answer(puzzle: Puzzle, text: str) -> Answer:
    """An answer as it was typed."""
    if isinstance(puzzle, Choice):
        prefer = puzzle.view.playable if puzzle.kind is Kind.PLAY else ()
        return pick_cards(text, puzzle.hand, prefer=prefer)
    points = words.read_points(text)
    if points is None:
        raise PuzzleError(f"answer with a number from 0 to {words.BEST_HAND}")
    return points


def _require_legal(puzzle: Choice, cards: Cards) -> None:
    view, tossing = puzzle.view, puzzle.kind is Kind.TOSS
    if len(cards) != (view.rules.tossed if tossing else 1):
        wanted = "toss two cards" if tossing else "play one card"
        raise IllegalActionError(f"{wanted}, not {len(cards)}")
    if not tossing and cards[0] in view.hand and cards[0] not in view.playable:
        raise IllegalActionError(f"{cards[0]} does not fit: the count is already {view.total}")


def _mistake_id(game: int, move: int) -> str:
    return f"GAME-{game}-{move}"


def _as_json(answer: Answer) -> int | list[str]:
    return answer if isinstance(answer, int) else [card.code for card in answer]
