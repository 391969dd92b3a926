"""The words and figures of a rivalry's picture. It is for others to see, so nobody is "you"."""

from typing import NamedTuple
from unicodedata import category

from crib.features.career.rivalry import Rivalry
from crib.features.career.rivalry_words import NOT_KNOWN, BothSides, comparisons, lead_trend, span
from crib.text.report import Trend
from crib.text.words import capital, counted

_WANTED = ("Game points", "Skunks given", "Longest streak", "Best hand", "Biggest win")
_MOST_FIGURES = 4
_NAME_IN_A_FILE = 24


class RivalryPicture(NamedTuple):
    title: str
    names: tuple[str, str]
    wins: tuple[str, str]
    standing: str
    span: str
    figures: list[BothSides]
    lead: Trend
    """Above zero, the first of the names is ahead."""
    ahead: tuple[str, str]
    """What the line's upper and lower halves mean."""
    description: str
    """All of it, for a screen reader."""
    file_name: str


def rivalry_picture(rivalry: Rivalry) -> RivalryPicture | None:
    """Return what to draw, or None until one of the two has won a game."""
    if not rivalry.lead:
        return None
    ours, theirs = capital(rivalry.ours.name), capital(rivalry.theirs.name)
    wins, losses = rivalry.ours.wins, rivalry.theirs.wins
    standing = "All square"
    if wins != losses:
        leader = ours if wins > losses else theirs
        standing = f"{leader} leads by {counted(abs(wins - losses), 'game')}"
    known = {row.label: row for row in comparisons(rivalry) if NOT_KNOWN not in row[1:]}
    figures = [known[label] for label in _WANTED if label in known][:_MOST_FIGURES]
    told = [f"{ours} {wins:,}, {theirs} {losses:,}", span(rivalry)]
    told += [f"{row.label}: {row.ours} and {row.theirs}" for row in figures]
    return RivalryPicture(
        title="Our cribbage",
        names=(ours, theirs),
        wins=(f"{wins:,}", f"{losses:,}"),
        standing=standing,
        span=span(rivalry),
        figures=figures,
        lead=lead_trend(rivalry.lead, "The lead over time"),
        ahead=(f"{ours} ahead", f"{theirs} ahead"),
        description=". ".join(told) + ".",
        file_name=f"crib-{_for_a_file(ours)}-and-{_for_a_file(theirs)}.png",
    )


def _for_a_file(name: str) -> str:
    """Return a name's letters, marks and digits, in any script, with hyphens between its words."""
    plain = "".join(each if category(each)[0] in "LMN" else " " for each in name[:_NAME_IN_A_FILE])
    return "-".join(plain.lower().split()) or "player"
