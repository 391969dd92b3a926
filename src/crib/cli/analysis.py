"""`crib discard` and `crib peg`: the choices in a position, best first."""

import json
from dataclasses import replace
from typing import Annotated

import typer

from crib.cli.options import Json, StakesOption, stakes_named
from crib.core.facts import ME
from crib.core.rules import TABLES, Rules, Stakes, rules_for
from crib.features.advice.described import Described, describe_play, describe_toss
from crib.features.advice.ranking import rank_plays, rank_tosses
from crib.features.advice.ranking_words import play_report, toss_report
from crib.notation.position import InvalidPositionError, looks_like_id, parse_position
from crib.notation.scores import dealers_seat
from crib.notation.seats import seat_named, seat_names
from crib.plain.report import lines
from crib.text.report import Grid, Heading, Report
from crib.text.words import listed

Dealer = Annotated[bool, typer.Option("--dealer", help="You dealt, so the crib is yours.")]
Pone = Annotated[bool, typer.Option("--pone", help="The player before you dealt, so you lead.")]
DealtBy = Annotated[
    str | None,
    typer.Option(metavar="SEAT", help="With three or four players: me, left, right or partner."),
]
Score = Annotated[
    str | None,
    typer.Option(
        "--score",
        metavar="MINE-THEIRS",
        help="Rank by the chance of winning from here. Three-handed, give MINE-LEFT-RIGHT.",
    ),
]
WhyNotOption = Annotated[
    str | None,
    typer.Option("--why-not", metavar="CARDS", help="Explain the best move against this one."),
]
TableOption = Annotated[
    str | None, typer.Option("--table", metavar="NAME", help=f"One of {', '.join(TABLES)}.")
]


def discard_command(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS...", help="The cards dealt, or a position ID.")
    ],
    dealer: Dealer = False,
    pone: Pone = False,
    dealt_by: DealtBy = None,
    score: Score = None,
    table: TableOption = None,
    stakes: StakesOption = "win",
    why_not: WhyNotOption = None,
    as_json: Json = False,
) -> None:
    """Rank the tosses from any hand, best first.

    \b
    crib discard 5H 5S JD QC 2C 9D --dealer
    crib discard 4 5 6 6 9 K --pone --score 108-112
    crib discard 5 5 J Q 2 --table three --dealt-by left --score 60-64-58
    """
    text, rules = " ".join(cards), _rules_at(table)
    seat = _who_dealt(rules, dealer, pone, dealt_by, score)
    other_facts = (seat, score, table) != (None, None, None)
    described = _from_id(text, tossing=True, other_facts=other_facts)
    if described is None:
        described = describe_toss(text, dealer_seat=seat or ME, score=score, rules=rules)
        if seat is None:
            others = "--pone"
            if rules.seats > 2:
                others = f"--dealt-by {listed(seat_names(rules)[1:], 'or')}"
            raise InvalidPositionError(f"say whose crib it is: --dealer for yours, or {others}")
    _print_ranking(described, stakes, why_not, as_json)


def peg_command(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS...", help="The cards that you still hold, or a position ID."),
    ],
    played: Annotated[
        str,
        typer.Option(
            metavar="CARDS",
            help='Everyone\'s cards so far, in order and in quotes. You may add "go", and before'
            ' a card "me", "them", "left", "right" or "partner".',
        ),
    ] = "",
    dealer: Dealer = False,
    pone: Pone = False,
    dealt_by: DealtBy = None,
    discards: Annotated[str, typer.Option(metavar="CARDS", help="What you gave to the crib.")] = "",
    starter: Annotated[str, typer.Option(metavar="CARD", help="The card cut.")] = "",
    score: Score = None,
    table: TableOption = None,
    stakes: StakesOption = "win",
    why_not: WhyNotOption = None,
    as_json: Json = False,
) -> None:
    """Rank the cards that you could play, and guess theirs.

    \b
    crib peg 4 5 6 J
    crib peg 5 5 9 K --played 10
    crib peg 7 8 2 K --played 8 --why-not 7
    crib peg 7 8 --played "K Q 9 go A go 6 3"
    crib peg 5H 9C JD --played "4S 7D" --discards "2C KH" --starter 3S --score 112-115
    crib peg 4 5 6 J --table partners --played "partner 7 right 8"
    """
    text, rules = " ".join(cards), _rules_at(table)
    seat = _who_dealt(rules, dealer, pone, dealt_by, score)
    other_facts = any((played, dealer, pone, dealt_by, discards, starter, score, table))
    described = _from_id(text, tossing=False, other_facts=other_facts) or describe_play(
        text,
        played,
        dealer_seat=seat,
        discards=discards,
        starter=starter,
        score=score,
        rules=rules,
    )
    _print_ranking(described, stakes, why_not, as_json)


def _rules_at(table: str | None) -> Rules:
    return rules_for("standard" if table is None else table.strip().lower())


def _who_dealt(
    rules: Rules, dealer: bool, pone: bool, dealt_by: str | None, score: str | None
) -> int | None:
    """Return the dealer's seat, if the options or a star on the score give it."""
    if dealer and pone:
        raise InvalidPositionError("give --dealer or --pone, not both")
    if dealt_by is not None and (dealer or pone):
        raise InvalidPositionError("--dealt-by says who dealt, so leave out --dealer and --pone")
    seat = None
    if dealt_by is not None:
        seat = seat_named(rules, dealt_by)
    elif dealer or pone:
        seat = ME if dealer else rules.seats - 1
    return dealers_seat(rules, score, seat)


def _from_id(text: str, *, tossing: bool, other_facts: bool) -> Described | None:
    """Return the position that the text names, if it is an ID."""
    if not looks_like_id(text):
        return None
    position = parse_position(text)
    if other_facts:
        raise InvalidPositionError("an ID holds the whole position, so give it alone")
    if position.tossing != tossing:
        what, command = ("toss", "discard") if position.tossing else ("play", "peg")
        raise InvalidPositionError(f"that is the ID of a {what}: run crib {command} {position.id}")
    return Described(position)


def _print_ranking(described: Described, stakes: str, why_not: str | None, as_json: bool) -> None:
    position, notes = described
    position = position._replace(rules=replace(position.rules, stakes=stakes_named(stakes)))
    if position.rules.stakes is not Stakes.WIN and position.scores is None:
        raise InvalidPositionError("game points depend on the score: give --score too")
    if position.tossing:
        report = toss_report(rank_tosses(position), notes, why_not)
    else:
        report = play_report(rank_plays(position), notes, why_not)
    blocks = list(report.blocks)
    # An empty heading is a blank line, which sets the ranking off from the words above it.
    blocks.insert([type(block) for block in blocks].index(Grid), Heading(""))
    print(json.dumps(report.data) if as_json else "\n".join(lines(Report(report.title, blocks))))
