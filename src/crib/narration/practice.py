"""Puzzles and their answers in plain ASCII sentences."""

import re
import unicodedata
from collections.abc import Sequence

from crib.coach.grades import grade
from crib.coach.puzzles import Choice, Count, Kind, Puzzle
from crib.core.cards import Cards
from crib.core.rules import STANDARD
from crib.core.view import View
from crib.engine.options import Option
from crib.narration.advice import why_better
from crib.narration.counting import count_aloud, number_name
from crib.narration.events import in_order

DAY = 24 * 60 * 60
BEST_HAND = 29


def title(puzzle: Puzzle, *, again: bool) -> str:
    if isinstance(puzzle, Choice) and puzzle.game is not None:
        return f"A {puzzle.kind} that cost you in game {puzzle.game}"
    what = "hand to count" if puzzle.kind is Kind.COUNT else puzzle.kind
    return f"A {what} that you missed before" if again else f"A new {what}"


def situation(puzzle: Puzzle) -> list[str]:
    """What the player needs to know, apart from `cards_in_words`."""
    if isinstance(puzzle, Count):
        return [f"Count this {'crib' if puzzle.crib else 'hand'} with its starter."]
    view = puzzle.view
    mine, theirs = view.scores[view.side], view.scores[1 - view.side]
    crib = "your" if view.owns_crib else "their"
    game = "" if view.rules.target == STANDARD.target else f", playing to {view.rules.target}"
    score = f"You have {mine} and your opponent has {theirs}{game}. It is {crib} crib."
    if puzzle.kind is Kind.TOSS:
        return [score]
    return [f"{score} You tossed {in_order(view.tossed)}.", _story(view)]


def _story(view: View) -> str:
    if not view.plays:
        return "It is your lead."
    plays = [f"{'you' if seat == view.seat else 'they'} {card}" for seat, card in view.plays]
    go = " They have said go." if any(seat != view.seat for seat in view.gone) else ""
    return f"Played so far: {', '.join(plays)}.{go}"


def cards_in_words(puzzle: Puzzle) -> str:
    hand = in_order(puzzle.hand)
    if isinstance(puzzle, Count):
        return f"{hand}, starter {puzzle.starter}."
    view = puzzle.view
    if puzzle.kind is Kind.TOSS:
        return f"You hold {hand}."
    pile = f" ({' '.join(map(str, view.pile))})" if view.pile else ""
    return f"Starter {view.starter}. Count {view.total}{pile}. You hold {hand}."


def question(puzzle: Puzzle) -> str:
    if isinstance(puzzle, Count):
        return "How many points?"
    if puzzle.kind is Kind.PLAY:
        return "Which card do you play?"
    return f"Which two do you toss to {'your' if puzzle.view.owns_crib else 'their'} crib?"


def read_points(text: str) -> int | None:
    """A count in digits or in words, as in "12", "twelve" or "12 points"."""
    bare = re.sub(r"\s*(points?)?[.!]?$", "", unicodedata.normalize("NFKC", text).strip().lower())
    for points in range(BEST_HAND + 1):
        name = number_name(points)
        if bare in (str(points), f"{points:02}", name, name.replace("-", " ")):
            return points
    return 0 if bare in ("zero", "none") else None


def count_lines(puzzle: Count, claimed: int) -> list[str]:
    points = puzzle.points
    verdict = f"Right: {points}." if claimed == points else f"It is {points}, not {claimed}."
    return [verdict, count_aloud(puzzle.items)]


def choice_lines(puzzle: Choice, options: Sequence[Option], cards: Cards) -> list[str]:
    graded = grade(options, cards)
    best = f"{puzzle.kind} {in_order(graded.best.cards)}"
    if graded.is_error:
        cost = f"Yours gives up {100 * (graded.win or 0):.1f} wins in 100 games."
        reason = why_better(puzzle.view, graded.best, graded.chosen)
        return [f"It is better to {best}. {cost}", reason]
    verdict = f"Right: {puzzle.kind} {in_order(cards)}."
    if graded.chosen is not graded.best:
        verdict += f" The expert would {best}, but yours is about as good."
    return [verdict, *reason_lines(puzzle, options)]


def reason_lines(puzzle: Choice, options: Sequence[Option]) -> list[str]:
    """Why the best answer beats the best of the wrong ones."""
    wrong = [option for option in options if grade(options, option.cards).is_error]
    return [why_better(puzzle.view, options[0], other) for other in wrong[:1]]


def comes_back(seconds: int | None) -> str:
    if seconds is None:
        return "You have learned this one, so it will not come back."
    days = round(seconds / DAY)
    when = {0: "soon", 1: "tomorrow"}.get(days, f"in {days} days")
    return f"This one will come back {when}."


def score_line(right: int, tried: int) -> str:
    return f"{right} of {tried} right without help."
