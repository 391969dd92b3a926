"""Why the computer chose as it did, in plain words, from the reasons stored with the choice."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from crib.core.cards import Card, Cards
from crib.core.rules import STANDARD, Rules, Stakes
from crib.players.base import Reasons
from crib.players.classic.learning import PEG
from crib.players.classic.rules import RULES
from crib.players.classic.situations import Situation
from crib.text.report import Block, Grid, Paragraph
from crib.text.words import counted

SKUNKS_SHOWN = 0.005
"""The least difference between its choices that is worth a column."""

_RULE_WORDS = {str(rule.number): rule.words for rule in RULES}


def reason_blocks(reasons: Reasons, chosen: Cards, rules: Rules = STANDARD) -> list[Block]:
    """Return why a card was played or cards were tossed."""
    explain: dict[str, Callable[[Reasons, Cards], Iterator[Block]]] = {
        "expert": partial(_expert, rules),
        "all-rounder": _all_rounder,
        "classic": _classic_play,
    }
    if (by := reasons.get("by")) not in explain:
        return [Paragraph(f"The computer kept no reasons for {_and(chosen)}.")]
    if by == "classic" and reasons["ask"] == "toss":
        return list(_classic_toss(reasons, chosen))
    if len(reasons["cards" if by == "classic" else "options"]) == 1:
        return [Paragraph(f"{_and(chosen)} was the only card that it could play.")]
    return list(explain[by](reasons, chosen))


def _expert(rules: Rules, reasons: Reasons, chosen: Cards) -> Iterator[Block]:
    rows = [
        (_and(row["cards"]), f"{row['win']:.1%}", f"{row['points']:+.2f}")
        for row in reasons["options"]
    ]
    aim = (
        "the most game points"
        if reasons.get("stakes") == Stakes.GAME_POINTS
        else "the best chance of winning the game"
    )
    yield Paragraph(f"It takes {aim}, from what it can see:")
    skunks = [row.get("skunks", 0) for row in reasons["options"]]
    if max(skunks) - min(skunks) < SKUNKS_SHOWN:
        yield Grid(("Cards", "Wins", "Points"), rows, (1, 2))
    else:
        wider = [(*row, f"{net:+z.1%}") for row, net in zip(rows, skunks, strict=True)]
        yield Grid(("Cards", "Wins", "Points", "Skunks"), wider, (1, 2, 3))
        yield Paragraph("Skunks are its chance of giving one, less that of taking one.")
    points = "hand, crib and pegging" if reasons["ask"] == "toss" else "pegging from there on"
    if rules.lowball:
        yield Paragraph(f"Points are yours less its own, on average, in {points}.")
    elif rules.sides > 2:
        yield Paragraph(f"Points are its average {points}, less half of what its rivals get there.")
    elif rules.seats > 2:
        yield Paragraph(f"Points are its average {points}, for its side less the other.")
    else:
        yield Paragraph(f"Points are its average {points}, net of your pegging.")
    if _and(chosen) != rows[0][0]:
        yield Paragraph(
            "Its choice was all but as good as the best, and it varies to be hard to read."
        )
    if deals := reasons.get("scouted", 0):
        seen = counted(deals, "deal")
        yield Paragraph(f"It allowed for your habits, from {seen} that you had shown.")


def _all_rounder(reasons: Reasons, _: Cards) -> Iterator[Block]:
    rows = [(_and(row["cards"]), f"{row['worth']:+.2f}") for row in reasons["options"]]
    over = "its hand and the crib" if reasons["ask"] == "toss" else "its card and the next two"
    gain = "Your points less its own" if reasons["lowball"] else "Its side's net points"
    yield Paragraph("It goes by average points, from what it can see:")
    yield Grid(("Cards", "Points"), rows, (1,))
    yield Paragraph(f"{gain}, over {over}.")


def _classic_toss(reasons: Reasons, chosen: Cards) -> Iterator[Block]:
    effect = "adds 2 in its own crib" if reasons["own_crib"] else "costs 2 in the other crib"
    yield Paragraph(
        f"It tossed {_and(chosen)}. It keeps the hand that scores most on average, over every"
        f" card that could be cut. Tossing a pair or a fifteen {effect}."
    )
    rows = [
        (_and(t["cards"]), f"{t['hand']:.2f}", _signed(t["crib"]), f"{t['hand'] + t['crib']:.2f}")
        for t in reasons["tosses"]
    ]
    yield Grid(("Best tosses", "Hand", "Crib", "Total"), rows, (1, 2, 3))


def _classic_play(reasons: Reasons, chosen: Cards) -> Iterator[Block]:
    options, (card,) = reasons["cards"], chosen
    (played,) = [option for option in options if option["card"] == card.code]
    others = sorted(
        (option for option in options if option is not played), key=_value, reverse=True
    )
    rating = _signed(_value(played))
    yield Paragraph(f"It rates each card and plays the highest. {card} rated {rating}:")
    yield Grid(("", ""), list(_rating(played)), (0,))
    yield Paragraph("Its other cards:" if len(others) > 1 else "Its other card:")
    yield Grid(("", ""), [(_signed(_value(other)), _in_brief(other)) for other in others], (0,))
    if _value(played) == _value(others[0]) and card.rank != Card(others[0]["card"]).rank:
        yield Paragraph("A tie goes to the higher card.")
    by_rules = max(
        [played, *others], key=lambda o: (sum(o["rules"].values()), Card(o["card"]).rank)
    )
    if by_rules is not played:
        yield Paragraph(f"By the rules alone it would have played {Card(by_rules['card'])}.")
    yield Paragraph(f"These are ratings, not pegs: about {PEG} of them make one peg.")


def _rating(option: Reasons) -> Iterator[tuple[str, str]]:
    for number, points in option["rules"].items():
        yield _signed(points), f"Rule {number}: it {_RULE_WORDS[number]}"
    if not option["rules"]:
        yield "0", "None of the eighteen rules fits it"
    if option["evidence"]:
        beyond = "how such plays did, beyond what the rules said"
        yield _signed(option["history"]), f"Card history: {beyond}"
    else:
        yield "0", "Card history: it had seen no play like this one"
    for record in option["evidence"]:
        words = Situation.from_key(record["situation"]).words()
        yield "", f"Seen {times(record['seen'])}, averaging {_signed(record['missed'])}: {words}"


def _in_brief(option: Reasons) -> str:
    parts = [f"rule {number} {_signed(points)}" for number, points in option["rules"].items()]
    if option["evidence"]:
        parts.append(f"history {_signed(option['history'])}")
    return f"{Card(option['card'])}: {', '.join(parts) or 'no rule fits'}"


def times(seen: int) -> str:
    return "once" if seen == 1 else f"{seen:,} times"


def _value(option: Reasons) -> float:
    return float(sum(option["rules"].values()) + option["history"])


def _signed(points: float) -> str:
    points = round(points, 2)
    return f"{points:+g}" if points else "0"


def _and(cards: Iterable[Card | str]) -> str:
    return " and ".join(map(str, sorted(Card(c) if isinstance(c, str) else c for c in cards)))
