"""A second opinion on a reason, which never reads the engine's courses or the coach's sizes.

It deals the hidden cards many times, plays both moves out by the rules with a plain way of
pegging, and counts where the points went. Only the odds of the next player's cards are the
engine's.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from crib.core.cards import PACK, RANKS, SUITS, Card, Cards, ranks_of, without
from crib.core.scoring import MAX_COUNT, Kind, hand_total, rank_points, score_hand, score_play
from crib.core.view import Phase, room_passed
from crib.engine.options import Option, point_stakes
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.race import Goal, goal_of
from crib.features.advice.reasons import Reason

WORLDS, WORLDS_IN_A_RACE = 200, 600
Ranks = tuple[int, ...]

SCORES = {"fifteen", "thirty-one", "pair", "run"}
PEGS_OF = {
    "take-points": ({"now"}, SCORES),
    "avoid-points": ({"now"}, SCORES),
    "pair-in-reserve": ({"mine"}, {"pair"}),
    "five-or-21": ({"reply"}, {"fifteen", "thirty-one"}),
    "no-fifteen": ({"reply"}, {"fifteen"}),
    "no-run": ({"reply"}, {"run"}),
    "no-pair": ({"reply"}, {"pair"}),
    "no-thirty-one": ({"reply"}, {"thirty-one"}),
    "safer": ({"reply"}, SCORES),
    "low-pair-lead": ({"reply", "mine"}, {"fifteen", "pair"}),
    "trap-five": ({"mine"}, {"run"}),
    "eleven": ({"mine"}, {"thirty-one"}),
    "answer-ready": ({"mine"}, None),
    "score-later": ({"mine"}, None),
    "way-out": ({"mine"}, None),
    "partner": ({"partner"}, SCORES),
    "their-later": ({"theirs"}, None),
    "force-points": ({"reply", "theirs"}, None),
    "go": ({"mine", "partner", "theirs"}, {"go", "thirty-one"}),
}
"""Whose pegs each idea is about, and for what. None is for whichever score its words name."""
THE_END = {(whose, way) for whose in ("mine", "partner", "theirs") for way in ("go", "thirty-one")}
SHAPES = {
    "high-count": THE_END | {("reply", way) for way in SCORES},
    "low-cards": THE_END | {("mine", "pair")},
    "keep-run": {("mine", "run")},
}
"""The same, for the ideas that bear on several kinds of peg."""
IN_HAND = {"flush": Kind.FLUSH, "run": Kind.RUN, "fifteens": Kind.FIFTEEN, "pair": Kind.PAIR}
IN_A_RACE = {
    "peg-out": {"pegs"},
    "peg-holes": {"pegs"},
    "hold-them": {"pegs"},
    "count-out": {"hand"},
    "crib-out": {"crib"},
}


class Peg(NamedTuple):
    seat: int
    whose: str
    way: str
    points: int


class Played(NamedTuple):
    """One world after one move."""

    pegs: list[Peg]
    hand: int
    crib: int
    hands: dict[int, int]
    """The other seats'."""


def is_borne_out(appraisal: Appraisal, best: Option, other: Option, reason: Reason) -> bool:
    """Return whether the referee finds half of the gap, or more, where the reason puts it."""
    view, kind = appraisal.view, reason.kind
    stakes = point_stakes(view.rules, view.side)
    stake = [stakes[view.rules.side(seat)] for seat in range(view.rules.seats)]
    half = (best.points - other.points) / 2
    if kind in IN_HAND or kind in ("hand", "poor-hand"):
        gains = _hand_by_kind(appraisal, best.cards)
        gains.subtract(_hand_by_kind(appraisal, other.cards))
        whole = stake[view.seat] * gains.total()
        return whole >= half and (kind not in IN_HAND or gains[IN_HAND[kind]] >= whole / 2)
    worlds = list(_worlds(appraisal, best, other, kind))
    if kind in IN_A_RACE:
        goal = goal_of(appraisal, best, other)
        parts = {"hand", "crib"} if "hand and crib" in reason.words else IN_A_RACE[kind]
        return goal is not None and _race_gain(appraisal, goal, worlds, parts) >= goal.gap / 2
    gain: Counter[tuple[str, str]] = Counter()
    for world in worlds:
        for played, sign in zip(world, (1 / len(worlds), -1 / len(worlds)), strict=True):
            gain["show", "hand"] += sign * stake[view.seat] * played.hand
            gain["show", "crib"] += sign * stake[view.dealer] * played.crib
            for peg in played.pegs:
                gain[peg.whose, peg.way] += sign * stake[peg.seat] * peg.points
    pegging = sum(size for (whose, _), size in gain.items() if whose != "show")
    if kind == "position":
        return _is_the_side_that_gains(reason.words, gain, pegging, view.phase, view.owns_crib)
    if kind in ("feed-crib", "balk-crib", "pegging"):
        return (pegging if kind == "pegging" else gain["show", "crib"]) >= half
    if kind in SHAPES:
        return sum(gain[pegs] for pegs in sorted(SHAPES[kind])) >= half
    whose, ways = PEGS_OF[kind]
    if ways is None:
        ways = {way for way in SCORES if way in reason.words} or {"pair"}
    return sum(gain[each, way] for each in whose for way in ways) >= half


