"""What a key or a click does to the player's answer, before it becomes a move."""

from crib.core.cards import Card, Cards, without
from crib.live.game import Prompt
from crib.live.tutor import ASSISTED, Hint
from crib.tui.scene import Deal, Turn


def held(deal: Deal) -> Cards:
    return without(deal.hand, deal.tossed + deal.played)


def point(turn: Turn, deal: Deal | None, step: int) -> None:
    """Move along the spread pack, or along the cards that can be chosen."""
    turn.advice = ""
    if turn.prompt is Prompt.CUT:
        turn.cut = min(max(turn.cut + step, 1), turn.pack)
    elif deal and turn.prompt in (Prompt.TOSS, Prompt.PLAY):
        cards = sorted(turn.playable or held(deal))
        if turn.pointed in cards:
            turn.pointed = cards[(cards.index(turn.pointed) + step) % len(cards)]
        else:
            turn.pointed = cards[0 if step > 0 else -1]


def mark(turn: Turn, card: Card, limit: int) -> None:
    """Mark a card for the crib, or unmark it."""
    turn.advice = ""
    if card in turn.marked:
        turn.marked = without(turn.marked, (card,))
    elif len(turn.marked) < limit:
        turn.marked += (card,)
    elif limit == 1:
        turn.marked = (card,)
    else:
        turn.advice = f"The crib takes only {limit} of your cards."


def take_hint(turn: Turn, hint: Hint) -> None:
    """Get the hinted move ready, so that Enter makes it."""
    move, turn.reason = hint.lines
    turn.advice = f"{move} {ASSISTED}"
    if turn.prompt is Prompt.TOSS:
        turn.marked = hint.cards
    elif turn.prompt is Prompt.PLAY:
        (turn.pointed,) = hint.cards
