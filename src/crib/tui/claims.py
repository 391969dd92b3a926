"""What a key or a click does to a claim or a call, before it is made."""

from crib.core.cards import Card, without
from crib.core.claims import MOST_POINTS
from crib.core.errors import CribError
from crib.core.scoring import Kind, points_of
from crib.live.game import LiveGame, Prompt
from crib.narration.claims import on_the_table
from crib.narration.pointing import PLAY_SCORES
from crib.tui.scene import Turn


def prepare(turn: Turn, game: LiveGame) -> None:
    """Put the question. The turn is given what is face up, and never the answer."""
    reckoning = game.view.reckoning
    assert reckoning is not None
    turn.question, turn.picked = on_the_table(game.narrator, reckoning), game.picked
    if turn.prompt is Prompt.CLAIM and reckoning.starter:
        turn.laid_out = (reckoning.starter, *sorted(reckoning.cards))


def total(turn: Turn) -> int:
    return int(turn.typed) if turn.typed else points_of(turn.picked)


def set_total(turn: Turn, typed: str) -> None:
    turn.picking, turn.marked, turn.pointed, turn.advice = False, (), None, ""
    if typed and not 0 <= int(typed) <= MOST_POINTS:
        turn.advice = f"A count is from 0 to {MOST_POINTS} points. Backspace rubs out."
    else:
        turn.typed = typed and str(int(typed))


def switch(turn: Turn) -> None:
    """Have the number keys pick out combinations, or type a total again."""
    picking = not turn.picking and turn.prompt is Prompt.CLAIM
    set_total(turn, "" if picking else turn.typed)
    turn.picking = picking


def point(turn: Turn, step: int) -> None:
    if cards := turn.laid_out:
        at = cards.index(turn.pointed) + step if turn.pointed else min(step, 0)
        turn.pointed, turn.picking, turn.typed = cards[at % len(cards)], True, ""


def pick(turn: Turn, game: LiveGame, key: int) -> None:
    """Mark a card of the hand on show or, in the play, name a score."""
    if turn.prompt is not Prompt.CLAIM or not 1 <= key <= len(turn.laid_out or PLAY_SCORES):
        return
    turn.picking, turn.typed, turn.advice = True, "", ""
    if turn.laid_out:
        _mark(turn, turn.laid_out[key - 1])
    else:
        count(turn, game, list(PLAY_SCORES)[key - 1])


def count(turn: Turn, game: LiveGame, kind: Kind | None = None) -> None:
    """Add the marked cards, or a score in the play, to the claim."""
    cards, turn.marked = turn.marked, ()
    try:
        turn.advice = game.pick(cards, kind)
    except CribError as error:
        turn.advice = f"{error.sentence} It costs nothing."
    turn.picked = game.picked


def _mark(turn: Turn, card: Card) -> None:
    turn.marked = without(turn.marked, (card,)) if card in turn.marked else (*turn.marked, card)
