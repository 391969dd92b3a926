"""Ranked tosses and plays, as reports."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from crib.core.cards import PACK, RANK_LETTERS, Cards, without
from crib.core.rules import STANDARD, Rules, Stakes
from crib.core.view import View
from crib.engine.options import Option, crib_stake, own_stake
from crib.features.advice.described import counts_after
from crib.features.advice.ranking import HandRange, PlayRanking, TossRanking, reason_asked_for
from crib.notation.cards import codes, rank_name, show_cards
from crib.notation.position import Position
from crib.notation.seats import seat_names
from crib.text.report import Block, Grid, Heading, Paragraph, Report
from crib.text.seats import game_name, the_score, who, who_briefly, whose_crib
from crib.text.words import capital, counted

RANGE_KEY = "Range is the hand's."
_SKUNK_SHOWN = 0.01
_STARTERS_WIDTH = 14
_HOLDINGS_SHOWN = 4
_HOLDINGS_LISTED = 20


def game_in_heading(position: Position) -> bool:
    """Return whether a ranking's heading says which game it is for."""
    rules = position.rules
    is_short = position.scores is not None and rules.target != STANDARD.target
    return is_short or not rules.is_six_card_for_two


def _heading(position: Position, view: View) -> str:
    rules = position.rules
    hand = f"{show_cards(position.hand)}, {whose_crib(view)}"
    game = "" if rules.is_six_card_for_two else f" in the {game_name(rules)} game"
    if position.scores is None:
        return f"{hand}{game and ','}{game}, leaving the score aside."
    if not game and rules.target != STANDARD.target:
        game = f" in a game to {rules.target}"
    if rules.stakes is Stakes.GAME_POINTS:
        game += ", for game points"
    if rules.seats > 2:
        return f"{hand},{game}. {the_score(view)}."
    return f"{hand}, you {position.scores[0]} and they {position.scores[1]}{game}."


def toss_key(rules: Rules) -> str:
    """Return what the figures of a toss mean."""
    if rules.lowball:
        return "Average points, of which yours count against you. Peg is their pegging less yours."
    if rules.sides > 2:
        return "Average points, of which a rival's count half. Peg is your pegging less theirs."
    if rules.seats > 2:
        return "Average points, without your partner's hand. Peg is your side's less theirs."
    return "Average points. Peg is your pegging less theirs."


def _play_key(rules: Rules) -> str:
    net = "your average pegging less theirs"
    if rules.lowball:
        net = "their average pegging less yours"
    elif rules.sides > 2:
        net = "your average pegging less half of your two rivals'"
    elif rules.seats > 2:
        net = "your side's average pegging less theirs"
    return f"Whole play is {net}, from this card to the last."


def toss_report(
    ranking: TossRanking, notes: Sequence[str] = (), why_not: str | None = None
) -> Report:
    position, chances = ranking.position, chances_shown(ranking.options)
    view = ranking.appraisal.view
    headings = ["Toss", "Keep", "Hand", "Crib", "Peg", "Total", *map(str.title, chances), "Range"]
    extreme = "Worst" if view.rules.lowball else "Best"
    headings.append("Starters" if chances else f"{extreme} starters")
    rows = [
        (
            *(show_cards(o.toss), show_cards(o.keep), f"{own_stake(view) * o.hand:z.2f}"),
            *(f"{crib_stake(view) * o.crib:+.2f}", f"{o.pegging:+.2f}"),
            *(f"{o.points:.2f}", *_chances(o, chances), f"{spread.low}-{spread.high}"),
            best_starters(spread, position.hand),
        )
        for o, spread in zip(ranking.options, ranking.ranges, strict=True)
    ]
    data = toss_data(ranking, notes, why_not)
    # To fit in 80 columns, each chance after the first pushes a column off the end.
    width = len(headings) - len(chances[1:])
    grid = Grid(
        headings[:width], [row[:width] for row in rows], range(2, min(width, len(headings) - 1))
    )
    key = toss_key(view.rules)
    if "Range" in headings[:width]:
        key += f" {RANGE_KEY}"
    blocks = [Paragraph(data["reason"]["words"]), grid, *_footer(key, data)]
    return Report(_heading(position, view), blocks, data)


def play_report(
    ranking: PlayRanking, notes: Sequence[str] = (), why_not: str | None = None
) -> Report:
    position, data = ranking.position, _play_data(ranking, notes, why_not)
    chances = chances_shown(ranking.options)
    headings = ["Play", "Count", "Pegs now", "Whole play", *map(str.title, chances)]
    count = ranking.appraisal.view.total
    rows = [
        (
            str(o.card),
            str(count + o.card.value),
            str(o.now),
            f"{o.points:+.2f}",
            *_chances(o, chances),
        )
        for o in ranking.options
    ]
    blocks = [
        Paragraph(_story(ranking)),
        Paragraph(data["reason"]["words"]),
        Grid(headings, rows, figures=range(1, len(headings))),
        *_holdings(ranking),
        *_footer(_play_key(position.rules), data),
    ]
    return Report(f"You hold {_heading(position, ranking.appraisal.view)}", blocks, data)


