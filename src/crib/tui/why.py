"""A finished deal with every card face up, and the computer's reasons for its choices."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.core.cards import Cards
from crib.live.game import LiveGame
from crib.tui.cards import with_pips
from crib.tui.pages import HEADING, Reading


def _faces(cards: Cards) -> str:
    return with_pips("".join(f"{card!s:>4}" for card in cards))


class Why(Reading):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
    ]
    heading = "Why did it play that?"
    keys = (*Reading.keys, ("left", "Earlier deal"), ("right", "Later deal"))

    def __init__(self, game: LiveGame) -> None:
        super().__init__()
        self._log, self._narrator = game.log, game.narrator
        self._number = len(game.log.deals)

    def action_turn(self, step: int) -> None:
        self._number = min(max(self._number + step, 1), len(self._log.deals))
        self.query_one("#text", Static).update(self.text())
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def text(self) -> Content:
        deal, narrator = self._log.deals[self._number - 1], self._narrator
        rows = [
            (
                f"{narrator.name(seat)} kept",
                f"{_faces(tuple(sorted(deal.kept(seat))))}   and tossed{_faces(tossed)}",
            )
            for seat, tossed in enumerate(deal.tosses)
        ]
        rows += [
            (f"{narrator.whose(deal.dealer)} crib", _faces(tuple(sorted(deal.crib)))),
            ("Starter", _faces((deal.starter,))),
            ("Played", _faces(tuple(card for _, card in deal.plays))),
        ]
        lines = [Content.styled(f"Deal {deal.number}, face up", HEADING)]
        lines += [Content(f"  {label:<16}{cards}") for label, cards in rows]
        for why in self._log.why(deal.number):
            lines += [Content(), Content.styled(with_pips(why.heading), HEADING)]
            lines += [Content(with_pips(line)) for line in why.lines]
        return Content("\n").join(lines)
