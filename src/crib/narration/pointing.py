"""Words for a table that is played by pointing, where they depend on the rules."""

from dataclasses import replace

from crib.core.claims import Reckoning
from crib.core.rules import STANDARD, Rules
from crib.core.scoring import Kind
from crib.narration.events import Narrator

PLAY_SCORES = {
    Kind.FIFTEEN: "Fifteen",
    Kind.PAIR: "Pair",
    Kind.RUN: "Run",
    Kind.THIRTY_ONE: "31",
    Kind.GO: "Go",
}
"""All are offered after every card, so the offer is no clue."""

MATCH_LINES = {
    "off": "One game at a time.",
    "best of 3": "The first to win two games.",
    "best of 5": "The first to win three games.",
    "7 points": "A win is 2 points, and a skunk 3.",
}


def aim(rules: Rules) -> str:
    return f"First to {rules.target} loses" if rules.lowball else f"To {rules.target}"


def can_be_taught(rules: Rules) -> bool:
    """Whether the guided deal's lessons are true. Only the length of the game may differ."""
    return rules == replace(STANDARD, target=rules.target, skunk_lines=rules.skunk_lines)


def count_question(narrator: Narrator, reckoning: Reckoning) -> str:
    """What is asked at a claim or a call. It is the same whatever the cards are worth."""
    if reckoning.claimed is not None:
        return (
            f"{narrator.does(reckoning.seat, 'claim')} {reckoning.claimed}. How many were missed?"
        )
    if reckoning.starter is not None:
        return f"Count your {'crib' if reckoning.crib else 'hand'}."
    return f"{'Nobody can play on. ' * bool(reckoning.ending)}What do you peg?"
