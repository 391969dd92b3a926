"""Why one toss or play beats another, from the engine's values and from what the seat can see."""

from collections.abc import Iterable, Sequence

from crib.core.cards import PACK, RANK_LETTERS, TEN, Card, Cards, without
from crib.core.pegging import playable
from crib.core.scoring import MAX_COUNT, hand_total, points_of, score_play
from crib.core.view import View
from crib.engine.options import Option, PlayOption, TossOption
from crib.narration.counting import peg_reason
from crib.notation.cards import show_cards

EQUAL_POINTS = 0.1
EQUAL_CHANCE = 0.003
"""Options as close as this in both points and the chance of winning are called near-equal."""

_FAIR_SHARE = 1 / 3
"""How much of a difference a cause must explain to be given as the reason for it."""
_MOST_RANKS_NAMED = 4


def why_better(view: View, best: Option, other: Option) -> str:
    """One sentence, addressed to the seat. `best` is the one that the engine ranks higher."""
    gain = best.points - other.points
    if _goes_out(view, best, other):
        return f"Playing {_named(best)} pegs out at once, and {_named(other)} does not."
    if _near_equal(best, other):
        pair = f"{_doing(best)} and {_doing(other)}"
        if gain > -EQUAL_POINTS:
            return f"There is next to nothing between {pair}."
        return f"At this score {pair} win about equally often, though the second averages more."
    if gain < EQUAL_POINTS:
        return _for_the_score(view, best, other)
    if isinstance(best, TossOption) and isinstance(other, TossOption):
        reason = _toss_reason(view, best, other)
    else:
        assert isinstance(best, PlayOption) and isinstance(other, PlayOption)
        reason = _play_reason(view, best, other)
    claim = f"{_verb(best).title()} {_named(best)} beats {_named(other)}"
    return f"{claim} by {gain:.1f} points on average: {reason}."


def why_best(view: View, options: Sequence[Option]) -> str:
    """Why the first of the engine's options beats the next that is not the same but for suits."""
    best, *others = options
    for other in others:
        same_ranks = sorted(c.rank for c in other.cards) == sorted(c.rank for c in best.cards)
        if not same_ranks or (isinstance(best, TossOption) and not _near_equal(best, other)):
            return why_better(view, best, other)
    return "It makes no difference which you play." if others else "It is your only play."


def rank_name(rank: int) -> str:
    return RANK_LETTERS[rank - 1].replace("T", "10")


def _near_equal(best: Option, other: Option) -> bool:
    edge = (best.win or 0) - (other.win or 0)
    return edge < EQUAL_CHANCE and best.points - other.points < EQUAL_POINTS


def _named(option: Option) -> str:
    return show_cards(sorted(option.cards))


def _verb(option: Option) -> str:
    return "tossing" if isinstance(option, TossOption) else "playing"


def _doing(option: Option) -> str:
    return f"{_verb(option)} {_named(option)}"


def _need(view: View) -> int:
    return view.rules.target - view.scores[view.side]


def _goes_out(view: View, best: Option, other: Option) -> bool:
    if isinstance(best, PlayOption) and isinstance(other, PlayOption):
        return best.win is not None and best.now >= _need(view) > other.now
    return False


def _for_the_score(view: View, best: Option, other: Option) -> str:
    ours, theirs = 100 * (best.win or 0), 100 * (other.win or 0)
    places = int(ours - theirs < 2)
    score = f"{view.scores[view.side]} to {view.scores[1 - view.side]}"
    claim = (
        f"At {score}, {_doing(best)} wins more often than"
        f" {_named(other)} ({ours:.{places}f}% against {theirs:.{places}f}%)"
    )
    if cause := _score_reason(view, best, other):
        return f"{claim}: {cause}."
    points = "fewer" if other.points - best.points >= EQUAL_POINTS else "about the same"
    return f"{claim}, though it averages {points} points."


def _score_reason(view: View, best: Option, other: Option) -> str | None:
    if isinstance(best, PlayOption) and isinstance(other, PlayOption):
        their_need = view.rules.target - view.scores[1 - view.side]
        ours, theirs = (
            sum(points >= their_need for points in _replies(view, option.card).values())
            for option in (best, other)
        )
        if ours < theirs:
            return f"fewer unseen cards let them peg out in reply, {ours} against {theirs}"
        return _invitation(view, best.card, other.card) or _at_once(view, best, other)
    assert isinstance(best, TossOption) and isinstance(other, TossOption)
    need, starters = _need(view), without(PACK, view.dealt)
    ours, theirs = (
        sum(hand_total(option.keep, starter) >= need for starter in starters)
        for option in (best, other)
    )
    if ours > theirs:
        return f"the hand makes the {need} that you need with {ours} starters, against {theirs}"
    gain, part = max(_parts(view, best, other))
    return part if gain >= EQUAL_POINTS else None


