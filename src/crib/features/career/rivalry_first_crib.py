"""How much the first crib matters in a rivalry, and whether there are enough games to tell."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from crib.storage.rivalries import LikeGames
from crib.text.words import counted

FEWEST_GAMES = 10
"""Each must have dealt first so often before anything is concluded."""
_SMALL = 0.05
_Z = 1.96


class Share(NamedTuple):
    wins: int
    games: int

    def __str__(self) -> str:
        return f"{self.wins:,} of {self.games:,}" if self.games else "no games"

    @property
    def of_the_other(self) -> "Share":
        return Share(self.games - self.wins, self.games)


class FirstCrib(NamedTuple):
    """Each one's wins in the games that they dealt first."""

    ours: Share
    theirs: Share

    @property
    def games(self) -> int:
        return self.ours.games + self.theirs.games

    @property
    def gain(self) -> float | None:
        """A player's share of wins with the first crib, less their share without it.

        It is the same for both, so the better player's skill is not taken for the crib's.
        """
        if not (self.ours.games and self.theirs.games):
            return None
        return self.ours.wins / self.ours.games + self.theirs.wins / self.theirs.games - 1

    @property
    def interval(self) -> tuple[float, float] | None:
        """The gain's 95% interval. A win and a loss are added to each, so a sweep is not sure."""
        if self.gain is None:
            return None
        padded = [((share.wins + 1) / (share.games + 2), share.games + 2) for share in self]
        centre = sum(rate for rate, _ in padded) - 1
        margin = _Z * sqrt(sum(rate * (1 - rate) / games for rate, games in padded))
        return max(centre - margin, -1), min(centre + margin, 1)


def first_crib(decided: Sequence[LikeGames]) -> FirstCrib:
    games: Counter[tuple[int | None, int | None]] = Counter()
    for group in decided:
        games[group.dealt_first, group.won] += group.games
    return FirstCrib(
        Share(games[1, 1], games[1, 1] + games[1, 0]),
        Share(games[0, 0], games[0, 0] + games[0, 1]),
    )


def verdict(crib: FirstCrib) -> str:
    """Say who wins with the first crib, and no more of why than the games can show."""
    wins = crib.ours.wins + crib.theirs.wins
    fact = f"Whoever had the first crib won {wins:,} of {counted(crib.games, 'game')}."
    fewest = min(crib.ours.games, crib.theirs.games)
    if crib.gain is None or crib.interval is None or fewest < FEWEST_GAMES:
        if crib.games >= 2 * FEWEST_GAMES:
            return f"{fact} One of you has had it in too few games to tell whether it matters."
        return f"{fact} That is too few games to tell whether it matters."
    low, high = crib.interval
    size = counted(max(round(abs(crib.gain) * 100), 1), "game")
    if low > 0:
        return f"{fact} It helps: each of you wins about {size} in 100 more with it than without."
    if high < 0:
        return f"{fact} Oddly, each of you wins about {size} in 100 fewer with it than without."
    if max(-low, high) <= _SMALL:
        return f"{fact} It makes little or no difference between you."
    return f"{fact} That could be luck: there are too few games to tell whether it matters."


def interval_words(low: float, high: float) -> str:
    return (
        f"The first crib is worth between {low * 100:+z.0f} and {high * 100:+z.0f} wins in 100"
        " games, compared with not having it. That is a 95% interval: a range made in this way"
        " holds the true figure 19 times in 20."
    )
