"""`crib peg`"""

import json
from typing import Annotated

import typer

from crib.cli.analysis import (
    Dealer,
    Pone,
    Score,
    Table,
    from_id,
    loaded_engine,
    target_at,
    who_dealt,
)
from crib.cli.options import Json
from crib.coach.described import describe_play
from crib.coach.ranking import rank_plays
from crib.narration.ranking import play_data, play_lines


def command(
    cards: Annotated[
        list[str],
        typer.Argument(metavar="CARDS...", help="The cards that you still hold, or a position ID."),
    ],
    played: Annotated[
        str,
        typer.Option(
            "--played",
            metavar="CARDS",
            help='Both players\' cards so far, in order and in quotes. You may add "go", and "me"'
            ' or "them" before a card.',
        ),
    ] = "",
    dealer: Dealer = False,
    pone: Pone = False,
    discards: Annotated[
        str, typer.Option("--discards", metavar="CARDS", help="The two that you gave to the crib.")
    ] = "",
    starter: Annotated[str, typer.Option("--starter", metavar="CARD", help="The card cut.")] = "",
    score: Score = None,
    table: Table = None,
    as_json: Json = False,
) -> None:
    """Rank the cards that you could play, and guess theirs.

    \b
    crib peg 4 5 6 J
    crib peg 5 5 9 K --played 10
    crib peg 7 8 --played "K Q 9 go A go 6 3"
    crib peg 5H 9C JD --played "4S 7D" --discards "2C KH" --starter 3S --score 112-115
    """
    text, dealt = " ".join(cards), who_dealt(dealer, pone)
    other_facts = any((played, dealer, pone, discards, starter, score, table))
    described = from_id(text, tossing=False, other_facts=other_facts) or describe_play(
        text,
        played,
        dealer=dealt,
        discards=discards,
        starter=starter,
        score=score,
        target=target_at(table),
    )
    ranking = rank_plays(loaded_engine(), described.position)
    if as_json:
        print(json.dumps(play_data(ranking, described.notes)))
    else:
        print(*play_lines(ranking, described.notes), sep="\n")
