"""Positions rebuilt from what one seat knows, and checked on the way.

That seat is `ME`, and the others are numbered to its left. Scores are by side, mine first.
`dealer` says whether the crib is my side's, and with more than two seats `dealer_seat` says whose.
Facts cannot tell the number of the deal or where the back pegs stand: every deal is the first,
and the back pegs are level with the front ones.
"""

from collections.abc import Sequence

from crib.core.cards import PACK, Card, Cards, require_distinct, without
from crib.core.errors import IllegalActionError, InvalidCardsError
from crib.core.events import FinishedDeal, Plays
from crib.core.game import Game
from crib.core.pegging import Pegging
from crib.core.rules import STANDARD, Rules
from crib.core.scoring import MAX_COUNT
from crib.core.view import Phase, View

ME, THEM = 0, 1


def toss_view(
    *,
    dealer: bool,
    scores: Sequence[int],
    hand: Cards,
    rules: Rules = STANDARD,
    dealer_seat: int | None = None,
) -> View:
    """My view when I am to toss from `hand`, which is in the order dealt."""
    _require_size(hand, rules.dealt, "a hand to toss from is")
    require_distinct(hand)
    game = _new_game(rules, dealer, dealer_seat, scores)
    # Seats toss in turn from the dealer's left, so those between there and me have done so.
    held = tuple(rules.kept if seat > game.dealer else rules.dealt for seat in range(rules.seats))
    return game.view(ME)._replace(
        phase=Phase.TOSS, turn=ME, deal_number=1, dealt=hand, hand=hand, held=held
    )


def play_view(
    *,
    dealer: bool,
    scores: Sequence[int],
    hand: Cards,
    discards: Cards,
    starter: Card,
    plays: Plays,
    rules: Rules = STANDARD,
    dealer_seat: int | None = None,
) -> View:
    """My view when I am to play. `hand` is the cards that I still hold, in the order dealt."""
    game = _new_game(rules, dealer, dealer_seat, scores)
    _require_size(discards, rules.tossed, "the discards are")
    seen = (*hand, *discards, starter, *[card for _, card in plays])
    require_distinct(seen)
    hands = [_played(plays, ME) + hand]
    _require_size(hands[ME], rules.kept, "my hand and my plays together are")
    # All that is known of their other cards is that they allowed a go. The highest allow the most.
    highest = without(reversed(PACK), seen)
    for seat in range(THEM, rules.seats):
        if len(theirs := _played(plays, seat)) > rules.kept:
            raise InvalidCardsError(f"they can play {rules.kept} cards, not {len(theirs)}")
        hands.append(theirs + highest[: rules.kept - len(theirs)])
    pegging = _replay(game, tuple(hands), plays)
    if pegging.turn != ME:
        cause = _why_their_turn(pegging) if hand else "I have no card left"
        raise IllegalActionError(f"it is not my turn: {cause}")
    return game._replace(
        phase=Phase.PLAY,
        turn=ME,
        deal_number=1,
        dealt=(hands[ME] + discards, *hands[THEM:]),
        tosses=(discards, *game.tosses[THEM:]),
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
    rules: Rules = STANDARD,
    dealer_seat: int | None = None,
    from_pack: Cards = (),
    unplayed: Plays = (),
) -> FinishedDeal:
    """A deal that was shown in full. `scores` are as they stood when it was dealt.

    `their_discards` are every other seat's, from my left. `from_pack` is the rest of the crib,
    and `unplayed` is what was still held when a play of one count ended.
    """
    game = _new_game(rules, dealer, dealer_seat, scores)
    _require_size(discards, rules.tossed, "my discards are")
    _require_size(their_discards, rules.tossed * (rules.seats - 1), "their discards are")
    _require_size(from_pack, rules.crib_from_pack, "the pack gives the crib")
    tossed, kept = discards + their_discards, plays + unplayed
    require_distinct((*tossed, *from_pack, starter, *[card for _, card in kept]))
    hands = tuple(_played(kept, seat) for seat in range(rules.seats))
    what = "plays and unplayed cards" if rules.one_count else "plays in a whole deal"
    for seat, hand in enumerate(hands):
        _require_size(hand, rules.kept, f"{'my' if seat == ME else 'their'} {what} are")
    if left := _replay(game, hands, plays).playable():
        raise IllegalActionError(f"the play is not over: {left[0]} could be played")
    tosses = tuple(tossed[at : at + rules.tossed] for at in range(0, len(tossed), rules.tossed))
    pone = rules.left_of(game.dealer)
    return FinishedDeal(
        rules=rules,
        number=1,
        dealer=game.dealer,
        scores=game.scores,
        dealt=tuple(hand + toss for hand, toss in zip(hands, tosses, strict=True)),
        tosses=tosses,
        crib=sum(tosses[pone:] + tosses[:pone], from_pack),
        starter=starter,
        plays=plays,
        complete=True,
    )


def _new_game(rules: Rules, dealer: bool, seat: int | None, scores: Sequence[int]) -> Game:
    if seat is None:
        seat = ME if dealer else THEM
    game = Game.new(rules, dealer=seat, scores=tuple(scores))
    if dealer != (rules.side(seat) == rules.side(ME)):
        whose = "not my side's" if dealer else "my side's"
        raise IllegalActionError(f"seat {seat} deals, so the crib is {whose}")
    return game


def _require_size(cards: Cards, size: int, what: str) -> None:
    if len(cards) != size:
        noun = "card" if size == 1 else "cards"
        raise InvalidCardsError(f"{what} {size} {noun}, not {len(cards)}")


def _played(plays: Plays, seat: int) -> Cards:
    return tuple([card for player, card in plays if player == seat])


def _replay(game: Game, hands: tuple[Cards, ...], plays: Plays) -> Pegging:
    pegging = Pegging(hands, game.rules.left_of(game.dealer))
    for seat, card in plays:
        if pegging.turn is None:
            raise IllegalActionError(f"{card} came too late: {_why_their_turn(pegging)}")
        if seat != pegging.turn or card not in pegging.playable():
            raise IllegalActionError(_why_not(pegging, seat, card))
        pegging, _ = pegging.play(card)
        if game.rules.one_count and not pegging.pile:
            pegging = pegging._replace(turn=None)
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
    if pegging.turn is None:
        return "the play is over"
    if not pegging.pile:
        return "the lead is theirs"
    if pegging.total + PACK[-1].value <= MAX_COUNT:
        return f"they cannot say go at {pegging.total}, where any card fits"
    return f"they cannot say go at {pegging.total} while holding {pegging.playable()[0]}"
