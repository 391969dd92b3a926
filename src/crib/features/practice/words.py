"""Puzzles and their answers in plain ASCII sentences."""

import re
import unicodedata

from crib.core.cards import Cards
from crib.core.rules import STANDARD, Stakes
from crib.core.view import View
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.reasons import why_best, why_graded
from crib.features.habits.catalogue import Habit
from crib.features.practice.puzzles import ChoicePuzzle, CountPuzzle, Puzzle, PuzzleKind
from crib.features.practice.schedule import Progress
from crib.features.review.story import play_on_words
from crib.text.counting import count_aloud, number_name
from crib.text.seats import game_name, the_score, who, who_briefly, whose_crib
from crib.text.words import capital, counted, in_order, listed, long_date

DAY = 24 * 60 * 60
BEST_HAND = 29


def title(puzzle: Puzzle, *, again: bool) -> str:
    what = "hand to count" if puzzle.kind is PuzzleKind.COUNT else puzzle.kind
    if puzzle.stands_for:
        return f"A {what} like one that you missed"
    if isinstance(puzzle, ChoicePuzzle) and puzzle.game is not None:
        return f"A {puzzle.kind} that cost you in game {puzzle.game}"
    if isinstance(puzzle, ChoicePuzzle) and (day := puzzle.day):
        return f"The daily puzzle for {long_date(day)}"
    return f"A {what} that you missed before" if again else f"A new {what}"


def situation(puzzle: Puzzle) -> list[str]:
    """Return what the player needs to know, apart from `cards_in_words`."""
    if isinstance(puzzle, CountPuzzle):
        return [f"Count this {'crib' if puzzle.crib else 'hand'} with its starter."]
    view = puzzle.view
    rules = view.rules
    game = "" if rules.target == STANDARD.target else f", playing to {rules.target}"
    if rules.stakes is Stakes.GAME_POINTS:
        game += ", for game points"
    score = f"{the_score(view)}{game}. It is {whose_crib(view)}."
    if rules.lowball:
        score = f"This is lowball, so the first to {rules.target} loses. {score}"
    elif not rules.is_six_card_for_two:
        score = f"This is the {game_name(rules)} game. {score}"
    if puzzle.kind is PuzzleKind.TOSS:
        return [score]
    return [f"{score} You tossed {in_order(view.tossed)}.", _story(view)]


def _story(view: View) -> str:
    if not view.plays:
        return "It is your lead."
    plays = [f"{who_briefly(view, seat)} {card}" for seat, card in view.plays]
    go = ""
    if gone := [who(view, seat) for seat in view.gone if seat != view.seat]:
        have = "has" if len(gone) == 1 and view.rules.seats > 2 else "have"
        go = f" {capital(listed(gone))} {have} said go."
    return f"Played so far: {', '.join(plays)}.{go}"


def cards_in_words(puzzle: Puzzle) -> str:
    hand = in_order(puzzle.hand)
    if isinstance(puzzle, CountPuzzle):
        return f"{hand}, starter {puzzle.starter}."
    view = puzzle.view
    if puzzle.kind is PuzzleKind.TOSS:
        return f"You hold {hand}."
    pile = f" ({' '.join(map(str, view.pile))})" if view.pile else ""
    return f"Starter {view.starter}. Count {view.total}{pile}. You hold {hand}."


def question(puzzle: Puzzle) -> str:
    if isinstance(puzzle, CountPuzzle):
        return "How many points?"
    if puzzle.kind is PuzzleKind.PLAY:
        return "Which card do you play?"
    which = "two" if puzzle.view.rules.tossed == 2 else "card"
    return f"Which {which} do you toss to {whose_crib(puzzle.view)}?"


def read_points(text: str) -> int | None:
    """Read a count in digits or in words, as in "12", "twelve" or "12 points"."""
    bare = re.sub(r"\s*(points?)?[.!]?$", "", unicodedata.normalize("NFKC", text).strip().lower())
    for points in range(BEST_HAND + 1):
        name = number_name(points)
        if bare in (str(points), f"{points:02}", name, name.replace("-", " ")):
            return points
    return 0 if bare in ("zero", "none") else None


def count_lines(puzzle: CountPuzzle, claimed: int) -> list[str]:
    points = puzzle.points
    verdict = f"Right: {points}." if claimed == points else f"It is {points}, not {claimed}."
    return [verdict, count_aloud(puzzle.items)]


def choice_lines(puzzle: ChoicePuzzle, appraisal: Appraisal, cards: Cards) -> list[str]:
    graded = appraisal.grade(cards)
    best = f"{puzzle.kind} {in_order(graded.best.cards)}"
    if not puzzle.is_right(appraisal, cards):
        cost = f"Yours gives up {graded.at_stake.amount(graded.cost)}."
        return [f"It is better to {best}. {cost}", why_graded(appraisal, graded).words]
    verdict = f"Right: {puzzle.kind} {in_order(cards)}."
    if graded.chosen is graded.best:
        return [verdict, why_best(appraisal)]
    verdict += f" The expert would {best}, but yours is about as good."
    return [verdict, why_graded(appraisal, graded).words]


def drill_lines(puzzle: ChoicePuzzle, appraisal: Appraisal, cards: Cards) -> list[str]:
    """Return the advice if an answer is a lapse, or a word if the habit's move was right."""
    if (habit := puzzle.habit) is None:
        return []
    if not habit.shown_by(puzzle.view, appraisal.options[0].cards):
        lapsed = habit.shown_by(puzzle.view, cards) and not puzzle.is_right(appraisal, cards)
        return [habit.advice] if lapsed else []
    return [] if puzzle.stands_for else ["Your habit is not always wrong. This time it pays."]


def drill_heading(habit: Habit) -> str:
    return f"The habit to cure: {habit.title[0].lower()}{habit.title[1:]}."


def streak_line(days: int, *, counted_now: bool) -> str:
    if days:
        run = f"Your daily streak is {counted(days, 'day')}."
    else:
        run = "A streak begins with a daily puzzle solved at the first try, without help."
    if counted_now:
        return f"{run} There is a new one tomorrow."
    return f"Only the first try counts. {run}"


def daily_line(solved: bool | None, streak: int) -> str:
    """Return a line on today's puzzle. `solved` is None until it has been tried."""
    if solved is None and streak:
        return f"Solve it to make {streak + 1} days in a row."
    if solved is None:
        return "Everyone gets the same one."
    if streak > 1:
        return f"That makes {streak} days in a row."
    return "There is a new one tomorrow."


def due_line(due: int) -> str:
    if not due:
        return "Try a toss, a play or a count."
    return "Work on the mistakes that you have made."


def comes_back(seconds: int | None) -> str:
    if seconds is None:
        return "You have learned this, so it will not come back."
    days = round(seconds / DAY)
    when = {0: "soon", 1: "tomorrow"}.get(days, f"in {days} days")
    return f"One like this will come back {when}."


def play_on(puzzle: Puzzle) -> list[str]:
    """Return any line on how to play on from a puzzle that is printed."""
    return [play_on_words(puzzle.position)] if puzzle.position else []


def progress_line(progress: Progress) -> str:
    solved, due, mistakes, mastered, days, _ = progress
    line = f"So far: {counted(solved, 'puzzle')} solved, {due:,} due now"
    if mistakes:
        line += f", {mastered:,} of {counted(mistakes, 'mistake')} mastered"
    line += "."
    if days:
        line += f" Daily streak: {days}."
    return line


def score_line(right: int, tried: int) -> str:
    return f"{right} of {tried} right without help."
