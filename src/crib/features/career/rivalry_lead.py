"""Who has been ahead in a rivalry, game by game."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from crib.storage.rivalries import Course
from crib.storage.ticks import moment_of

_STEPS = {"1": 1, "0": -1}
_STRETCHES = 80
"""A long rivalry is cut into so many, and each gives the line its highest and lowest point."""


class LeadAfter(NamedTuple):
    games: int
    """How many had been won or lost."""
    lead: int
    """The player's wins less the rival's."""
    when: datetime


@dataclass(frozen=True, slots=True)
class LeadHistory:
    line: tuple[LeadAfter, ...]
    """From before the first game to after the last."""
    highest: LeadAfter
    """The first time that it was reached."""
    lowest: LeadAfter
    last_level: LeadAfter
    changes: int
    """How often the lead has passed from one to the other."""


def lead_history(course: Course) -> LeadHistory:
    """Return the story of the lead, given at least one game that one of the two won."""
    leads = list(accumulate(map(_STEPS.__getitem__, course.outcomes), initial=0))

    def after(games: int) -> LeadAfter:
        return LeadAfter(games, leads[games], moment_of(course.endings[max(games - 1, 0)]))

    level = [games for games, lead in enumerate(leads) if not lead]
    # After each time that they were level, whoever won the next game led.
    leaders = [course.outcomes[games] for games in level if games < len(course.outcomes)]
    return LeadHistory(
        line=tuple(map(after, _worth_drawing(leads))),
        highest=after(leads.index(max(leads))),
        lowest=after(leads.index(min(leads))),
        last_level=after(level[-1]),
        changes=sum(before != then for before, then in pairwise(leaders)),
    )


def _worth_drawing(leads: list[int]) -> list[int]:
    """Return the places of the first and last leads, and of the peak and trough of each stretch."""
    length = len(leads) // _STRETCHES + 1
    places = {0, len(leads) - 1}
    for start in range(0, len(leads), length):
        stretch = leads[start : start + length]
        places |= {start + stretch.index(max(stretch)), start + stretch.index(min(stretch))}
    return sorted(places)
