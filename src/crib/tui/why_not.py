"""The question "why not this?" on the full screen."""

from collections.abc import Sequence
from typing import Any

from textual.app import App

from crib.features.advice.why_not import WhyNot
from crib.text.words import in_order
from crib.tui.cards import with_pips
from crib.tui.dialogs import Choose


async def ask_why_not(app: App[Any], others: Sequence[WhyNot], way_back: str) -> None:
    """Offer the other moves, and give the reason against each that is chosen."""
    moves = [(with_pips(f"Why not {in_order(each.cards)}?"), each) for each in others]
    text = "Asking makes no move."
    while asked := await app.push_screen_wait(
        Choose[WhyNot | None]("Why not…?", text, [(way_back, None), *moves])
    ):
        text = with_pips(f"Why not {in_order(asked.cards)}? {asked.words}")