def _parts(view: View, best: TossOption, other: TossOption) -> list[tuple[float, str]]:
    """What each part of the deal gains, and how to say so where it does."""
    hand, crib, pegging = (
        best.hand - other.hand,
        best.crib - other.crib,
        best.pegging - other.pegging,
    )
    return [
        (hand, f"the hand that you keep is worth {hand:.1f} more"),
        (crib, f"it puts {crib:.1f} more in your crib")
        if view.owns_crib
        else (-crib, f"it gives {-crib:.1f} less to their crib"),
        (pegging, f"the cards that you keep peg {pegging:.1f} better"),
    ]


def _toss_reason(view: View, best: TossOption, other: TossOption) -> str:
    parts = _parts(view, best, other)
    (_, main), (second, also), (least, _) = sorted(parts, reverse=True)
    if second >= EQUAL_POINTS:
        return f"{main}, and {also}"
    if least <= -EQUAL_POINTS:
        names = ("the hand", "the crib", "the pegging")
        where = names[[gain for gain, _ in parts].index(least)]
        return f"{main}, which outweighs {-least:.1f} lost in {where}"
    return main


def _play_reason(view: View, best: PlayOption, other: PlayOption) -> str:
    if pegs := _at_once(view, best, other):
        return pegs
    worth = _FAIR_SHARE * (best.points - other.points)
    cause = _invitation(view, best.card, other.card, worth) or _answer_kept(view, best, other)
    cause = cause or "the cards that you have left do better in the rest of the play"
    return f"{other.card} pegs {other.now} now, but {cause}" if other.now > best.now else cause


def _at_once(view: View, best: PlayOption, other: PlayOption) -> str | None:
    if best.now <= other.now:
        return None
    return f"it pegs {peg_reason(score_play(view.pile, best.card))} at once"


def _invitation(view: View, best: Card, other: Card, worth: float = 0) -> str | None:
    """The reply that `other` invites, if `best` is safer by about `worth` points or more."""
    safe, risky = _replies(view, best), _replies(view, other)
    share = view.held[1 - view.seat] / max(len(_their_cards(view)), 1)
    if len(risky) <= len(safe) or (sum(risky.values()) - sum(safe.values())) * share <= worth:
        return None
    ranks = {card.rank for card in risky}
    names = [rank_name(rank) for rank in sorted(ranks)]
    if ranks >= set(range(TEN, TEN + 4)):
        names[-4:] = ["ten-card"]
    if len(names) > _MOST_RANKS_NAMED:
        return f"{len(risky)} unseen cards score on {other}, and {len(safe) or 'none'} on {best}"
    return (
        f"{other} lets them score with any {_listed(names, 'or')}"
        f" ({len(risky)} unseen card{'s' * (len(risky) > 1)}, against {len(safe) or 'none'})"
    )


def _answer_kept(view: View, best: PlayOption, other: PlayOption) -> str | None:
    """A scoring reply to `best` that the seat can score on in turn, where `other` has none."""

    def answered(card: Card) -> list[Card]:
        return [
            reply
            for reply in _replies(view, card)
            for mine in playable(without(view.hand, (card,)), view.total + card.value + reply.value)
            if score_play((*view.pile, card, reply), mine)
        ]

    if not (replies := answered(best.card)) or answered(other.card):
        return None
    names = [rank_name(rank) for rank in sorted({reply.rank for reply in replies})]
    return f"if they score on it with any {_listed(names, 'or')}, you can score straight back"


def _replies(view: View, card: Card) -> dict[Card, int]:
    """The cards that the opponent may hold which would score on this one, with their points."""
    fitting = playable(_their_cards(view), view.total + card.value)
    scored = {reply: points_of(score_play((*view.pile, card), reply)) for reply in fitting}
    return {reply: points for reply, points in scored.items() if points}


def _their_cards(view: View) -> Cards:
    """The unseen cards, less those that a go has ruled out."""
    if not view.held[1 - view.seat]:
        return ()
    total, passed, last = 0, 0, None
    for seat, card in (*view.plays, (view.seat, None)):
        ended = view.total == 0 if card is None else total + card.value > MAX_COUNT
        if total and (ended or seat == last == view.seat):
            passed = max(passed, MAX_COUNT - total)
        total, last = (0 if ended else total) + (card.value if card else 0), seat
    seen = (*view.dealt, view.starter, *(card for _, card in view.plays))
    return tuple(card for card in PACK if card not in seen and card.value > passed)


def _listed(words: Iterable[str], joint: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {joint} {last}" if others else last