def _is_the_side_that_gains(
    words: str, gain: Counter[tuple[str, str]], pegging: float, phase: Phase, owns_crib: bool
) -> bool:
    theirs = sum(size for (whose, _), size in gain.items() if whose in ("reply", "theirs"))
    sides = {"ours": pegging - theirs, "theirs": theirs}
    if phase is Phase.TOSS:
        sides = {"ours": gain["show", "hand"], "theirs": 0.0, "pegging": pegging}
        sides["ours" if owns_crib else "theirs"] += gain["show", "crib"]
    named = "theirs" if "back:" in words or "push them" in words else "ours"
    named = "pegging" if "pegging matters" in words else named
    return sides[named] >= sum(max(each, 0) for each in sides.values()) / 2 > 0


def _hand_by_kind(appraisal: Appraisal, toss: Cards) -> Counter[Kind]:
    dealt, means = appraisal.view.dealt, Counter()
    for starter in without(PACK, dealt):
        for item in score_hand(without(dealt, toss), starter):
            means[item.kind] += item.points / (len(PACK) - len(dealt))
    return means


def _race_gain(
    appraisal: Appraisal, goal: Goal, worlds: list[tuple[Played, Played]], parts: set[str]
) -> float:
    """Return how much oftener the deal ends well, or less often ill, by some of its parts."""
    view, rules = appraisal.view, appraisal.view.rules

    def winner(played: Played) -> int:
        lead = max(score for side, score in enumerate(view.scores) if side != view.side)
        left = [goal.theirs + lead - score for score in view.scores]
        left[view.side] = goal.mine
        hands = {**played.hands, view.seat: played.hand}
        order = [(view.dealer + at) % rules.seats for at in range(1, rules.seats + 1)]
        scored = [(peg.seat, peg.points) for peg in played.pegs]
        for seat, points in (*scored, *((s, hands[s]) for s in order), (view.dealer, played.crib)):
            left[rules.side(seat)] -= points
            if left[rules.side(seat)] <= 0:
                return 1 if (rules.side(seat) == view.side) != rules.lowball else -1
        return 0

    def swapped(played: Played, source: Played) -> Played:
        return played._replace(**{part: getattr(source, part) for part in parts})

    with_it = [winner(each) for best, other in worlds for each in (best, swapped(other, best))]
    without_it = [winner(each) for best, other in worlds for each in (other, swapped(best, other))]
    won, lost = (with_it.count(end) - without_it.count(end) for end in (1, -1))
    return max(won, -lost) / len(with_it)


