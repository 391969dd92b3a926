"""A deal that was shown in full as one line, as the card history stores it."""

from crib.core.cards import require_distinct
from crib.core.events import FinishedDeal
from crib.core.rules import Rules
from crib.core.turns import turns_in
from crib.notation.actions import read_codes, write_codes


def write_deal(deal: FinishedDeal) -> str:
    """Write a deal for two players with six cards.

    The fields are those of `read_deal`, in its order.
    """
    numbers = deal.rules.target, deal.number, deal.dealer, *deal.scores
    played = [card for _, card in deal.plays]
    cards = *deal.dealt, *deal.tosses, [deal.starter], played
    return " ".join([*map(str, numbers), *map(write_codes, cards)])


def read_deal(line: str) -> FinishedDeal:
    """Read a deal as `write_deal` wrote it.

    Raises `ValueError` or a `CribError` for any other text.
    """
    fields = line.split()
    target, number, dealer, *scores = map(int, fields[:5])
    first, second, first_toss, second_toss, (starter,), played = map(read_codes, fields[5:])
    require_distinct((*first, *second, starter))
    deal = FinishedDeal(
        rules=Rules(target=target, skunk_lines=()),
        number=number,
        dealer=dealer,
        scores=tuple(scores),
        dealt=(first, second),
        tosses=(first_toss, second_toss),
        crib=first_toss + second_toss,
        starter=starter,
        plays=tuple((1 if card in second else 0, card) for card in played),
        complete=True,
    )
    list(turns_in(deal, 0))  # The rules refuse a deal that could not have been played.
    return deal
