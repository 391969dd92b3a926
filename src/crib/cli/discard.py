"""`crib discard`"""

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
from crib.coach.described import describe_toss
from crib.coach.ranking import rank_tosses
from crib.narration.ranking import toss_data, toss_lines
from crib.notation.position import InvalidPositionError


def command(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARDS...", help="Your six cards, or a position ID.")
    ],
    dealer: Dealer = False,
    pone: Pone = False,
    score: Score = None,
    table: Table = None,
    as_json: Json = False,
) -> None:
    """Rank the 15 tosses from six cards, best first.

    \b
    crib discard 5H 5S JD QC 2C 9D --dealer
    crib discard 4 5 6 6 9 K --pone --score 108-112
    """
    text, dealt = " ".join(cards), who_dealt(dealer, pone)
    other_facts = (dealt, score, table) != (None, None, None)
    described = from_id(text, tossing=True, other_facts=other_facts)
    if described is None:
        described = describe_toss(text, dealer=dealer, score=score, target=target_at(table))
        if dealt is None:
            raise InvalidPositionError("say whose crib it is: --dealer for yours, or --pone")
    ranking = rank_tosses(loaded_engine(for_tosses=True), described.position)
    if as_json:
        print(json.dumps(toss_data(ranking, described.notes)))
    else:
        print(*toss_lines(ranking, described.notes), sep="\n")
