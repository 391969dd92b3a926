"""Positions at the standard table, rebuilt from what one seat knows and checked on the way.

That seat is `ME`. Scores are mine and then theirs, and `dealer` says whether the deal is mine.
Facts cannot tell the number of the deal or where the back pegs stand: every deal is the first,
and the back pegs are level with the front ones.
"""

from collections.abc import Sequence

from crib.core.actions import Deal
from crib.core.cards import PACK, Card, Cards, require_distinct, without
from crib.core.errors import IllegalActionError, InvalidCardsError
from crib.core.events import FinishedDeal, Plays
from crib.core.game import Game
from crib.core.pegging import Pegging
from crib.core.rules import STANDARD
from crib.core.scoring import MAX_COUNT
from crib.core.view import Phase, View

ME, THEM = 0, 1


def toss_view(*, dealer: bool, scores: Sequence[int], hand: Cards) -> View:
    """My view when I am to toss from `hand`, which is in the order dealt."""
    _require_size(hand, STANDARD.dealt, "a hand to toss from is")
    require_distinct(hand)
    theirs = without(PACK, hand)[: STANDARD.dealt]
    game, _ = _new_game(dealer, scores).apply(Deal((hand, theirs)))
    # Pone tosses first, so a dealer who is asked sees four cards in the other hand.
    held = (STANDARD.dealt, STANDARD.kept if dealer else STANDARD.dealt)
    return game.view(ME)._replace(turn=ME, held=held)


def play_view(
    *,
    dealer: bool,
    scores: Sequence[int],
    hand: Cards,
    discards: Cards,
    starter: Card,
    plays: Plays,
) -> View:
    """My view when I am to play. `hand` is the cards that I still hold, in the order dealt."""
    game = _new_game(dealer, scores)
    _require_size(discards, STANDARD.tossed, "the discards are")
    seen = (*hand, *discards, starter, *[card for _, card in plays])
    require_distinct(seen)
    mine, theirs = _played(plays, ME) + hand, _played(plays, THEM)
    _require_size(mine, STANDARD.kept, "my hand and my plays together are")
    if len(theirs) > STANDARD.kept:
        raise InvalidCardsError(f"they can play {STANDARD.kept} cards, not {len(theirs)}")
    # All that is known of their other cards is that they allowed a go. The highest allow the most.
    theirs += without(reversed(PACK), seen)[: STANDARD.kept - len(theirs)]
    pegging = _replay((mine, theirs), game.dealer, plays)
    if pegging.turn != ME:
        cause = _why_their_turn(pegging) if hand else "I have no card left"
        raise IllegalActionError(f"it is not my turn: {cause}")
    return game._replace(
        phase=Phase.PLAY,
        turn=ME,
        deal_number=1,
        dealt=(mine + discards, theirs),
        tosses=(discards, ()),
        starter=starter,
        pegging=pegging,
    ).view(ME)


def finished_deal(
    *,
    dealer: bool,
    scores: Sequence[int],
    discards: Cards,
    their_discards: Cards,
    starter: Card,
    plays: Plays,
) -> FinishedDeal:
    """A deal that was shown in full. `scores` are as they stood when it was dealt."""
    game = _new_game(dealer, scores)
    _require_size(discards, STANDARD.tossed, "my discards are")
    _require_size(their_discards, STANDARD.tossed, "their discards are")
    require_distinct((*discards, *their_discards, starter, *[card for _, card in plays]))
    mine, theirs = _played(plays, ME), _played(plays, THEM)
    _require_size(mine, STANDARD.kept, "my plays in a whole deal are")
    _require_size(theirs, STANDARD.kept, "their plays in a whole deal are")
    return FinishedDeal(
        rules=STANDARD,
        number=1,
        dealer=game.dealer,
        scores=game.scores,
        dealt=(mine + discards, theirs + their_discards),
        tosses=(discards, their_discards),
        crib=their_discards + discards if dealer else discards + their_discards,
        starter=starter,
        plays=_replay((mine, theirs), game.dealer, plays).plays,
        complete=True,
    )


def _new_game(dealer: bool, scores: Sequence[int]) -> Game:
    return Game.new(dealer=ME if dealer else THEM, scores=tuple(scores))


def _require_size(cards: Cards, size: int, what: str) -> None:
    if len(cards) != size:
        raise InvalidCardsError(f"{what} {size} cards, not {len(cards)}")


def _played(plays: Plays, seat: int) -> Cards:
    return tuple([card for player, card in plays if player == seat])


def _replay(hands: tuple[Cards, Cards], dealer: int, plays: Plays) -> Pegging:
    pegging = Pegging(hands, STANDARD.left_of(dealer))
    for seat, card in plays:
        if seat != pegging.turn or card not in pegging.playable():
            raise IllegalActionError(_why_not(pegging, seat, card))
        pegging, _ = pegging.play(card)
    return pegging


def _why_not(pegging: Pegging, seat: int, card: Card) -> str:
    count = pegging.total + card.value
    turn = _why_my_turn(pegging) if pegging.turn == ME else _why_their_turn(pegging)
    if count > MAX_COUNT:
        return f"{card} takes the count to {count}, past {MAX_COUNT}, and the count goes on: {turn}"
    return f"{'I' if seat == ME else 'they'} played {card} out of turn: {turn}"


def _why_my_turn(pegging: Pegging) -> str:
    if not pegging.pile:
        return "the lead is mine"
    return f"I could play {pegging.playable()[0]} at {pegging.total}"


def _why_their_turn(pegging: Pegging) -> str:
    if not pegging.pile:
        return "the lead is theirs"
    if pegging.total + PACK[-1].value <= MAX_COUNT:
        return f"they cannot say go at {pegging.total}, where any card fits"
    return f"they cannot say go at {pegging.total} while holding {pegging.playable()[0]}"
