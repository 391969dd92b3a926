"""The cards on the table: the computer's and the crib, the starter and the play, the player's."""

from typing import ClassVar

from textual.geometry import Region, Size

from crib.core.cards import Card
from crib.core.events import Showed
from crib.live.game import Prompt
from crib.tui.canvas import Canvas, Drawing
from crib.tui.cards import INKS, LARGE, MEDIUM, MINI, SMALL, CardArtist, Look, big
from crib.tui.scene import Deal, Scene, Turn


class Felt(Drawing):
    COMPONENT_CLASSES: ClassVar[set[str]] = INKS | {"label", "strong", "badge"}

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene

    def paint(self, canvas: Canvas) -> None:
        _Layout(canvas, self.scene, outline=self.app.no_color).paint()


def _rows(near: Size, far: Size) -> int:
    """Three rows of cards, the labels over the middle one and the keys under the last."""
    return far.height + 2 * near.height + 2


class _Layout:
    def __init__(self, canvas: Canvas, scene: Scene, *, outline: bool) -> None:
        self.canvas, self.scene, self.narrator = canvas, scene, scene.narrator
        slots = self.narrator.rules.dealt
        near, far = next(
            (
                (near, far)
                for near, far in ((LARGE, SMALL), (MEDIUM, SMALL), (MEDIUM, MINI))
                if _rows(near, far) <= canvas.height and slots * (near.width + 1) < canvas.width
            ),
            (SMALL, MINI),
        )
        self.near = CardArtist(canvas, near, outline=outline)
        self.far = CardArtist(canvas, far, outline=outline)
        self.pitch = near.width + 1
        self.width = slots * self.pitch - 1
        self.left = (canvas.width - self.width) // 2
        self.right = self.left + self.width
        spare = max(canvas.height - _rows(near, far), 0)
        gap = min((spare + 2) // 4, 2)
        self.top = (spare - 2 * gap) // 2
        self.middle = self.top + far.height + gap + 1
        self.bottom = self.middle + near.height + gap

    def paint(self) -> None:
        deal, turn = self.scene.deal, self.scene.turn
        if deal is None:
            self._draws()
        else:
            self._computer(deal)
            self._crib(deal)
            self._hand(deal, turn)
        if turn and turn.prompt is Prompt.CUT:
            self._spread(turn)
        elif deal is None:
            self.near.back(self.left + (self.width - self.near.size.width) // 2, self.middle)
        else:
            self._starter(deal)
            if deal.shows:
                self._show(deal.shows[-1])
            else:
                self._pile(deal)
        if self.scene.won:
            (result,) = self.narrator.tell(self.scene.won)
            y = self.bottom + self.near.size.height
            self.canvas.write(self.left, y, result.center(self.width), "badge")

    def _draws(self) -> None:
        for seat, card in self.scene.draws.items():
            mine = seat == self.narrator.seat
            artist, y = (self.near, self.bottom) if mine else (self.far, self.top)
            width, height = artist.size
            x = self.left + (self.width - width) // 2
            artist.face(x, y, card)
            label = f"{self.narrator.whose(seat)} cut"
            self.canvas.write(x - len(label) - 1, y + height // 2, label, "label")

    def _spread(self, turn: Turn) -> None:
        """The pack in a ribbon. A narrow table shows fewer edges than there are cards."""
        width, height = self.near.size
        edges = self.width - width
        chosen = round((turn.cut - 1) * edges / (turn.pack - 1))
        self.near.ribbon(self.left, self.middle, edges)
        for edge in range(edges + 1):
            x, at = self.left + edge, 1 + round(edge * (turn.pack - 1) / edges)
            self.canvas.on_click(Region(x, self.middle, width, height), f"screen.cut({at})")
        for y in range(self.middle + 1, self.middle + height - 1):
            self.canvas.write(self.left + chosen, y, "┃", "card-lit-black")
        label = f"card {turn.cut} of {turn.pack}"
        x = self.left + chosen
        self.canvas.write(x, self.middle - 1, "▼", "strong")
        x += 2 if chosen < edges // 2 + 2 else -len(label) - 1
        self.canvas.write(x, self.middle - 1, label, "label")

    def _computer(self, deal: Deal) -> None:
        seat = self.narrator.rules.left_of(self.narrator.seat)
        width, height = self.far.size
        shown = [show.cards for show in deal.shows if show.seat == seat and not show.crib]
        cards = deal.face_up.kept(seat) if deal.face_up else shown[0] if shown else ()
        count = len(cards) or (self.narrator.rules.kept if deal.shows else deal.held)
        step = width if cards else width - 2
        for at in range(count):
            if cards:
                self.far.face(self.left + at * step, self.top, sorted(cards)[at])
            else:
                self.far.back(self.left + at * step, self.top)
        if seat in deal.gone:
            x = self.left + count * step + 3
            self.canvas.write(x, self.top + height // 2, " Go ", "badge")

    def _crib(self, deal: Deal) -> None:
        width, height = self.far.size
        whose = self.narrator.whose(deal.dealer)
        if deal.shows and deal.shows[-1].crib:
            return
        if deal.face_up:
            # The game ended before the crib was counted.
            x = self.right - width - 4 * (len(deal.face_up.crib) - 1)
            for at, card in enumerate(sorted(deal.face_up.crib)):
                self.far.face(x + 4 * at, self.top, card)
            self.canvas.write(x - 5, self.top + height // 2, "Crib", "strong")
            return
        x = self.right - width - 3
        if deal.crib:
            self.far.ribbon(x + 4 - deal.crib, self.top, deal.crib - 1)
        else:
            self.far.place(x + 3, self.top)
        for y, word in enumerate((whose, "crib"), self.top + height // 2):
            self.canvas.write(x - len(word) - 1, y, word, "strong")

    def _starter(self, deal: Deal) -> None:
        width, height = self.near.size
        self.canvas.write(self.left, self.middle - 1, "Starter".center(width), "label")
        if deal.starter is None:
            self.near.back(self.left, self.middle)
        else:
            self.near.face(self.left, self.middle, deal.starter, self._look(deal.starter))
        for y in range(self.middle, self.middle + height):
            self.canvas.write(self.left + width + 1, y, "┆", "card-place")

    def _pile(self, deal: Deal) -> None:
        if deal.starter is None:
            return
        x, width = self.left + self.pitch + 2, self.near.size.width
        count = 0 if deal.count_ended else deal.count
        self.canvas.write(x + 1, self.middle - 1, f"Count {count}", "strong")
        if deal.count_ended:
            self._aside(f"the last count was {deal.count}")
        elif self.narrator.seat in deal.gone:
            self._aside(" You say go ", "badge")
        room = self.right - x - width
        if count and self.near.size is not SMALL and 4 * (len(deal.pile) - 1) <= room - 9:
            room -= 9
            self._figure(count)
        step = min(width, room // max(len(deal.pile) - 1, 1))
        for at, card in enumerate(deal.pile):
            look = Look.DIM if deal.count_ended else self._look(card)
            self.near.face(x + at * step, self.middle, card, look)

    def _show(self, show: Showed) -> None:
        x, width = self.left + self.pitch + 2, self.near.size.width
        title = f"{self.narrator.whose(show.seat)} {'crib' if show.crib else 'hand'}"
        points = self.scene.beat.total if self.scene.beat else show.points
        self.canvas.write(x + 1, self.middle - 1, title, "strong")
        for at, card in enumerate(sorted(show.cards)):
            self.near.face(x + at * width, self.middle, card, self._look(card))
        if points or not self.scene.beat:
            self._figure(points)
            self._aside(f"{points} point{'' if points == 1 else 's'}")

    def _figure(self, number: int) -> None:
        for y, row in enumerate(big(str(number)), self.middle + self.near.size.height // 2 - 1):
            self.canvas.write(self.right - 7, y, row.center(7), "strong")

    def _aside(self, text: str, ink: str = "label") -> None:
        self.canvas.write(self.right - len(text), self.middle - 1, text, ink)

    def _look(self, card: Card) -> Look:
        return Look.LIT if card in self.scene.lit else Look.PLAIN

    def _hand(self, deal: Deal, turn: Turn | None) -> None:
        width, height = self.near.size
        for at, card in enumerate(deal.hand):
            x = self.left + at * self.pitch
            if card in deal.tossed:
                self.near.place(x, self.bottom, "crib")
            elif deal.shows or deal.face_up:
                self.near.face(x, self.bottom, card, Look.DIM if self.scene.beat else Look.PLAIN)
            elif card in deal.played:
                self.near.place(x, self.bottom)
            else:
                self._held(x, card, at + 1, turn)
                region = Region(x, self.bottom, width, height + 1)
                self.canvas.on_click(region, f"screen.pick({at + 1})")

    def _held(self, x: int, card: Card, key: int, turn: Turn | None) -> None:
        look, label, ink = Look.PLAIN, str(key), "label"
        if turn and card in turn.marked:
            look, label, ink = Look.LIT, f"{key} toss", "badge"
        elif turn and turn.prompt is Prompt.PLAY and card not in turn.playable:
            look, ink = Look.DIM, "card-place"
        elif turn and turn.prompt in (Prompt.TOSS, Prompt.PLAY):
            ink = "strong"
        if turn and card is turn.pointed:
            label, ink = f"▲{label}" if card in turn.marked else f"▲ {label} ▲", "badge"
            look = Look.LIT if card in turn.playable else look
        self.near.face(x, self.bottom, card, look)
        width, height = self.near.size
        self.canvas.write(x, self.bottom + height, label.center(width), ink)
