"""Why one toss or play beats another, in sentences addressed to the seat that chooses."""

from crib.core.cards import ranks_of
from crib.engine.options import Option, PlayOption, TossOption, own_stake
from crib.engine.question import needs
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.causes import (
    EQUAL_POINTS,
    Reason,
    SkunkLine,
    against,
    chief,
    is_a_race_for_two,
    named,
    skunk_line,
)
from crib.features.advice.grades import AtStake, Grade, Verdict, at_stake
from crib.features.advice.play_reasons import Plays
from crib.features.advice.standing import is_the_last_deal, standing, the_race
from crib.features.advice.toss_reasons import Tosses
from crib.text.words import capital

EQUAL_CHANCE = 0.003
"""Options as close as this, and as close in points, are called near-equal."""
LEAST_POINTS, LEAST_CHANCE = 0.03, 0.002
"""Smaller causes would not show in the figures."""


def why_best(appraisal: Appraisal) -> str:
    """Say why the best beats the next, and then any choice that looks better than it is."""
    best, *others = appraisal.options
    rivals = [o for o in others if ranks_of(o.cards) != ranks_of(best.cards) or _apart(best, o)]
    if not rivals:
        return "It makes no difference which you play." if others else "It is your only play."
    stake = own_stake(appraisal.view)
    most_now = max(rivals, key=lambda o: stake * o.now if isinstance(o, PlayOption) else o.points)
    tempting = most_now.points - best.points >= EQUAL_POINTS
    if isinstance(most_now, PlayOption) and isinstance(best, PlayOption):
        tempting = stake * most_now.now > stake * best.now
    return reason_for(appraisal, best, most_now if tempting else rivals[0]).words


def reason_for(appraisal: Appraisal, best: Option, other: Option) -> Reason:
    """Say in one sentence why `best` beats `other`."""
    comparison = _Comparison(appraisal, best, other, [])
    words = " ".join(comparison.sentences())
    return Reason("sum", words, comparison.covered, words)


def why_graded(appraisal: Appraisal, grade: Grade) -> Reason:
    """Say why the best move beats the one made or, if that is the best, the next."""
    other = grade.chosen
    if grade.verdict is Verdict.BEST:
        rivals = (o for o in appraisal.options if ranks_of(o.cards) != ranks_of(grade.best.cards))
        if grade.best is other:
            other = next(rivals, appraisal.options[1])
    return reason_for(appraisal, grade.best, other)


def with_standing(appraisal: Appraisal, reason: str) -> str:
    """Return a reason with par added, unless it has said so.

    In the last deal it tells the holes needed instead.
    """
    view = appraisal.view
    if not (appraisal.board and view.rules.is_six_card_for_two) or is_the_last_deal(view):
        return reason
    board = standing(appraisal.evaluator, view)
    return reason if board in reason else f"{reason} {board}"


def _apart(best: Option, other: Option) -> bool:
    return best.value - other.value >= EQUAL_CHANCE or best.points - other.points >= EQUAL_POINTS


def _causes(appraisal: Appraisal, best: Option, other: Option) -> Plays | Tosses:
    if isinstance(best, TossOption) and isinstance(other, TossOption):
        return Tosses(appraisal, best, other)
    assert isinstance(best, PlayOption) and isinstance(other, PlayOption)
    return Plays(appraisal, best, other)


