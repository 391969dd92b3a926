"""Ranked tosses and plays, as lines of ASCII within 78 columns and as data for JSON."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import wrap
from typing import Any

from crib.coach.ranking import HandRange, PlayRanking, TossRanking
from crib.core.cards import PACK, RANK_LETTERS, Card, Cards, without
from crib.core.facts import ME
from crib.core.rules import STANDARD
from crib.core.scoring import MAX_COUNT
from crib.engine.options import Option
from crib.narration.advice import rank_name, why_best
from crib.notation.cards import show_cards
from crib.notation.position import Position

WIDTH = 77
TOSS_KEY = "Average points. Peg is your pegging less theirs. Range is the hand's."
_STARTERS_WIDTH = 14
_HOLDINGS_SHOWN = 4
_HOLDINGS_LISTED = 20


def toss_heading(position: Position) -> str:
    whose = "your" if position.dealer else "their"
    return f"{show_cards(position.hand)}, {whose} crib{_score(position)}."


def toss_lines(ranking: TossRanking, notes: Sequence[str] = ()) -> list[str]:
    position, scored = ranking.position, ranking.position.scores is not None
    sign = 1 if position.dealer else -1
    rows = [
        f"{'Toss':<8}{'Keep':<15}{'Hand':>6}{'Crib':>7}{'Peg':>6}{'Total':>7}"
        f"{'Win':>{7 if scored else 0}.{3 * scored}}  Range Best starters"
    ]
    for option, spread in zip(ranking.options, ranking.ranges, strict=True):
        rows.append(
            f"{show_cards(option.toss):<8}{show_cards(option.keep):<15}{option.hand:6.2f}"
            f"{sign * option.crib:+7.2f}{option.pegging:+6.2f}{option.points:7.2f}{_win(option)}"
            f"{spread.low:>4}-{spread.high:<3}{best_starters(spread, position.hand)}"
        )
    return [
        *_wrapped(toss_heading(position)),
        *_wrapped(why_best(ranking.view, ranking.options)),
        "",
        *rows,
        "",
        *_wrapped(TOSS_KEY),
        *_footer(position, notes),
    ]


def play_lines(ranking: PlayRanking, notes: Sequence[str] = ()) -> list[str]:
    position, view = ranking.position, ranking.view
    deal = "your" if position.dealer else "their"
    rows = [f"Play  Count  Pegs now  Whole play{'    Win' * (position.scores is not None)}"]
    rows += [
        f"{o.card!s:<4}{view.total + o.card.value:>7}{o.now:>10}{o.points:+12.2f}{_win(o)}"
        for o in ranking.options
    ]
    return [
        *_wrapped(f"You hold {show_cards(position.hand)}, {deal} crib{_score(position)}."),
        *_wrapped(_story(ranking)),
        *_wrapped(why_best(view, ranking.options)),
        "",
        *rows,
        "",
        *_holding_lines(ranking),
        "",
        *_wrapped("Whole play is your average pegging less theirs, from this card to the last."),
        *_footer(position, _play_notes(position, notes)),
    ]


def toss_data(ranking: TossRanking, notes: Sequence[str] = ()) -> dict[str, Any]:
    options = [
        {
            "keep": _codes(option.keep),
            "toss": _codes(option.toss),
            "hand": option.hand,
            "crib": option.crib,
            "pegging": option.pegging,
            "points": option.points,
            "win": option.win,
            "low": spread.low,
            "high": spread.high,
            "best_starters": _codes(spread.best_starters),
        }
        for option, spread in zip(ranking.options, ranking.ranges, strict=True)
    ]
    return {"options": options, **_common(ranking, notes)}


def play_data(ranking: PlayRanking, notes: Sequence[str] = ()) -> dict[str, Any]:
    position = ranking.position
    return {
        "options": [
            {"card": o.card.code, "now": o.now, "points": o.points, "win": o.win}
            for o in ranking.options
        ],
        "count": ranking.view.total,
        "plays": [["me" if seat == ME else "them", card.code] for seat, card in position.plays],
        "ranks": {RANK_LETTERS[rank - 1]: chance for rank, chance in ranking.rank_chances.items()},
        "holdings": [
            {"ranks": [RANK_LETTERS[rank - 1] for rank in holding.ranks], "chance": holding.chance}
            for holding in ranking.holdings[:_HOLDINGS_LISTED]
        ],
        **_common(ranking, _play_notes(position, notes)),
    }


def _common(ranking: TossRanking | PlayRanking, notes: Sequence[str]) -> dict[str, Any]:
    position = ranking.position
    return {
        "why": why_best(ranking.view, ranking.options),
        "dealer": position.dealer,
        "scores": position.scores,
        "target": position.target,
        "id": position.id,
        "notes": list(notes),
    }


def _play_notes(position: Position, notes: Sequence[str]) -> list[str]:
    parts = (("your discards", position.discards), ("the starter", position.starter))
    if missing := " and ".join(name for name, given in parts if not given):
        return [*notes, f"Figures are averaged over what {missing} could be."]
    return list(notes)


def _story(ranking: PlayRanking) -> str:
    """The play as it was understood, so that a slip in typing it shows."""
    told, count = "", 0
    for seat, card in ranking.position.plays:
        if fresh := count + card.value > MAX_COUNT:
            count = 0
        count += card.value
        joint = "; new count: " if fresh else ", " if told else "Played: "
        told += f"{joint}{'you' if seat == ME else 'they'} {card}"
    now = f"The count is {ranking.view.total}." if ranking.view.total else "It is your lead."
    return f"{told}. {now}" if told else now


def _holding_lines(ranking: PlayRanking) -> list[str]:
    if not ranking.holdings:
        return ["They have no cards left."]
    left, chances = len(ranking.holdings[0].ranks), sorted(ranking.rank_chances.items())
    lines = [
        f"They have {left} card{'s' * (left > 1)} left. The chance that they hold each rank:",
        "".join(f"{rank_name(rank):>5}" for rank, _ in chances),
        "".join(f"{_percent(chance):>5}" for _, chance in chances),
    ]
    likeliest = ", ".join(
        f"{'-'.join(map(rank_name, holding.ranks))} ({_percent(holding.chance)})"
        for holding in ranking.holdings[:_HOLDINGS_SHOWN]
    )
    return lines + (_wrapped(f"Likeliest: {likeliest}.") if left > 1 else [])


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else f"{chance:.0%}"


def best_starters(spread: HandRange, dealt: Cards) -> str:
    """A rank stands for all its unseen cards. What does not fit is counted."""
    if spread.low == spread.high:
        return "any"
    names: list[str] = []
    for rank, group in groupby(spread.best_starters, key=lambda card: card.rank):
        cards = tuple(group)
        whole = cards == without([card for card in PACK if card.rank == rank], dealt)
        names += [rank_name(rank)] if whole else map(str, cards)
    shown = len(names)
    while len(text := " ".join(names[:shown]) + " ..." * (shown < len(names))) > _STARTERS_WIDTH:
        shown -= 1
    return text


def _win(option: Option) -> str:
    return "" if option.win is None else f"{option.win:7.1%}"


def _score(position: Position) -> str:
    if position.scores is None:
        return ", leaving the score aside"
    game = "" if position.target == STANDARD.target else f" in a game to {position.target}"
    return f", you {position.scores[0]} and they {position.scores[1]}{game}"


def _footer(position: Position, notes: Sequence[str]) -> list[str]:
    return [*(line for note in notes for line in _wrapped(note)), f"Position ID: {position.id}"]


def _wrapped(text: str) -> list[str]:
    return wrap(text, WIDTH, break_on_hyphens=False)


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.code for card in cards]
