"""The ideas of the play at lowball, where points count against whoever scores them."""

from collections.abc import Iterator

from crib.core.scoring import MAX_COUNT
from crib.engine.courses import Way
from crib.features.advice.ideas import Idea, Points
from crib.features.advice.two_plays import LATER, MAKES, SCORES, By, TwoPlays

Ideas = Iterator[Idea]


def lowball_ideas(plays: TwoPlays) -> Ideas:
    """Yield every idea that the cards allow, plainest first."""
    for idea in (score_nothing, leave_them_the_go, keep_a_way_out, make_them_score):
        yield from idea(plays)


def score_nothing(plays: TwoPlays) -> Ideas:
    best, other = plays.best, plays.other
    if other.now > best.now:
        instead = f"only {best.now}" if best.now else "nothing"
        because = f"{other.card} pegs {other.now} against you, and {best.card} pegs {instead}"
        yield Idea("avoid-points", other.now - best.now, Points.OURS, "Avoid the points", because)


def make_them_score(plays: TwoPlays) -> Ideas:
    best, other = plays.best.card, plays.other.card
    for by, when in ((By.THE_REPLY, "at once"), (By.THEIR_LATER_CARDS, "later")):
        for way in SCORES:
            forced = f"they are likelier to have to make {MAKES[way]} {when}"
            because = f"{forced} after {best} than after {other}"
            size = plays.gain(by, ways=[way])
            yield Idea("force-points", size, Points.THEIRS, "Make them score", because)


def keep_a_way_out(plays: TwoPlays) -> Ideas:
    for way in SCORES:
        because = (
            f"after {plays.other.card} you are likelier to be forced into {MAKES[way]}"
            f" than after {plays.best.card}"
        )
        size = plays.gain(By.MY_LATER_CARDS, ways=[way])
        yield Idea("way-out", size, Points.OURS, "Keep a way out", because)


def leave_them_the_go(plays: TwoPlays) -> Ideas:
    if plays.count_after(plays.best.card) == MAX_COUNT:
        return  # That card is the last of its count.
    because = f"you are likelier to play last after {plays.other.card} than after {plays.best.card}"
    size = plays.gain(*LATER, ways=[Way.GO, Way.THIRTY_ONE])
    yield Idea("go", size, Points.BOTH, "Leave them the go", because)
