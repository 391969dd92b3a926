"""The kind of error that a toss or play was, so that a career can find the ones that recur."""

from enum import StrEnum

from crib.core.view import Phase, View
from crib.engine.options import PlayOption, TossOption, crib_stake
from crib.features.advice.grades import Grade

FEW_POINTS = 0.1
"""An error that gave up less than this was wrong because of the score."""


class Habit(StrEnum):
    """The values are stored."""

    WEAK_HAND = "weak_hand"
    FED_THEIR_CRIB = "fed_their_crib"
    STARVED_OWN_CRIB = "starved_own_crib"
    POOR_PEGGERS = "poor_peggers"
    TOSS_IGNORED_SCORE = "toss_ignored_score"
    MISSED_POINTS = "missed_points"
    TOOK_BAIT = "took_bait"
    FIVE_OR_21 = "five_or_21"
    POOR_LEAD = "poor_lead"
    OPENED_RUN = "opened_run"
    POOR_REPLY = "poor_reply"
    PLAY_IGNORED_SCORE = "play_ignored_score"
    LOWBALL_TOSS = "lowball_toss"
    LOWBALL_PLAY = "lowball_play"


AT_LOWBALL = (Habit.LOWBALL_TOSS, Habit.LOWBALL_PLAY)
"""The advice for every other habit would be the wrong way round there."""

ADVICE: dict[str, str] = {
    Habit.WEAK_HAND: "Keeping the weaker hand. Count what each starter would add.",
    Habit.FED_THEIR_CRIB: "Feeding their crib. Avoid fives, pairs and touching cards.",
    Habit.STARVED_OWN_CRIB: "Starving your crib. Give it fives, pairs or touching cards.",
    Habit.POOR_PEGGERS: "Keeping poor peggers. In a close choice, keep low cards.",
    Habit.TOSS_IGNORED_SCORE: "Tossing blind to the score. Ask who will count out first.",
    Habit.MISSED_POINTS: "Missing pegs. Look for a fifteen, pair, run or 31 each turn.",
    Habit.TOOK_BAIT: "Taking bait. Before you peg, ask what they can peg back.",
    Habit.FIVE_OR_21: "Making the count 5 or 21. Any ten-card then pegs two.",
    Habit.POOR_LEAD: "Weak leads. Lead under five, or a card that you can back up.",
    Habit.OPENED_RUN: "Opening runs. Play three or more ranks from the last card.",
    Habit.POOR_REPLY: "Not looking ahead. Keep an answer, and plan for the go.",
    Habit.PLAY_IGNORED_SCORE: "Pegging blind to the score. Ahead, play safe; behind, dare.",
    Habit.LOWBALL_TOSS: "Poor tosses at lowball. Keep cards far apart, and no fives.",
    Habit.LOWBALL_PLAY: "Pegging at lowball. Leave them the go, and cards that score.",
}


def habit_of(view: View, grade: Grade) -> Habit:
    if view.rules.lowball:
        return Habit.LOWBALL_TOSS if view.phase is Phase.TOSS else Habit.LOWBALL_PLAY
    best, chosen, for_score = grade.best, grade.chosen, grade.points < FEW_POINTS
    if isinstance(best, TossOption) and isinstance(chosen, TossOption):
        return Habit.TOSS_IGNORED_SCORE if for_score else _toss_habit(view, best, chosen)
    assert isinstance(best, PlayOption) and isinstance(chosen, PlayOption)
    return Habit.PLAY_IGNORED_SCORE if for_score else _play_habit(view, best, chosen)


def _toss_habit(view: View, best: TossOption, chosen: TossOption) -> Habit:
    crib = Habit.STARVED_OWN_CRIB if view.owns_crib else Habit.FED_THEIR_CRIB
    lost = {
        Habit.WEAK_HAND: best.hand - chosen.hand,
        crib: crib_stake(view) * (best.crib - chosen.crib),
        Habit.POOR_PEGGERS: best.pegging - chosen.pegging,
    }
    return max(lost, key=lost.__getitem__)


def _play_habit(view: View, best: PlayOption, chosen: PlayOption) -> Habit:
    if best.now != chosen.now:
        return Habit.MISSED_POINTS if best.now > chosen.now else Habit.TOOK_BAIT
    if view.total + chosen.card.value in (5, 21):
        return Habit.FIVE_OR_21
    if not view.pile:
        return Habit.POOR_LEAD
    gap, best_gap = (abs(option.card.rank - view.pile[-1].rank) for option in (chosen, best))
    return Habit.OPENED_RUN if 0 < gap <= 2 < best_gap else Habit.POOR_REPLY
