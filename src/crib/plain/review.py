"""A review in plain lines: to step through, or to read at one go."""

from collections.abc import Iterator

from crib.narration.story import Step, Story
from crib.plain.console import Console, Quit

BAR = 40
_WORDS = "Enter for the next step, or type back, mistake, summary, a deal's number or done"


def summary(story: Story) -> Iterator[str]:
    first = story.steps[0]
    yield from (story.title, first.heading, *first.lines, "")
    yield "Your chance of winning after each deal:"
    for deal, last in {step.deal: step for step in story.steps[1:]}.items():
        yield f"  Deal {deal:>2} {last.percent:>4}  |{'#' * round(BAR * last.chance):<{BAR}}|"


def report(story: Story, *, every_move: bool) -> Iterator[str]:
    """The summary, and then every step or else the player's own errors."""
    yield from summary(story)
    errors = [step for step in story.steps if step.mine and step.grade and step.grade.is_error]
    for step in story.steps[1:] if every_move else errors:
        yield from _lines(step)
    if not errors:
        yield from ("", "You made no error worth the name.")


def step_through(console: Console, story: Story) -> None:
    console.say("", *summary(story), "", f"Press {_WORDS}.")
    at = 0
    while True:
        answer = console.ask(f"Review, step {at} of {len(story.steps) - 1} [next]:").lower()
        to, otherwise = None, f"Press {_WORDS}."
        match answer.removeprefix("deal").strip():
            case "quit" | "exit":
                raise Quit
            case "done" | "d" | "q":
                break
            case "" | "next" | "n" | "auto":
                to = at + 1
            case "back" | "b":
                to = max(at - 1, 0)
            case "summary" | "s":
                to = 0
            case "mistake" | "m":
                to, otherwise = story.next_mistake(at), "You made no mistakes."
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


def _lines(step: Step) -> Iterator[str]:
    yield from ("", f"{step.heading} Your chance: {step.percent}.")
    yield from (f"  {row}" for row in step.table)
    yield from filter(None, (*step.lines, step.judgement, step.reason, *step.options))
    if step.options and step.position:
        yield f"  Position {step.position}"
