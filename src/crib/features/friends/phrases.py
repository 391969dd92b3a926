"""What one person may say to another, and which of it suits a moment.

The choice rests only on what is face up, so not even the remark that is sent can hint at a hand.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crib.core.rules import Rules
from crib.table.frames import Frame, OnShow, ScoreTag

MOST_OFFERED = 6
_BIG_HAND, _POOR_HAND = 12, 2
_BIG_LEAD = 15
_LAST_STRETCH = 20

_PHRASES = {
    "spoken to": ("Thank you!", "Ha! Very good."),
    "won": ("Thank you for the game.", "The cards were kind to me.", "Shall we play another?"),
    "lost": (
        "Well played. You earned that.",
        "Thank you for the game.",
        "I will get you next time!",
    ),
    "their big hand": ("What a hand!", "Leave some points for me!"),
    "their poor hand": ("Bad luck.", "It happens to us all."),
    "partner's big hand": ("Well done, partner!",),
    "partner's poor hand": ("Never mind, partner.",),
    "my big hand": ("That will do nicely.", "I was lucky with the cut."),
    "my poor hand": ("The less said, the better.", "Who dealt this?"),
    "they pegged": ("Nicely pegged.", "I walked into that one."),
    "partner pegged": ("Well done, partner!",),
    "I pegged": ("Every point counts.",),
    "opening": ("Hello! Good to see you.", "Good luck!"),
    "close finish": ("This is going to be close!",),
    "ahead": ("There is a long way to go yet.",),
    "behind": ("I can still catch you!",),
    "my turn": ("Let me think.", "Sorry to keep you waiting."),
    "their turn": ("Take your time.", "Your turn, when you are ready."),
    "in play": ("I am enjoying this.", "I must go for now. Back later!"),
    "over": ("Goodbye for now.",),
}


class Phrase(NamedTuple):
    id: str
    text: str


class FaceUp(NamedTuple):
    """The part of a frame that everyone at the table can see."""

    scores: tuple[int, ...]
    is_opening: bool
    show: OnShow | None
    tag: ScoreTag | None


def face_up(frame: Frame) -> FaceUp:
    return FaceUp(frame.scores, frame.deal <= 1 and not frame.starter, frame.show, frame.tag)


def _phrases_of(occasion: str) -> list[Phrase]:
    return [Phrase(f"{occasion} {n}", text) for n, text in enumerate(_PHRASES[occasion], 1)]


EVERY_PHRASE = [phrase for occasion in _PHRASES for phrase in _phrases_of(occasion)]


def for_occasions(occasions: Iterable[str]) -> list[Phrase]:
    """Return a few phrases. Those of the last occasion, which suit any moment, are always there."""
    *special, usual = map(_phrases_of, occasions)
    return [phrase for each in special for phrase in each][: MOST_OFFERED - len(usual)] + usual


def occasions(
    table: FaceUp, rules: Rules, seat: int, *, winner: int | None, awaited: bool, spoken_to: bool
) -> Iterator[str]:
    """Yield what a seat might speak of, the most fitting first."""
    if spoken_to:
        yield "spoken to"
    if winner is not None:
        yield "won" if winner == rules.side(seat) else "lost"
        yield "over"
        return
    if table.is_opening:
        yield "opening"
    if not rules.lowball:  # There, points are nothing to be glad of.
        yield from _points(table, rules, seat)
        yield from _standing(table.scores, rules, rules.side(seat))
    if awaited:
        yield "my turn"
    elif table.show is None:
        yield "their turn"
    yield "in play"


def _points(table: FaceUp, rules: Rules, seat: int) -> Iterator[str]:
    def by_whose(scorer: int, mine: str, partners: str, theirs: str) -> str:
        if scorer == seat:
            return mine
        return partners if rules.side(scorer) == rules.side(seat) else theirs

    if (show := table.show) is None:
        if table.tag and table.tag.cards:
            yield by_whose(table.tag.seat, "I pegged", "partner pegged", "they pegged")
    elif show.points is not None and show.points >= _BIG_HAND:
        yield by_whose(show.seat, "my big hand", "partner's big hand", "their big hand")
    elif show.points is not None and show.points <= _POOR_HAND:
        yield by_whose(show.seat, "my poor hand", "partner's poor hand", "their poor hand")


def _standing(scores: tuple[int, ...], rules: Rules, side: int) -> Iterator[str]:
    ours, theirs = scores[side], max(scores[:side] + scores[side + 1 :])
    if min(ours, theirs) >= rules.target - _LAST_STRETCH:
        yield "close finish"
    elif theirs - ours >= _BIG_LEAD:
        yield "behind"
    elif ours - theirs >= _BIG_LEAD and ours < rules.target - _LAST_STRETCH:
        yield "ahead"