def _worlds(
    appraisal: Appraisal, best: Option, other: Option, kind: str
) -> Iterator[tuple[Played, Played]]:
    view, rules, random = appraisal.view, appraisal.view.rules, Random(0)
    tossing = view.phase is Phase.TOSS
    seen = (*view.dealt, *(card for _, card in view.plays), *filter(None, [view.starter]))
    unseen, holdings = without(PACK, seen), {} if tossing else appraisal.holdings
    others = [(view.seat + at) % rules.seats for at in range(1, rules.seats)]
    many = WORLDS_IN_A_RACE if kind in IN_A_RACE or kind.endswith("crib") else WORLDS
    likely = random.choices([*holdings], [*holdings.values()], k=many) if holdings else [()] * many
    for ranks in likely:
        pack, held, given = random.sample(unseen, len(unseen)), {}, []
        for seat in others:
            if tossing:
                dealt = [pack.pop() for _ in range(rules.dealt)]
                held[seat] = _keep(dealt, pack[0], rules.kept, rules.lowball)
                given += without(dealt, held[seat])
            elif seat == others[0]:
                held[seat] = [_take(pack, {rank}) for rank in ranks]
            else:
                possible = range(room_passed(view)[seat] + 1, len(RANKS) + 1)
                held[seat] = [_take(pack, possible) for _ in range(view.held[seat])]
        starter, pair = view.starter or pack.pop(), []
        hands = {
            seat: rank_points([*cards, *(c for s, c in view.plays if s == seat)], starter)
            for seat, cards in held.items()
        }
        for option in (best, other):
            toss = option.cards if tossing else view.tossed
            mine = without(view.hand, toss) if tossing else view.hand
            cards = {seat: ranks_of(each) for seat, each in {**held, view.seat: mine}.items()}
            first = None if tossing else option.cards[0].rank
            pegs = [] if kind in ("feed-crib", "balk-crib") else _play(appraisal, cards, first)
            crib = hand_total([*toss, *given, *pack][:4], starter, crib=True)
            pair.append(Played(pegs, hand_total(without(view.dealt, toss), starter), crib, hands))
        yield pair[0], pair[1]


def _take(pack: list[Card], ranks: range | set[int]) -> Card:
    return pack.pop(next((at for at, card in enumerate(pack) if card.rank in ranks), 0))


def _keep(dealt: list[Card], any_starter: Card, kept: int, lowball: bool) -> Cards:
    choose = min if lowball else max
    return choose(combinations(dealt, kept), key=lambda keep: rank_points(keep, any_starter))


def _play(appraisal: Appraisal, held: dict[int, Ranks], first: int | None) -> list[Peg]:
    """Play the deal out, from my card of rank `first` or else from the lead."""
    view, rules = appraisal.view, appraisal.view.rules
    pile, pegs, laid, passes = tuple(card.rank for card in view.pile), [], 0, 0
    seat = last = view.seat if first else rules.left_of(view.dealer)

    def later(by: int) -> str:
        if rules.side(by) != view.side:
            return "theirs"
        return "mine" if by == view.seat else "partner"

    while any(held.values()) or pile:
        rank = first if first and not laid else _choose(pile, held[seat], rules.lowball)
        if rank:
            whose = later(seat)
            if first and laid == 0:
                whose = "now"
            elif first and laid == 1 and not passes:
                whose = "reply"
            way, points = _score(pile, rank)
            pegs += [Peg(seat, whose, way, points)] if points else []
            at = held[seat].index(rank)
            held[seat] = held[seat][:at] + held[seat][at + 1 :]
            pile, last, laid, passes = (*pile, rank), seat, laid + 1, 0
        else:
            passes += 1
        if _count(pile) == MAX_COUNT or passes == rules.seats:
            pegs += [Peg(last, later(last), "go", 1)] if passes else []
            if rules.one_count:
                break
            pile, seat, laid, passes = (), last, laid + 1, 0
        seat = rules.left_of(seat)
    return pegs


@cache
def _count(pile: Ranks) -> int:
    return sum(min(rank, 10) for rank in pile)


@cache
def _score(pile: Ranks, rank: int) -> tuple[str, int]:
    """Return what a rank pegs for, and how much. A run or a pair takes the credit for both."""
    items = score_play([Card.of(each, "C") for each in pile], Card.of(rank, "C"))
    ways = [item.kind.value if item.kind.value in SCORES else "pair" for item in items]
    way = next((each for each in ("run", "pair", *ways) if each in ways), "")
    return way, sum(item.points for item in items)


@cache
def _risk(pile: Ranks) -> float:
    room = MAX_COUNT - _count(pile)
    replies = (rank for rank in RANKS if min(rank, 10) <= room and pile.count(rank) < len(SUITS))
    return sum(_score(pile, rank)[1] for rank in replies) / len(RANKS)


@cache
def _choose(pile: Ranks, held: Ranks, lowball: bool) -> int | None:
    """Take the points, give few, and play high before low."""
    sign = -1 if lowball else 1

    def worth(rank: int) -> float:
        return sign * (_score(pile, rank)[1] - 2 * _risk((*pile, rank)) + rank / 100)

    fitting = (rank for rank in held if _count(pile) + min(rank, 10) <= MAX_COUNT)
    return max(fitting, key=worth, default=None)