def toss_data(
    ranking: TossRanking, notes: Sequence[str] = (), why_not: str | None = None
) -> dict[str, Any]:
    options = [
        {
            "keep": codes(option.keep),
            "toss": codes(option.toss),
            "hand": option.hand,
            "crib": option.crib,
            "pegging": option.pegging,
            "points": option.points,
            **chances_data(option),
            "low": spread.low,
            "high": spread.high,
            "best_starters": codes(spread.best_starters),
        }
        for option, spread in zip(ranking.options, ranking.ranges, strict=True)
    ]
    return {"options": options, **_common(ranking, notes, why_not)}


def _play_data(ranking: PlayRanking, notes: Sequence[str], why_not: str | None) -> dict[str, Any]:
    position = ranking.position
    return {
        "options": [
            {"card": o.card.code, "now": o.now, "points": o.points, **chances_data(o)}
            for o in ranking.options
        ],
        "count": ranking.appraisal.view.total,
        "plays": [[seat_names(position.rules)[seat], card.code] for seat, card in position.plays],
        "ranks": {RANK_LETTERS[rank - 1]: chance for rank, chance in ranking.rank_chances.items()},
        "holdings": [
            {"ranks": [RANK_LETTERS[rank - 1] for rank in holding.ranks], "chance": holding.chance}
            for holding in ranking.holdings[:_HOLDINGS_LISTED]
        ],
        **_common(ranking, _play_notes(position, notes), why_not),
    }


def _common(
    ranking: TossRanking | PlayRanking, notes: Sequence[str], why_not: str | None
) -> dict[str, Any]:
    position, reason = ranking.position, reason_asked_for(ranking.appraisal, why_not)
    return {
        "reason": {"kind": reason.kind, "words": reason.words},
        "why": reason.in_full,
        "stakes": position.rules.stakes,
        "dealer": position.owns_crib,
        "dealt_by": seat_names(position.rules)[position.dealer_seat],
        "scores": position.scores,
        "target": position.rules.target,
        "id": position.id,
        "notes": list(notes),
    }


def _play_notes(position: Position, notes: Sequence[str]) -> list[str]:
    parts = (("your discards", position.discards), ("the starter", position.starter))
    if missing := " and ".join(name for name, given in parts if not given):
        return [*notes, f"Figures are averaged over what {missing} could be."]
    return list(notes)


def _story(ranking: PlayRanking) -> str:
    """Tell the play as it was understood, so that a slip in typing it shows."""
    told, plays = "", ranking.position.plays
    for (seat, card), count in zip(plays, counts_after([card for _, card in plays]), strict=True):
        if not told:
            joint = "Played: "
        elif count == card.value:
            joint = "; new count: "
        else:
            joint = ", "
        told += f"{joint}{who_briefly(ranking.appraisal.view, seat)} {card}"
    total = ranking.appraisal.view.total
    now = f"The count is {total}." if total else "It is your lead."
    return f"{told}. {now}" if told else now


def _holdings(ranking: PlayRanking) -> list[Block]:
    view = ranking.appraisal.view
    holder = capital(who(view, view.rules.left_of(view.seat)))
    they_have = f"{holder} {'have' if view.rules.seats == 2 else 'has'}"
    if not ranking.holdings:
        return [Heading(f"{they_have} no cards left.")]
    left, chances = len(ranking.holdings[0].ranks), sorted(ranking.rank_chances.items())
    ranks = [rank_name(rank) for rank, _ in chances]
    likeliest = ", ".join(
        f"{'-'.join(map(rank_name, holding.ranks))} ({_percent(holding.chance)})"
        for holding in ranking.holdings[:_HOLDINGS_SHOWN]
    )
    blocks: list[Block] = [
        Heading(f"{they_have} {counted(left, 'card')} left. The chance that they hold each rank:"),
        Grid(ranks, [[_percent(chance) for _, chance in chances]], figures=range(len(ranks))),
    ]
    if left > 1:
        blocks.append(Paragraph(f"Likeliest: {likeliest}."))
    return blocks


def _percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else f"{chance:.0%}"


def best_starters(spread: HandRange, dealt: Cards) -> str:
    """Name the starters that make the most of a hand.

    A rank stands for all its unseen cards. What does not fit is counted.
    """
    if spread.low == spread.high:
        return "any"
    names: list[str] = []
    for rank, group in groupby(spread.best_starters, key=lambda card: card.rank):
        cards = tuple(group)
        whole = cards == without([card for card in PACK if card.rank == rank], dealt)
        names += [rank_name(rank)] if whole else map(str, cards)
    text = " ".join(names)
    while len(text) > _STARTERS_WIDTH:
        names.pop()
        text = " ".join(names) + " ..."
    return text


def chances_shown(options: Sequence[Option]) -> list[str]:
    """Return the names of the chances that are worth a column."""
    likely = (
        n for n in ("skunk", "skunked") if max(getattr(o, n) for o in options) >= _SKUNK_SHOWN
    )
    return [] if options[0].win is None else ["win", *likely]


def chances_data(option: Option) -> dict[str, float | None]:
    known = option.win is not None
    return {name: getattr(option, name) if known else None for name in ("win", "skunk", "skunked")}


def _chances(option: Option, names: Sequence[str]) -> list[str]:
    return [f"{getattr(option, name):.1%}" for name in names]


def _footer(key: str, data: dict[str, Any]) -> list[Block]:
    return [
        Paragraph(key, "aside"),
        *map(Paragraph, (*data["notes"], f"Position ID: {data['id']}")),
    ]
