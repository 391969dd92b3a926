"""`crib discard` and `crib peg`: the choices in a position, best first."""

import json
from typing import Annotated

import typer

from crib.cli.options import Json, StakesOption, stakes_named
from crib.core.rules import Stakes, rules_for
from crib.engine import loading
from crib.engine.options import require_covered
from crib.features.advice.described import Described, describe_play, describe_toss
from crib.features.advice.ranking import rank_plays, rank_tosses
from crib.features.advice.ranking_words import play_report, toss_report
from crib.notation.position import InvalidPositionError, looks_like_id, parse_position
from crib.notation.scores import who_deals
from crib.plain.report import lines
from crib.text.report import Grid, Heading, Report

Dealer = Annotated[bool, typer.Option("--dealer", help="You dealt, so the crib is yours.")]
Pone = Annotated[bool, typer.Option("--pone", help="They dealt, so you lead.")]
Score = Annotated[
    str | None,
    typer.Option("--score", metavar="MINE-THEIRS", help="Rank by the chance of winning from here."),
]
TableOption = Annotated[
    str | None, typer.Option("--table", metavar="NAME", help="standard, or short for a game to 61.")
]


def discard_command(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS...", help="Your six cards, or a position ID.")
    ],
    dealer: Dealer = False,
    pone: Pone = False,
    score: Score = None,
    table: TableOption = None,
    stakes: StakesOption = "win",
    as_json: Json = False,
) -> None:
    """Rank the 15 tosses from six cards, best first.

    \b
    crib discard 5H 5S JD QC 2C 9D --dealer
    crib discard 4 5 6 6 9 K --pone --score 108-112
    """
    text, dealt = " ".join(cards), _who_dealt(dealer, pone, score)
    other_facts = (dealt, score, table) != (None, None, None)
    described = _from_id(text, tossing=True, other_facts=other_facts)
    if described is None:
        described = describe_toss(text, dealer=bool(dealt), score=score, target=_target_at(table))
        if dealt is None:
            raise InvalidPositionError("say whose crib it is: --dealer for yours, or --pone")
    _print_ranking(described, stakes, as_json)


def peg_command(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS...", help="The cards that you still hold, or a position ID."),
    ],
    played: Annotated[
        str,
        typer.Option(
            metavar="CARDS",
            help='Both players\' cards so far, in order and in quotes. You may add "go", and "me"'
            ' or "them" before a card.',
        ),
    ] = "",
    dealer: Dealer = False,
    pone: Pone = False,
    discards: Annotated[
        str, typer.Option(metavar="CARDS", help="The two that you gave to the crib.")
    ] = "",
    starter: Annotated[str, typer.Option(metavar="CARD", help="The card cut.")] = "",
    score: Score = None,
    table: TableOption = None,
    stakes: StakesOption = "win",
    as_json: Json = False,
) -> None:
    """Rank the cards that you could play, and guess theirs.

    \b
    crib peg 4 5 6 J
    crib peg 5 5 9 K --played 10
    crib peg 7 8 --played "K Q 9 go A go 6 3"
    crib peg 5H 9C JD --played "4S 7D" --discards "2C KH" --starter 3S --score 112-115
    """
    text, dealt = " ".join(cards), _who_dealt(dealer, pone, score)
    other_facts = any((played, dealer, pone, discards, starter, score, table))
    described = _from_id(text, tossing=False, other_facts=other_facts) or describe_play(
        text,
        played,
        dealer=dealt,
        discards=discards,
        starter=starter,
        score=score,
        target=_target_at(table),
    )
    _print_ranking(described, stakes, as_json)


def _target_at(table: str | None) -> int:
    rules = rules_for("standard" if table is None else table.strip().lower())
    require_covered(rules, "analysis")
    return rules.target


def _who_dealt(dealer: bool, pone: bool, score: str | None) -> bool | None:
    if dealer and pone:
        raise InvalidPositionError("give --dealer or --pone, not both")
    return who_deals(score, dealer if dealer or pone else None)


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


def _print_ranking(described: Described, stakes: str, as_json: bool) -> None:
    position, notes = described.position._replace(stakes=stakes_named(stakes)), described.notes
    if position.stakes is not Stakes.WIN and position.scores is None:
        raise InvalidPositionError("game points depend on the score: give --score too")
    if position.tossing:
        report = toss_report(rank_tosses(loading.engine(), position), notes)
    else:
        report = play_report(rank_plays(loading.engine(), position), notes)
    blocks = list(report.blocks)
    # An empty heading is a blank line, which sets the ranking off from the words above it.
    blocks.insert([type(block) for block in blocks].index(Grid), Heading(""))
    print(json.dumps(report.data) if as_json else "\n".join(lines(Report(report.title, blocks))))
