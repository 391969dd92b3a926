"""The cards on the table: the computer's and the crib, the starter and the play, the player's."""

from textwrap import wrap
from typing import ClassVar

from textual.geometry import Region

from crib.core.cards import Card
from crib.core.events import LaidDown, Showed
from crib.live.game import Prompt
from crib.narration.counting import item_name
from crib.narration.pointing import PLAY_SCORES
from crib.tui import claims
from crib.tui.canvas import Canvas, Drawing
from crib.tui.cards import INKS, SMALL, Look, big, with_pips
from crib.tui.company import Company
from crib.tui.places import SLOTS, Places
from crib.tui.scene import Deal, Scene, Turn


class Felt(Drawing):
    COMPONENT_CLASSES: ClassVar[set[str]] = INKS | {"label", "strong", "badge"}

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene

    def paint(self, canvas: Canvas) -> None:
        _Layout(canvas, self.scene, outline=self.app.no_color).paint()


class _Layout(Places):
    def __init__(self, canvas: Canvas, scene: Scene, *, outline: bool) -> None:
        self.canvas, self.scene, self.narrator = canvas, scene, scene.narrator
        crowded = self.narrator.rules.seats > 2
        super().__init__(canvas, crowded=crowded, outline=outline)
        across = range(self.left, self.right)
        self.company = (
            Company(canvas, scene, across, self.top, slips=self.slips) if crowded else None
        )

    def paint(self) -> None:
        deal, turn = self.scene.deal, self.scene.turn
        if self.company:
            self.company.paint(self.far)
        if deal is None:
            self._draws()
        else:
            if not self.company:
                self._computer(deal)
                self._crib(deal)
            if not (turn and turn.laid_out):
                self._hand(deal, turn)
                if self.company:
                    self.company.crib(self.far, deal, self.right - self.pitch // 2, self.bottom)
        if turn and turn.prompt is Prompt.CUT:
            self._spread(turn)
        elif deal is None:
            self.centre.back(self.left + (self.width - self.centre.size.width) // 2, self.middle)
        else:
            self._starter(deal)
            if deal.shows:
                self._show(deal, deal.shows[-1])
            else:
                self._pile(deal)
        if turn and turn.laid_out:
            self._cards_to_pick(turn)
        elif turn and turn.prompt is Prompt.CLAIM:
            self._scores_to_pick(turn)
        if self.scene.won:
            (result,) = self.narrator.tell(self.scene.won)
            rows = wrap(result, self.width + 1)
            for y, row in enumerate(rows, self.keys + 1 - len(rows)):
                self.canvas.write(self.left, y, row.center(self.width), "badge")

    def _draws(self) -> None:
        for seat, card in self.scene.draws.items():
            mine = seat == self.narrator.seat
            if self.company and not mine:
                continue
            artist, y = (self.near, self.bottom) if mine else (self.far, self.top)
            width, height = artist.size
            x = self.left + (self.width - width) // 2
            artist.face(x, y, card)
            label = f"{self.narrator.whose(seat)} cut"
            self.canvas.write(x - len(label) - 1, y + height // 2, label, "label")

    def _spread(self, turn: Turn) -> None:
        """The pack in a ribbon. A narrow table shows fewer edges than there are cards."""
        width, height = self.centre.size
        edges = self.width - width
        chosen = round((turn.cut - 1) * edges / (turn.pack - 1))
        self.centre.ribbon(self.left, self.middle, edges)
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
        cards = deal.seen(seat)
        count = len(cards) or deal.hidden(seat, self.narrator.rules)
        step = width if cards else width - 2
        for at in range(count):
            if cards:
                self.far.face(self.left + at * step, self.top, cards[at])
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
        slot = self.near.size.width
        x = self.column(0)
        self.canvas.write(self.left, self.middle - 1, "Starter".center(slot), "label")
        if deal.starter is None:
            self.centre.back(x, self.middle)
        else:
            self.centre.face(x, self.middle, deal.starter, self._look(deal.starter))
        for y in range(self.middle, self.under):
            self.canvas.write(self.left + slot + 1, y, "┆", "card-place")

    def _pile(self, deal: Deal) -> None:
        if deal.starter is None:
            return
        x, width = self.left + self.pitch + 2, self.centre.size.width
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
        for at, (seat, card) in enumerate(zip(deal.laid_by, deal.pile, strict=True)):
            look = Look.DIM if deal.count_ended else self._look(card)
            self.centre.face(x + at * step, self.middle, card, look)
            if self.company:
                name = self.narrator.name(seat)
                name = name if len(name) <= step else name[: 4 if step > 4 else 1]
                self.canvas.write(x + at * step + (len(name) < step), self.under, name, "label")

    def _show(self, deal: Deal, show: LaidDown | Showed) -> None:
        title = f"{self.narrator.whose(show.seat)} {'crib' if show.crib else 'hand'}"
        self.canvas.write(self.left + self.pitch + 3, self.middle - 1, title, "strong")
        for at, card in enumerate(sorted(show.cards), 1):
            self.centre.face(self.column(at), self.middle, card, self._look(card))
        if isinstance(show, Showed):
            points = self.scene.beat.total if self.scene.beat else show.points
            if points or not self.scene.beat:
                self._figure(points)
                self._aside(f"{points} point{'' if points == 1 else 's'}")
        elif deal.claimed is not None:
            self._figure(deal.claimed)
            self._aside(f"{deal.claimed} claimed")

    def _cards_to_pick(self, turn: Turn) -> None:
        """The hand is in the middle row, which leaves the bottom one for what has been counted."""
        width, height = self.centre.size
        for key, card in enumerate(turn.laid_out, 1):
            x = self.column(key - 1)
            if turn.picking:
                label = f"▲{key}▲" if card is turn.pointed else str(key)
                ink = "badge" if card in turn.marked or card is turn.pointed else "strong"
                self.canvas.write(x + 1, self.under, label.center(width - 2), ink)
            self.canvas.on_click(Region(x, self.middle, width, height + 1), f"screen.mark({key})")
        if turn.typed or turn.picked:
            self._figure(claims.total(turn))
            self._aside("your count")
        first = self.under + 1
        rows = self.keys + 1 - first
        for at, item in enumerate(turn.picked[-2 * rows :]):
            cards = with_pips(" ".join(map(str, sorted(item.cards)))) if len(item.cards) < 4 else ""
            name = item_name(item).removeprefix("a ").partition(" of " if cards else ".")[0]
            x = self.left + at // rows * (self.width // 2 + 1)
            self.canvas.write(x, first + at % rows, f"{item.points} {name} {cards}", "label")

    def _scores_to_pick(self, turn: Turn) -> None:
        x = self.left
        self.canvas.write(x, self.keys, " " * self.width)
        for key, name in enumerate(PLAY_SCORES.values(), 1):
            label = f"[{key} {name}]" if turn.picking else f"[ {name} ]"
            self.canvas.write(x, self.keys, label, "strong")
            self.canvas.on_click(Region(x, self.keys, len(label), 1), f"screen.mark({key})")
            x += len(label) + 1

    def _figure(self, number: int) -> None:
        for y, row in enumerate(big(str(number)), self.middle + self.centre.size.height // 2 - 1):
            self.canvas.write(self.right - 7, y, row.center(7), "strong")

    def _aside(self, text: str, ink: str = "label") -> None:
        self.canvas.write(self.right - len(text), self.middle - 1, text, ink)

    def _look(self, card: Card) -> Look:
        turn = self.scene.turn
        lit = turn.marked if turn and turn.laid_out else self.scene.lit
        return Look.LIT if card in lit else Look.PLAIN

    def _hand(self, deal: Deal, turn: Turn | None) -> None:
        width, height = self.near.size
        inset = 0 if self.company else (SLOTS - len(deal.hand)) * self.pitch // 2
        for at, card in enumerate(deal.hand):
            x = self.left + inset + at * self.pitch
            if card in deal.tossed:
                self.near.place(x, self.bottom, "crib")
            elif deal.shows or deal.face_up:
                self.near.face(x, self.bottom, card, Look.DIM if self.scene.beat else Look.PLAIN)
            elif card in deal.played:
                self.near.place(x, self.bottom)
            else:
                self._held(x, card, at + 1, turn)
                region = Region(x, self.bottom, width, height + 1)
                if not (turn and turn.counting):
                    self.canvas.on_click(region, f"screen.pick({at + 1})")

    def _held(self, x: int, card: Card, key: int, turn: Turn | None) -> None:
        look, label, ink = Look.PLAIN, str(key), "label"
        if turn and turn.counting:
            label = ""
        elif turn and card in turn.marked:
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
