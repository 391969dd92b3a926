"""The scouting report in words."""

from dataclasses import dataclass
from typing import Any

from crib.coach.scouting import Finding, Scouting
from crib.narration.errors import counted
from crib.narration.fairness import fitted

ABOUT = (
    "The expert learns how you toss and peg from the cards that you have shown, once each deal is"
    " over. It never sees a hidden card."
)
METHOD = (
    "Each figure counts the times that you had the choice. Costs are against sound play, and two"
    " habits can share one."
)
OFF = "Scouting is off: no deals are noted, and the expert plays as if it had never met you."
FORGET = "Make the expert forget your habits?"
FORGET_SPARES = "Your games, your career and what classic has learned are untouched."
SWITCH_LINES = {
    "on": "The expert learns your habits, and plays to them.",
    "off": "The expert plays as if it had never met you.",
}


@dataclass(frozen=True, slots=True)
class Report:
    player: str
    on: bool
    scouting: Scouting

    @property
    def title(self) -> str:
        return f"Scouting report on {self.player}"

    @property
    def summary(self) -> str:
        found = self.scouting
        if not found.deals:
            return "It has no deals to go by. It notes those of the standard and short games."
        seen = f"In your last {counted(found.deals, 'deal')}, from {counted(found.games, 'game')},"
        if not found.findings:
            return f"{seen} it has noticed no habit that it can be sure of."
        return f"{seen} it has noticed:"

    def lines(self) -> list[str]:
        """The title, and then the rest, for 80 columns."""
        lines = [self.title, ABOUT if self.on else OFF, "", self.summary]
        for finding in self.scouting.findings:
            lines += ["", _habit(finding), f"  {_contrast(finding)}", f"  {_cost(finding)}"]
        return fitted([*lines, "", METHOD] if self.scouting.findings else lines)

    def as_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "on": self.on,
            "deals": self.scouting.deals,
            "games": self.scouting.games,
            "habits": [_finding_json(finding) for finding in self.scouting.findings],
        }


def forgotten(player: str, deals: int) -> str:
    if not deals:
        return f"The expert had nothing on {player} to forget."
    return f"The expert has forgotten {counted(deals, 'deal')} of {player}'s."


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "name": finding.trait.name,
        "occasions": finding.occasions,
        "times": finding.times,
        "sound_times": finding.sound_times,
        "points_a_game": round(finding.points, 3),
        "win_a_game": round(finding.win, 4),
        "lines": [_habit(finding), _contrast(finding), _cost(finding)],
    }


def _habit(finding: Finding) -> str:
    words = finding.trait.words
    if not finding.times:
        return f"You never {words}."
    return f"You {words} {_how_often(finding.times, finding.occasions)}."


def _contrast(finding: Finding) -> str:
    return (
        f"Too {'often' if finding.times > finding.sound_times else 'seldom'}:"
        f" {finding.times} of {finding.occasions} chances,"
        f" where sound play would take {finding.sound_times or 'none'}."
    )


def _cost(finding: Finding) -> str:
    if finding.points < 0.05 and finding.win < 0.001:
        return "It costs you next to nothing, but it makes you easier to read."
    return f"It costs you {finding.points:.1f} points a game, and {finding.win:.1%} in win chance."


def _how_often(times: int, occasions: int) -> str:
    if times in (0, occasions):
        return "every time" if times else "never"
    tenths = round(10 * times / occasions)
    if tenths in (0, 10):
        return "almost every time" if tenths else "less than 1 time in 10"
    return f"{counted(tenths, 'time')} in 10"
