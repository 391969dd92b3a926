"""What every player offers."""

from abc import ABC, abstractmethod
from typing import Any

from crib.core.cards import Cards
from crib.core.events import FinishedDeal
from crib.core.view import View

Reasons = dict[str, Any]
"""Why a player chose as it did, as JSON data. Its `"by"` names the kind of player."""
OPTIONS_EXPLAINED = 4


class Player(ABC):
    """A program that plays one seat. It is shown that seat's view and nothing else."""

    @abstractmethod
    def choose(self, view: View) -> Cards:
        """Return the cards to toss, or the one card to play.

        Asked only of a player who can play.
        """

    def observe(self, deal: FinishedDeal, seat: int) -> None:  # noqa: B027 (optional)
        """Look at a deal that was shown in full, in which this player sat at `seat`."""

    def explain(self, view: View) -> tuple[Cards, Reasons | None]:
        """Return the same choice as `choose`, with the reasons for it where the player has any."""
        return self.choose(view), None

    def claim(self, view: View) -> int:
        """Return the points to claim for `view.reckoning`, where players count for themselves."""
        assert view.reckoning is not None
        return view.reckoning.worth

    def call(self, view: View) -> int:
        """Return the points to call muggins for on an opponent's claim, or 0 to let it pass."""
        assert view.reckoning is not None
        return view.reckoning.missed
