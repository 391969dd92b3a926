"""The other players at a table of three or four, and its crib."""

from crib.core.cards import Card, Cards
from crib.tui.board import FRONT_PEGS
from crib.tui.canvas import Canvas
from crib.tui.cards import MINI, CardArtist, with_pips
from crib.tui.scene import Deal, Scene


class Company:
    """Seats in a row as the player faces them: West, any Partner, East.

    Where there is no room for cards, each is a slip one row high.
    """

    def __init__(
        self, canvas: Canvas, scene: Scene, across: range, top: int, *, slips: bool
    ) -> None:
        self._canvas, self._scene, self._across, self._top = canvas, scene, across, top
        self._slips = slips
        self._rules = scene.narrator.rules

    def paint(self, artist: CardArtist) -> None:
        scene, deal = self._scene, self._scene.deal
        for place in range(1, self._rules.seats):
            seat = (scene.narrator.seat + place) % self._rules.seats
            cards: tuple[Card | None, ...]
            if deal:
                cards = deal.seen(seat) or (None,) * deal.hidden(seat, self._rules)
            else:
                cards = (scene.draws[seat],) if seat in scene.draws else ()
            self._name(place, seat)
            if self._slips:
                self._row(self._start(place, len(_slip_row(cards))), self._top + 1, cards)
                continue
            step = 4 if any(cards) else 3
            left = self._start(place, MINI.width + step * (len(cards) - 1))
            for at, card in enumerate(cards):
                if card:
                    artist.face(left + at * step, self._top + 1, card)
                else:
                    artist.back(left + at * step, self._top + 1)

    def crib(self, artist: CardArtist, deal: Deal, middle: int, y: int) -> None:
        """It lies beside the player's hand, about a `middle` column, until it is counted."""
        if deal.shows and deal.shows[-1].crib:
            return
        for row, word in ((y, self._scene.narrator.whose(deal.dealer)), (y + 4, "crib")):
            self._canvas.write(middle - len(word) // 2, row, word, "strong")
        if deal.face_up:
            cards: Cards = tuple(sorted(deal.face_up.crib))
            self._row(middle - 3, y + 1, cards[:2])
            self._row(middle - 3, y + 3, cards[2:])
        elif deal.crib:
            artist.back(middle - MINI.width // 2, y + 1)
        else:
            artist.place(middle - MINI.width // 2, y + 1)

    def _start(self, place: int, width: int) -> int:
        spare = len(self._across) - width
        return self._across.start + spare * (place - 1) // (self._rules.seats - 2)

    def _name(self, place: int, seat: int) -> None:
        scene = self._scene
        label = f"{FRONT_PEGS[scene.peg_of(seat)]} {scene.narrator.name(seat)}"
        ink = "strong"
        if scene.deal and seat in scene.deal.gone:
            label += ": go"
        if seat == scene.to_move:
            label, ink = f"▸{label}◂", "badge"
        self._canvas.write(self._start(place, len(label)), self._top, label, ink)

    def _row(self, x: int, y: int, cards: tuple[Card | None, ...]) -> None:
        for card in cards:
            ink = f"card-plain-{'red' if card.suit in 'DH' else 'black'}" if card else "card-back"
            slip = _slip_row((card,))
            self._canvas.write(x, y, slip, ink)
            x += len(slip) + 1


def _slip_row(cards: tuple[Card | None, ...]) -> str:
    return " ".join(with_pips(str(card)) if card else "╱╲" for card in cards)
