"""Where a player's choices lean away from sound play with the same cards, and what that costs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from crib.core.cards import Cards
from crib.core.turns import choices_in
from crib.core.view import Phase, View
from crib.engine.options import Option
from crib.features.advice.grades import at_stake
from crib.features.scouting.stored import ScoutedDeal
from crib.features.scouting.traits import PLAY_TRAITS, TOSS_TRAITS, Trait

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

DEALS = 300
"""A report goes by the latest, so that it follows a player who changes."""
SURE = 2.2
"""Standard errors. Five departures from sound play, all the same way, are the fewest to count."""
AS_GOOD = 0.002
"""In win chance. A choice this near the best is sound too, as is mixing between such choices."""
MOST_FINDINGS = 6


class Opportunity(NamedTuple):
    """A choice in which the player could have shown a trait or not."""

    did: bool
    sound_did: bool
    points: float
    """Given up by the best choice that agrees with the player, so no other error is counted."""
    win: float


@dataclass(frozen=True, slots=True)
class Finding:
    trait: Trait
    occasions: int
    times: int
    sound_times: int
    points: float
    """Given up a game, where the player departed from sound play in the way that they lean."""
    win: float


@dataclass(frozen=True, slots=True)
class Scouting:
    deals: int = 0
    games: int = 0
    findings: tuple[Finding, ...] = ()
    """Costliest first."""


def scout(sound: Engine, deals: Sequence[ScoutedDeal]) -> Scouting:
    seen: dict[Trait, list[Opportunity]] = defaultdict(list)
    for scouted in deals:
        for view, cards in choices_in(scouted.deal, scouted.seat):
            for trait, occasion in _occasions(view, cards, sound.options(view)):
                seen[trait].append(occasion)
    games = len({scouted.game for scouted in deals})
    found = [_finding(trait, each, games) for trait, each in seen.items() if _leans(each)]
    found.sort(key=lambda finding: -finding.points)
    return Scouting(len(deals), games, tuple(found[:MOST_FINDINGS]))


def _occasions(
    view: View, cards: Cards, options: Sequence[Option]
) -> Iterator[tuple[Trait, Opportunity]]:
    if not at_stake(view.rules, options):
        return
    for trait in TOSS_TRAITS if view.phase is Phase.TOSS else PLAY_TRAITS:
        did = trait.shown_by(view, cards)
        alike = [option for option in options if trait.shown_by(view, option.cards) == did]
        if len(alike) < len(options):
            best, nearest = options[0], alike[0]
            if (win := (best.win or 0) - (nearest.win or 0)) < AS_GOOD:
                yield trait, Opportunity(did, did, 0, 0)
            else:
                yield trait, Opportunity(did, not did, best.points - nearest.points, win)


def _leans(occasions: Sequence[Opportunity]) -> bool:
    """Return whether a player leans one way more than chance explains.

    This is McNemar's test: only the choices on which they and sound play disagree are evidence.
    """
    departures = [1 if each.did else -1 for each in occasions if each.did != each.sound_did]
    return abs(sum(departures)) > SURE * sqrt(len(departures))


def _finding(trait: Trait, occasions: Sequence[Opportunity], games: int) -> Finding:
    times = sum(each.did for each in occasions)
    sound_times = sum(each.sound_did for each in occasions)
    leaning = [each for each in occasions if each.did == (times > sound_times)]
    points, win = sum(each.points for each in leaning), sum(each.win for each in leaning)
    return Finding(trait, len(occasions), times, sound_times, max(points, 0) / games, win / games)