class _Comparison:
    def __init__(self, appraisal: Appraisal, best: Option, other: Option, told: list[str]) -> None:
        """Compare two options. What has been `told` is not said again."""
        self._appraisal, self._view, self._told = appraisal, appraisal.view, told
        self._best, self._other, self._causes = best, other, _causes(appraisal, best, other)
        self._verb = "Tossing" if isinstance(best, TossOption) else "Playing"
        self._points = best.points - other.points
        self._wins = (best.win or 0) - (other.win or 0)
        self.covered = 0.0

    def sentences(self) -> list[str]:
        return [each for each in self._sentences() if each and each not in self._told]

    def _sentences(self) -> list[str]:
        view, best, other, causes = self._view, self._best, self._other, self._causes
        if not self._appraisal.board:
            return [self._on_points() if _apart(best, other) else self._near_equal()]
        if going_out := self._going_out():
            self.covered = 1
            return [going_out]
        stake = at_stake(view.rules, self._appraisal.options) or AtStake.GAME
        if line := skunk_line(view, stake, best, other):
            return self._for_the_line(line)
        if is_the_last_deal(view) and not is_a_race_for_two(view):
            return [the_race(view), self._in_any_race()]
        counted = not isinstance(causes, Tosses) or causes.all_counted
        if is_the_last_deal(view) or not counted:
            return self._in_the_race(counted=counted)
        if not _apart(best, other):
            return [self._near_equal()]
        if self._points >= EQUAL_POINTS:
            return [self._on_points()]
        return [standing(self._appraisal.evaluator, view), self._for_the_board()]

    def _going_out(self) -> str:
        """Say that just one of two cards reaches the last hole, if that is why it is better."""
        best, other, need = self._best, self._other, needs(self._view)[0]
        if not (isinstance(best, PlayOption) and isinstance(other, PlayOption)):
            return ""
        if self._view.rules.lowball:
            if other.now >= need > best.now:
                return f"Playing {named(other)} pegs out and loses, and {named(best)} does not."
        elif best.now >= need > other.now:
            return f"Playing {named(best)} pegs out at once, and {named(other)} does not."
        return ""

    def _in_any_race(self) -> str:
        """Compare the chances near the end, at a table whose show is not followed step by step."""
        if self._wins < EQUAL_CHANCE:
            return self._equally_often()
        if isinstance(self._causes, Plays):
            return self._for_the_board()
        reach = self._causes.reaching(needs(self._view)[0])
        if not self._view.rules.lowball and reach.size >= self._wins / 2:
            return _because(self._wins_more(), [reach.words])
        return f"{self._wins_more()}."

    def _equally_often(self) -> str:
        return f"{self._verb} {named(self._best)} and {named(self._other)} win about equally often."

    def _near_equal(self) -> str:
        verb = self._verb.lower()
        pair = f"{verb} {named(self._best)} and {verb} {named(self._other)}"
        if self._points > -EQUAL_POINTS:
            return f"There is next to nothing between {pair}."
        gains = "is better on points" if self._view.rules.lowball else "averages more"
        return f"At this score {pair} win about equally often, though the second {gains}."

    def _on_points(self) -> str:
        claim = f"{self._verb} {named(self._best)} beats {named(self._other)}"
        claim += f" by {self._points:.1f} points on average"
        if isinstance(self._causes, Tosses):
            self.covered = 1
            return f"{claim}: {self._causes.sum_in_words()}."
        words, self.covered = chief(self._causes.points(), self._points, LEAST_POINTS)
        assert isinstance(self._best, PlayOption) and isinstance(self._other, PlayOption)
        greedier, meeker = (self._other, self._best)
        if self._view.rules.lowball:
            greedier, meeker = meeker, greedier
        if greedier.now > meeker.now:
            claim += f", though {named(greedier)} pegs {greedier.now} now"
        return _because(claim, words)

    def _wins_more(self) -> str:
        wins = against(self._best.win or 0, self._other.win or 0)
        return f"{self._verb} {named(self._best)} wins {wins} for {named(self._other)}"

    def _for_the_board(self) -> str:
        """Say how the better choice gains on the side that matters here, at a cost in points."""
        causes = list(self._causes.points())
        whole = sum(cause.size for cause in causes if cause.size > 0)
        words, self.covered = chief(causes, whole, LEAST_POINTS)
        if isinstance(tosses := self._causes, Tosses) and tosses.all_counted and tosses.trades:
            words, self.covered = [tosses.sum_in_words()], 1
        return _because(self._wins_more(), words)

    def _in_the_race(self, *, counted: bool) -> list[str]:
        view, causes, race = self._view, self._causes, the_race(self._view)
        keep = ""
        if (
            isinstance(causes, Tosses)
            and not view.owns_crib
            and (how := causes.reaching(needs(view)[0]).words)
        ):
            keep = f"Keeping {how}."
        if self._wins < EQUAL_CHANCE:
            return [race, keep, self._equally_often()]
        ends = dict(causes.for_the_game())
        words, covered = chief(ends, self._wins, LEAST_CHANCE)
        if covered < 1 / 2 and counted and self._points >= EQUAL_POINTS:
            return [race, keep, self._on_points()]
        if covered < 1 / 2 and chief(causes.points(), 1, LEAST_POINTS)[0]:
            return [race, keep, self._for_the_board()]
        self.covered, how = covered, ""
        if isinstance(causes, Plays) and words:
            theirs = ends[max(ends)]
            by, _ = chief(causes.points(mine=not theirs, theirs=theirs), 0, LEAST_POINTS)
            how = f"{capital(by[0])}." if by else ""
        return [race, keep, _because(self._wins_more(), words), how]

    def _for_the_line(self, line: SkunkLine) -> list[str]:
        doing = f"{self._verb.lower()} {named(self._best)}"
        claim = f"After {doing} {line.result} after {named(self._other)}"
        gain, causes = abs(line.chances[0] - line.chances[1]), self._causes
        if (
            isinstance(causes, Tosses)
            and line.mine
            and (reach := causes.reaching(line.holes)).size >= gain / 2
        ):
            self.covered = min(reach.size / gain, 1)
            return [line.words, f"{claim}: {reach.words}."]
        found = list(causes.points(mine=line.mine, theirs=not line.mine))
        if not any(cause.size >= LEAST_POINTS for cause in found):
            found = list(causes.points())
        words, self.covered = chief(found, sum(c.size for c in found if c.size > 0), LEAST_POINTS)
        return [line.words, _because(claim, words)]


def _because(claim: str, causes: list[str]) -> str:
    first, *more = causes or [""]
    return " ".join(
        [f"{claim}: {first}." if first else f"{claim}.", *(f"Also, {each}." for each in more)]
    )
