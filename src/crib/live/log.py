"""What the player has seen of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from crib.core.cards import Cards
from crib.core.events import (
    Checked,
    DealEnded,
    Event,
    FinishedDeal,
    Pegged,
    Played,
    Showed,
    Tossed,
    seen_by,
)
from crib.core.game import Game
from crib.core.scoring import Item
from crib.narration.claims import verdict
from crib.narration.events import Narrator
from crib.players.base import Reasons
from crib.storage.games import Move


@dataclass(frozen=True, slots=True)
class Entry:
    """One event as the player's seat sees it."""

    event: Event
    lines: tuple[str, ...]
    """There may be none, as for a claim of nothing that was right."""
    scores: tuple[int, ...]
    """By side, once this event is pegged."""
    remark: str | None = None
    """The player may have written it: show it as text, never as markup."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why the computer tossed or played some cards."""

    cards: Cards
    heading: str
    lines: tuple[str, ...]


@dataclass
class Log:
    narrator: Narrator
    entries: list[Entry] = field(default_factory=list)
    deals: list[FinishedDeal] = field(default_factory=list)
    _reasons: list[tuple[int, Played | Tossed, Reasons]] = field(default_factory=list)

    def add(
        self, move: Move, game: Game, events: list[Event], picked: Sequence[Item] = ()
    ) -> list[Entry]:
        """Log a saved move, given the game after it. Returns the new entries."""
        rules, start = game.rules, len(self.entries)
        scores = list(self.entries[-1].scores if self.entries else game.opening_scores)
        for at, event in enumerate(events, 1):
            if isinstance(event, (Pegged, Showed)):
                side = rules.side(event.seat)
                scores[side] = min(scores[side] + event.points, rules.target)
            elif isinstance(event, DealEnded):
                self.deals.append(event.deal)
            elif isinstance(event, (Played, Tossed)) and move.reasons:
                self._reasons.append((game.deal_number, event, move.reasons))
            seen = seen_by(event, self.narrator.seat)
            remark = move.remark if at == len(events) else None
            if isinstance(seen, Checked):
                lines = tuple(verdict(self.narrator, seen, picked))
            else:
                lines = self.narrator.tell(seen)
            self.entries.append(Entry(seen, lines, tuple(scores), remark))
        return self.entries[start:]

    def why(self, deal_number: int) -> list[Explanation]:
        """The computer's choices in a deal. They name its cards, so none until the deal is over."""
        if deal_number > len(self.deals):
            return []
        return [self._explain(event, why) for n, event, why in self._reasons if n == deal_number]

    def _explain(self, event: Played | Tossed, reasons: Reasons) -> Explanation:
        from crib.narration.reasons import reason_lines

        cards = (event.card,) if isinstance(event, Played) else event.cards
        return Explanation(cards, self.narrator.tell(event)[0], tuple(reason_lines(reasons, cards)))
