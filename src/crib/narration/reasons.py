"""Why the computer chose as it did, in plain words, from the reasons stored with the choice."""

from textwrap import wrap

from crib.core.cards import Card, Cards
from crib.narration.all_rounder import all_rounder_lines
from crib.narration.errors import counted
from crib.players.base import Reasons
from crib.players.classic.learning import PEG
from crib.players.classic.rules import RULES
from crib.players.classic.situations import Situation

WIDTH = 75

_MIXED = "Its card was all but as good as the best, and it varies to be hard to read."
_RULE_WORDS = {str(rule.number): rule.words for rule in RULES}


def reason_lines(reasons: Reasons, chosen: Cards) -> list[str]:
    """Why a card was played or cards were tossed, as ASCII lines of at most `WIDTH` columns."""
    if reasons.get("by") == "expert":
        return _expert_lines(reasons, chosen)
    if reasons.get("by") == "all-rounder":
        return all_rounder_lines(reasons)
    if reasons.get("by") != "classic":
        return [f"The computer kept no reasons for {_and(chosen)}."]
    if reasons["ask"] == "toss":
        return _toss_lines(reasons, chosen)
    return _play_lines(reasons["cards"], chosen[0])


def _expert_lines(reasons: Reasons, chosen: Cards) -> list[str]:
    options = [(tuple(map(Card, row["cards"])), row) for row in reasons["options"]]
    if len(options) == 1:
        return [f"{_and(options[0][0])} was the only card that it could play."]
    points = "hand, crib and pegging" if reasons["ask"] == "toss" else "pegging from there on"
    scouted = counted(deals := reasons.get("scouted", 0), "deal")
    return [
        "It takes the best chance of winning the game, from what it can see:",
        *(
            f"  {_and(cards):<12} wins {row['win']:6.1%}  points {row['points']:+6.2f}"
            for cards, row in options
        ),
        f"Points are its average {points}, net of your pegging.",
        *[_MIXED] * (sorted(chosen) != sorted(options[0][0])),
        *[f"It allowed for your habits, from {scouted} that you had shown."] * bool(deals),
    ]


def _play_lines(options: list[Reasons], card: Card) -> list[str]:
    if len(options) == 1:
        return [f"{card} was the only card that it could play."]
    (played,) = [option for option in options if option["card"] == card.code]
    others = [option for option in options if option is not played]
    others.sort(key=_value, reverse=True)

    lines = [f"It rates each card and plays the highest. {card} rated {_signed(_value(played))}:"]
    for number, points in played["rules"].items():
        lines.append(_row(points, f"Rule {number}: it {_RULE_WORDS[number]}"))
    if not played["rules"]:
        lines.append(_row(0, "None of the eighteen rules fits it"))
    lines += _history_lines(played)

    lines.append("Its other cards:" if len(others) > 1 else "Its other card:")
    for other in others:
        parts = [f"rule {number} {_signed(points)}" for number, points in other["rules"].items()]
        if other["evidence"]:
            parts.append(f"history {_signed(other['history'])}")
        lines += _rows(
            _value(other), f"{Card(other['card'])}: {', '.join(parts) or 'no rule fits'}"
        )
    for remark in _remarks(played, others):
        lines += wrap(remark, WIDTH)
    return lines


def _history_lines(option: Reasons) -> list[str]:
    if not option["evidence"]:
        return [_row(0, "Card history: it had seen no play like this one")]
    lines = [
        _row(option["history"], "Card history: how such plays did, beyond what the rules said")
    ]
    for record in option["evidence"]:
        times = "once" if record["seen"] == 1 else f"{record['seen']:,} times"
        words = Situation.from_key(record["situation"]).words()
        lines += _rows(None, f"Seen {times}, averaging {_signed(record['missed'])}: {words}")
    return lines


def _remarks(played: Reasons, others: list[Reasons]) -> list[str]:
    remarks = []
    card, next_best = Card(played["card"]), Card(others[0]["card"])
    if _value(played) == _value(others[0]) and card.rank != next_best.rank:
        remarks.append("A tie goes to the higher card.")
    by_rules = max([played, *others], key=lambda o: (sum(o["rules"].values()), _rank(o)))
    if by_rules is not played:
        remarks.append(f"By the rules alone it would have played {Card(by_rules['card'])}.")
    remarks.append(f"These are ratings, not pegs: about {PEG} of them make one peg.")
    return remarks


def _toss_lines(reasons: Reasons, chosen: Cards) -> list[str]:
    effect = "adds 2 in its own crib" if reasons["own_crib"] else "costs 2 in the other crib"
    lines = wrap(
        f"It tossed {_and(chosen)}. It keeps the hand that scores most on average, over every"
        f" card that could be cut. Tossing a pair or a fifteen {effect}.",
        WIDTH,
    )
    lines.append(f"  {'Best tosses':<14}{'Hand':>6}{'Crib':>6}{'Total':>7}")
    for option in reasons["tosses"]:
        hand, crib = option["hand"], option["crib"]
        toss = _and(tuple(map(Card, option["cards"])))
        lines.append(f"  {toss:<14}{hand:>6.2f}{_signed(crib):>6}{hand + crib:>7.2f}")
    return lines


def _value(option: Reasons) -> float:
    return float(sum(option["rules"].values()) + option["history"])


def _rank(option: Reasons) -> int:
    return Card(option["card"]).rank


def _row(points: float, words: str) -> str:
    return f"{_signed(points):>8}  {words}"


def _rows(points: float | None, words: str) -> list[str]:
    """A row that may need more than one line."""
    margin = " " * len(_row(0, ""))
    first = margin if points is None else _row(points, "")
    return wrap(words, WIDTH, initial_indent=first, subsequent_indent=margin + "  ")


def _signed(points: float) -> str:
    points = round(points, 2)
    return f"{points:+g}" if points else "0"


def _and(cards: Cards) -> str:
    return " and ".join(map(str, sorted(cards)))
