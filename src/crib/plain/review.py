"""A review in plain lines: to step through, or to read at one go."""

from collections.abc import Iterator

from crib.core.errors import CribError
from crib.features.play_on.start import FromMove
from crib.features.review.story import NO_MISTAKES, Step, Story
from crib.plain.console import Console, Quit
from crib.plain.report import lines
from crib.text.report import Report

BAR = 40
_WORDS = (
    "Press Enter for the next step, or type back, mistake, worst, summary, figures,"
    " a deal's number or done. For the second moment, type moment 2."
    " At a toss or play, type why not and some other cards, or type play to play on from there."
)


def summary(story: Story) -> list[str]:
    return lines(Report(story.title, story.opening))


def figures(story: Story) -> Iterator[str]:
    yield from ("", *lines(Report("The figures", story.figures)))
    yield from ("", story.say("Your chance of winning after each deal:"))
    for deal, last in {step.deal: step for step in story.steps[1:]}.items():
        yield f"  Deal {deal:>2} {last.percent:>4}  |{'#' * round(BAR * last.chance):<{BAR}}|"


def report(story: Story, *, every_move: bool) -> Iterator[str]:
    """Yield the summary and the figures, and then every step or else the player's own errors."""
    yield from summary(story)
    yield from figures(story)
    errors = [step for step in story.steps if step.mine and step.grade and step.grade.is_error]
    for step in story.steps[1:] if every_move else errors:
        yield from _lines(step)


def step_through(console: Console, story: Story) -> FromMove | None:
    """Go through a review, and return any move to play on from.

    Raise `Quit` if the player leaves.
    """
    console.say("", *summary(story), "", _WORDS)
    at = 0
    while True:
        answer = console.ask(f"Review, step {at} of {len(story.steps) - 1} [next]:").lower()
        to, otherwise = None, _WORDS
        match answer.removeprefix("deal").strip():
            case "quit" | "exit":
                raise Quit
            case "done" | "d" | "q":
                break
            case "" | "next" | "n" | "auto":
                to = at + 1
            case "play" | "play on" | "p":
                if (move := story.steps[at].move) is not None:
                    return FromMove(story.game, move)
                otherwise = "The game cannot go on from this step. Go to a deal, a toss or a play."
            case "back" | "b":
                to = max(at - 1, 0)
            case "summary" | "s":
                to = 0
            case "figures" | "f":
                console.say_all(figures(story))
                continue
            case typed if typed.startswith("why"):
                otherwise = _why_not(story.steps[at], typed.removeprefix("why").strip())
            case typed if typed.startswith("moment"):
                moments = {str(n): each.step for n, each in enumerate(story.moments.chosen, 1)}
                to = moments.get(typed.removeprefix("moment").strip() or "1")
                otherwise = "There is no such moment. Type summary to see them."
            case "mistake" | "m":
                to, otherwise = story.next_mistake(at), story.say(NO_MISTAKES)
            case "worst" | "w":
                to, otherwise = story.worst_after(at), story.say(NO_MISTAKES)
            case typed if typed.startswith("worst"):
                places = {str(place): each.step for place, each in enumerate(story.mistakes, 1)}
                to = places.get(typed.removeprefix("worst").strip())
                otherwise = (
                    f"The mistakes are 1 to {len(places)}." if places else story.say(NO_MISTAKES)
                )
            case number if number.isdecimal():
                to = story.start_of(int(number))
                otherwise = f"The deals are 1 to {story.steps[-1].deal}."
        if to == len(story.steps):
            break
        if to is None:
            console.say(otherwise)
        else:
            at = to
            console.say_all(_lines(story.steps[at]) if at else summary(story))
    console.say("The review is over.")
    return None


def _why_not(step: Step, typed: str) -> str:
    try:
        return step.why_not(typed.removeprefix("not").strip(" ?"))
    except CribError as error:
        return error.sentence


def _lines(step: Step) -> list[str]:
    return ["", *lines(Report(step.headline, step.blocks))]
