"""The cards on the table: the far hands and the crib, the starter and the play, the near hand."""

from dataclasses import replace
from typing import ClassVar

from rich.cells import cell_len
from textual.geometry import Region

from crib.core.cards import Card
from crib.table.frames import OnShow
from crib.table.prompts import Ask
from crib.text.words import counted, in_order
from crib.tui.board import FRONT_PEGS
from crib.tui.canvas import Canvas, Drawing, shortened
from crib.tui.cards import INKS, MINI, SMALL, Look, big, face_ink, with_pips
from crib.tui.places import SLOTS, Places
from crib.tui.scene import Draft, Scene

_NAME_WIDTH = 8


class Felt(Drawing):
    COMPONENT_CLASSES: ClassVar[set[str]] = INKS
    scene: Scene | None = None

    def paint(self, canvas: Canvas) -> None:
        if self.scene:
            paint_table(canvas, self.scene, outline=self.app.no_color)


def paint_table(canvas: Canvas, scene: Scene, *, outline: bool = False) -> None:
    _Layout(canvas, scene, outline=outline).paint()


def _slip(card: Card | None) -> str:
    return with_pips(str(card)) if card else "╱╲"


class _Layout(Places):
    def __init__(self, canvas: Canvas, scene: Scene, *, outline: bool) -> None:
        self.canvas, self.scene, self.frame, self.draft = canvas, scene, scene.frame, scene.draft
        names = tuple(shortened(name, _NAME_WIDTH) for name in scene.narrator.names)
        self.narrator = replace(scene.narrator, names=names)
        super().__init__(canvas, crowded=self.narrator.rules.seats > 2, outline=outline)

    def paint(self) -> None:
        frame, draft = self.frame, self.draft
        if self.crowded:
            self._company()
        elif frame.deal:
            self._far_hand()
            self._far_crib()
        if not frame.deal:
            self._draws()
        elif not (draft and draft.prompt.countable):
            if self.scene.ask is not Ask.HAND_OVER:
                self._near_hand()
            if self.crowded:
                self._near_crib()
        if draft and draft.ask is Ask.CUT:
            self._spread(draft)
        elif not frame.deal:
            self.centre.back(self.left + (self.width - self.centre.size.width) // 2, self.middle)
        else:
            self._starter()
            if frame.show:
                self._show(frame.show)
            elif frame.starter:
                self._pile()
        if draft and draft.prompt.countable:
            self._cards_to_pick(draft)
        elif draft and draft.prompt.kinds:
            self._scores_to_pick(draft)
        elif draft and draft.ask is Ask.HAND_OVER:
            self._hand_over(draft.prompt.name)
        if frame.result:
            self._result()

    def _result(self) -> None:
        """Write who won, in the row under the hand. The log has the names in full."""
        who, verb, rest = self.frame.result.rpartition(" win")
        words = shortened(who, max(self.canvas.width - len(verb + rest), 2)) + verb + rest
        self.canvas.centre(0, self.keys, self.canvas.width, words, "badge")

    def _hand_over(self, name: str) -> None:
        """Ask for the screen to be passed on.

        It lies where the hand would be, and leaves the play in sight.
        """
        name, height = shortened(name, 18), self.near.size.height + 1
        width = self.right - self.pitch - 1 if self.crowded else self.canvas.width
        words = (f"Pass the screen to {name}", "Everyone else, look away.", "")
        rows = [*[""] * ((height - 4) // 2), *words, "Then press Enter, or click here."]
        for y, row in enumerate(rows + [""] * (height - len(rows)), self.bottom):
            self.canvas.centre(0, y, width, row, "badge")

    def _draws(self) -> None:
        for seat, card in enumerate(self.frame.draws):
            near = seat == self.frame.seat
            if card and (near or not self.crowded):
                artist, y = (self.near, self.bottom) if near else (self.far, self.top)
                width, height = artist.size
                x = self.left + (self.width - width) // 2
                artist.face(x, y, card)
                self._before(x, y + height // 2, f"{self.narrator.whose(seat)} cut", "label")

    def _spread(self, draft: Draft) -> None:
        """Draw the pack in a ribbon. A narrow table shows fewer edges than there are cards."""
        width, height = self.centre.size
        edges, pack = self.width - width, draft.prompt.pack
        chosen = round((draft.cut - 1) * edges / (pack - 1))
        self.centre.ribbon(self.left, self.middle, edges)
        for edge in range(edges + 1):
            x, at = self.left + edge, 1 + round(edge * (pack - 1) / edges)
            self.canvas.on_click(Region(x, self.middle, width, height), f"screen.cut({at})")
        for y in range(self.middle + 1, self.middle + height - 1):
            self.canvas.write(self.left + chosen, y, "┃", "card-lit-black")
        label = f"card {draft.cut} of {pack}"
        x = self.left + chosen
        self.canvas.write(x, self.middle - 1, "▼", "strong")
        x += 2 if chosen < edges // 2 + 2 else -len(label) - 1
        self.canvas.write(x, self.middle - 1, label, "label")

    def _far_hand(self) -> None:
        seat, (width, height) = self.narrator.rules.left_of(self.frame.seat), self.far.size
        x = self.far.row(self.left, self.top, self.scene.cards_of(seat), width, width - 2) + 1
        if self.narrator.shared:
            self.canvas.write(x, self.top, self._name(seat), "label")
        if seat in self.frame.gone:
            self.canvas.write(x, self.top + height // 2, " Go ", "badge")

    def _company(self) -> None:
        """Draw the others at a table of three or four, as the player faces them: West to East."""
        frame, seats = self.frame, self.narrator.rules.seats

        def start(place: int, width: int) -> int:
            return self.left + (self.width - width) * (place - 1) // (seats - 2)

        for place in range(1, seats):
            seat = (frame.seat + place) % seats
            label, ink = self._name(seat), "strong"
            if seat in frame.gone:
                label += ": go"
            if seat == frame.turn:
                label, ink = f"▸{label}◂", "badge"
            self.canvas.write(start(place, cell_len(label)), self.top, label, ink)
            drawn = tuple(filter(None, [frame.draws[seat]]))
            cards = self.scene.cards_of(seat) if frame.deal else drawn
            if self.slips:
                self._slips(start(place, len(" ".join(map(_slip, cards)))), self.top + 1, cards)
            else:
                width = MINI.width + sum(4 if card else 3 for card in cards[:-1])
                self.far.row(start(place, width), self.top + 1, cards, 4, 3)

    def _slips(self, x: int, y: int, cards: tuple[Card | None, ...]) -> None:
        """Draw each card as a slip one row high, where there is no room for more."""
        for card in cards:
            self.canvas.write(x, y, _slip(card), face_ink(card) if card else "card-back")
            x += len(_slip(card)) + 1

    def _near_crib(self) -> None:
        """Draw the crib of a crowded table, which lies beside the near hand until it is counted."""
        frame, middle, y = self.frame, self.right - self.pitch // 2, self.bottom
        if frame.show and frame.show.crib:
            return
        whose = shortened(self.scene.narrator.whose(frame.dealer), 9)
        for row, word in ((y, whose), (y + 4, "crib")):
            self.canvas.centre(middle - 4, row, 9, word, "strong")
        if frame.crib_faces:
            self._slips(middle - 3, y + 1, frame.crib_faces[:2])
            self._slips(middle - 3, y + 3, frame.crib_faces[2:])
        elif frame.crib:
            self.far.back(middle - MINI.width // 2, y + 1)
        else:
            self.far.place(middle - MINI.width // 2, y + 1)

    def _far_crib(self) -> None:
        frame, (width, height) = self.frame, self.far.size
        if frame.show and frame.show.crib:
            return
        if frame.crib_faces:
            # The game ended before the crib was counted.
            x = self.right - width - 4 * (len(frame.crib_faces) - 1)
            self.far.row(x, self.top, frame.crib_faces, 4, 4)
            self._before(x, self.top + height // 2, "Crib", "strong")
            return
        x = self.right - width - 3
        if frame.crib:
            self.far.ribbon(x + 4 - frame.crib, self.top, frame.crib - 1)
        else:
            self.far.place(x + 3, self.top)
        words = self.narrator.whose(frame.dealer), "crib"
        for y, word in enumerate(words, self.top + height // 2):
            self._before(x, y, word, "strong")

    def _starter(self) -> None:
        slot, x, starter = self.near.size.width, self.column(0), self.frame.starter
        self.canvas.write(self.left, self.middle - 1, "Starter".center(slot), "label")
        if starter is None:
            self.centre.back(x, self.middle)
        else:
            self.centre.face(x, self.middle, starter, self._look(starter))
        for y in range(self.middle, self.under):
            self.canvas.write(self.left + slot + 1, y, "┆", "card-place")

    def _pile(self) -> None:
        frame, x, width = self.frame, self.left + self.pitch + 2, self.centre.size.width
        count = 0 if frame.count_ended else frame.total
        self.canvas.write(x + 1, self.middle - 1, f"Count {count}", "strong")
        if frame.count_ended:
            self._aside(f"the last count was {frame.total}")
        elif frame.seat in frame.gone:
            self._aside(f" {self.narrator.does(frame.seat, 'say')} go ", "badge")
        room = self.right - x - width
        if count and self.near.size is not SMALL and 4 * (len(frame.pile) - 1) <= room - 9:
            room -= 9
            self._figure(count)
        step = min(width, room // max(len(frame.pile) - 1, 1))
        for at, (seat, card) in enumerate(frame.pile):
            look = Look.DIM if frame.count_ended else self._look(card)
            self.centre.face(x + at * step, self.middle, card, look)
            if self.crowded:
                name = self.narrator.name(seat)
                if cell_len(name) > step:
                    name = name[:4] if step > 4 else name[:1]
                inset = 1 if len(name) < step else 0
                self.canvas.write(x + at * step + inset, self.under, name, "label")

    def _show(self, show: OnShow) -> None:
        title = shortened(show.title, self.width - self.pitch - 14)
        self.canvas.write(self.left + self.pitch + 3, self.middle - 1, title, "strong")
        for at, card in enumerate(show.cards, 1):
            self.centre.face(self.column(at), self.middle, card, self._look(card))
        if show.points is not None:
            self._figure(show.points)
            self._aside(counted(show.points, "point"))
        elif show.claimed is not None and not show.counting:
            self._figure(show.claimed)
            self._aside(f"{show.claimed} claimed")

    def _cards_to_pick(self, draft: Draft) -> None:
        """Draw the keys for picking out a hand, and what has been counted.

        The hand is in the middle row, which leaves the bottom one for what has been counted.
        """
        width, height = self.centre.size
        for key, card in enumerate(draft.prompt.countable, 1):
            x = self.column(key - 1)
            if draft.picking:
                label = f"▲{key}▲" if card is draft.pointed else str(key)
                ink = "badge" if card in draft.marked or card is draft.pointed else "strong"
                self.canvas.write(x + 1, self.under, label.center(width - 2), ink)
            self.canvas.on_click(Region(x, self.middle, width, height + 1), f"screen.mark({key})")
        if draft.typed or draft.prompt.picked:
            self._figure(draft.total)
            self._aside("your count")
        first, column = self.under + 1, self.width // 2 + 1
        rows = self.keys + 1 - first
        for at, (name, points, cards) in enumerate(draft.prompt.picked[-2 * rows :]):
            words = f"{points} {name} {with_pips(in_order(cards))}"
            if len(words) >= column:
                words = shortened(f"{points} {name}", column - 1)
            self.canvas.write(self.left + at // rows * column, first + at % rows, words, "label")

    def _scores_to_pick(self, draft: Draft) -> None:
        x = self.left
        self.canvas.write(x, self.keys, " " * self.width)
        for key, name in enumerate(draft.prompt.kinds.values(), 1):
            label = f"[{key} {name}]" if draft.picking else f"[ {name} ]"
            self.canvas.write(x, self.keys, label, "strong")
            self.canvas.on_click(Region(x, self.keys, len(label), 1), f"screen.mark({key})")
            x += len(label) + 1

    def _name(self, seat: int) -> str:
        return f"{FRONT_PEGS[self.narrator.colour(seat)]} {self.narrator.name(seat)}"

    def _before(self, x: int, y: int, text: str, ink: str) -> None:
        self.canvas.write(x - cell_len(text) - 1, y, text, ink)

    def _figure(self, number: int) -> None:
        for y, row in enumerate(big(str(number)), self.middle + self.centre.size.height // 2 - 1):
            self.canvas.write(self.right - 7, y, row.center(7), "strong")

    def _aside(self, text: str, ink: str = "label") -> None:
        self._before(self.right + 1, self.middle - 1, text, ink)

    def _look(self, card: Card) -> Look:
        lit = self.draft.marked if self.draft and self.draft.prompt.countable else self.frame.lit
        return Look.LIT if card in lit else Look.PLAIN

    def _near_hand(self) -> None:
        """Draw the player's hand.

        At a shared screen it may be hidden, and is then drawn as the others see it.
        """
        frame, (width, height) = self.frame, self.near.size
        cards = frame.hand or self.scene.cards_of(frame.seat)
        left = self.left + (0 if self.crowded else (SLOTS - len(cards)) * self.pitch // 2)
        if not frame.hand:
            self.near.row(left, self.bottom, cards, self.pitch, self.pitch)
            if not (frame.result or (self.draft and self.draft.prompt.kinds)):
                self.canvas.write(left + 1, self.keys, self._name(frame.seat), "label")
        for at, card in enumerate(frame.hand):
            x = left + at * self.pitch
            if card in frame.tossed:
                self.near.place(x, self.bottom, "crib")
            elif frame.show or frame.deal_over:
                look = Look.DIM if self.scene.counting_aloud else Look.PLAIN
                self.near.face(x, self.bottom, card, look)
            elif (frame.seat, card) in frame.plays:
                self.near.place(x, self.bottom)
            else:
                self._held(x, card, at + 1)
                region = Region(x, self.bottom, width, height + 1)
                if not (self.draft and self.draft.counting):
                    self.canvas.on_click(region, f"screen.press('{at + 1}')")

    def _held(self, x: int, card: Card, key: int) -> None:
        draft, look, label, ink = self.draft, Look.PLAIN, str(key), "label"
        if draft and draft.counting:
            label = ""
        elif draft and card in draft.marked:
            look, label, ink = Look.LIT, f"{key} toss", "badge"
        elif draft and draft.ask is Ask.PLAY and card not in draft.prompt.playable:
            look, ink = Look.DIM, "card-place"
        elif draft and draft.ask in (Ask.TOSS, Ask.PLAY):
            ink = "strong"
        if draft and card is draft.pointed:
            label, ink = f"▲{label}" if card in draft.marked else f"▲ {label} ▲", "badge"
            if card in draft.prompt.playable:
                look = Look.LIT
        self.near.face(x, self.bottom, card, look)
        self.canvas.write(x, self.keys, label.center(self.near.size.width), ink)
