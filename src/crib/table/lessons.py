"""The rule that matters at each prompt. The page's guided game is `features.guide`."""

from collections.abc import Sequence
from dataclasses import replace

from crib.core.events import Event, Pegged, Played, SaidGo, Showed
from crib.core.rules import STANDARD, Rules
from crib.core.scoring import MAX_COUNT, Kind
from crib.core.view import Phase, View

_ALIKE = "Matching the rank just played pegs 2. A third of that rank pegs 6, and a fourth 12."
_GO = (
    f"A player with no card that fits under {MAX_COUNT} says go. Whoever laid the last card"
    " pegs 1, and the count starts again from nothing."
)
_PEGS = {
    Kind.FIFTEEN: "Bringing the count to exactly 15 pegs 2. The back peg jumps over the front one.",
    Kind.PAIR: _ALIKE,
    Kind.THREE_ALIKE: _ALIKE,
    Kind.FOUR_ALIKE: _ALIKE,
    Kind.RUN: "When the last three or more cards make a run, in any order, that pegs 1 a card.",
    Kind.THIRTY_ONE: f"Reaching exactly {MAX_COUNT} pegs 2, and the count starts again.",
    Kind.GO: _GO,
}


def can_be_taught(rules: Rules) -> bool:
    """Return whether the lessons are true at a table. Only its length may differ."""
    return rules == replace(STANDARD, target=rules.target, skunk_lines=rules.skunk_lines)


def lesson(view: View, events: Sequence[Event]) -> str:
    """Return the rule that matters now. It never suggests a card, so it is not assistance."""
    match view.phase:
        case Phase.DRAW:
            return (
                f"Cribbage is a race to {view.rules.target}, scored with pegs on the board."
                " First, pick any card from the pack to see who deals."
            )
        case Phase.TOSS:
            whose = "yours, so be generous" if view.owns_crib else "not yours, so give little away"
            return (
                "Keep cards that add up to 15, pair up or run in order. The rest go to the crib,"
                f" the dealer's extra hand. This one is {whose}."
            )
        case Phase.CUT:
            return (
                "The card that you cut is the starter. Later it counts as part of every hand."
                " If it is a jack, the dealer pegs 2 at once."
            )
        case Phase.PLAY:
            return _play_lesson(view, events)
    shows = [event for event in events[-2:] if isinstance(event, Showed)]
    return _show_lesson(view, shows[-1]) if shows else ""


def _play_lesson(view: View, events: Sequence[Event]) -> str:
    if view.hand == view.kept:
        return (
            "Take turns to lay a card, adding it to the count. Aces are 1 and picture cards 10."
            f" You peg for making 15 or {MAX_COUNT}, a pair or a run."
        )
    for event in reversed(events):
        match event:
            case Pegged(_, items) if items[0].kind in _PEGS:
                return _PEGS[items[0].kind]
            case SaidGo():
                return _GO
            case Played(seat) if seat == view.seat:
                break
    return (
        f"The count may not pass {MAX_COUNT}, so a card that would is dimmed."
        " You get your cards back afterwards, to score them as a hand."
    )


def _show_lesson(view: View, show: Showed) -> str:
    if show.crib:
        skunk = "".join(
            f" A loser on {line} or less is skunked: a heavier defeat."
            for line in view.rules.skunk_lines[:1]
        )
        return (
            "Last, the dealer scores the crib, and the deal passes on. You know the game!"
            f"{skunk} The rules are under Learn."
        )
    if show.seat == view.dealer:
        return (
            "The dealer counts later, which matters in a close finish. A hand all of one suit"
            " scores 1 a card, and the jack of the starter's suit scores 1."
        )
    return (
        "Now each hand is scored, with the starter: 2 for every way to make 15,"
        " 2 for every pair, and 1 a card for a run of three or more."
    )
