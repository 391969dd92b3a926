"""What is on the table: the log's entries, as far as they have been revealed."""

from dataclasses import dataclass, field

from crib.core.cards import Card, Cards
from crib.core.events import (
    Checked,
    Claimed,
    CountEnded,
    DealEnded,
    Dealt,
    Drew,
    FinishedDeal,
    LaidDown,
    Pegged,
    Played,
    SaidGo,
    Showed,
    StarterCut,
    Tossed,
    Won,
)
from crib.core.rules import Counting, Rules
from crib.core.scoring import Item
from crib.live.game import Prompt
from crib.live.log import Entry
from crib.narration.counting import Beat
from crib.narration.events import Narrator


@dataclass
class Deal:
    """The cards of the deal in hand."""

    number: int
    dealer: int
    hand: Cards
    """The player's cards as dealt, sorted. Each keeps its place until the next deal."""
    held: list[int]
    """How many cards each seat has."""
    tossed: Cards = ()
    played: Cards = ()
    crib: int = 0
    starter: Card | None = None
    pile: Cards = ()
    laid_by: tuple[int, ...] = ()
    """The seat that played each card of the pile."""
    count: int = 0
    count_ended: bool = False
    gone: tuple[int, ...] = ()
    shows: tuple[LaidDown | Showed, ...] = ()
    claimed: int | None = None
    """For the hand that is laid down."""
    face_up: FinishedDeal | None = None

    def seen(self, seat: int) -> Cards:
        """A seat's hand, once it has been shown."""
        shown = (show.cards for show in self.shows if show.seat == seat and not show.crib)
        return tuple(sorted(self.face_up.kept(seat) if self.face_up else next(shown, ())))

    def hidden(self, seat: int, rules: Rules) -> int:
        """How many cards a seat has face down. For the show, it takes back those it played."""
        return rules.kept if self.shows else self.held[seat]


@dataclass
class Turn:
    """A question that is before the player, and their answer so far."""

    prompt: Prompt
    playable: Cards = ()
    marked: Cards = ()
    pointed: Card | None = None
    pack: int = 0
    """How many cards are spread out to cut."""
    cut: int = 0
    advice: str = ""
    """A hint, or why a key did nothing."""
    reason: str = ""
    """Why the hint, or the tutor, prefers a move."""
    question: str = ""
    """What is on the table to be claimed, or called on."""
    laid_out: Cards = ()
    """The starter and the hand, where the player is to count them."""
    typed: str = ""
    picking: bool = False
    """Whether the number keys pick out combinations, instead of typing a total."""
    picked: tuple[Item, ...] = ()

    @property
    def counting(self) -> bool:
        return self.prompt in (Prompt.CLAIM, Prompt.CALL)


@dataclass
class Scene:
    narrator: Narrator
    entries: list[Entry] = field(default_factory=list)
    draws: dict[int, Card] = field(default_factory=dict)
    deal: Deal | None = None
    lit: Cards = ()
    said: list[str] = field(default_factory=list)
    """What has happened since the player last moved."""
    beat: Beat | None = None
    """How far the count of a hand has got. None once it is pegged."""
    remark: str | None = None
    won: Won | None = None
    turn: Turn | None = None
    to_move: int | None = None
    """The computer's seat that is being waited for."""
    verdict: tuple[str, ...] = ()
    """What was said of the latest claim."""
    slip: tuple[str, ...] = ()
    """The verdict on a wrong claim or call, kept in sight until the player has had a turn."""

    def __post_init__(self) -> None:
        self.scores = self.back_pegs = (0,) * self.narrator.rules.sides

    def peg_of(self, seat: int) -> int:
        """Which kind of peg a seat has: the player's is 0, and the others follow to the left."""
        rules = self.narrator.rules
        return (rules.side(seat) - rules.side(self.narrator.seat)) % rules.sides

    def add(self, entry: Entry) -> None:
        """Put an entry's event on the table and its points on the board."""
        event = entry.event
        self.entries.append(entry)
        pegs = zip(self.back_pegs, self.scores, entry.scores, strict=True)
        self.back_pegs = tuple(back if new == front else front for back, front, new in pegs)
        self.scores = entry.scores
        self.lit, self.beat, self.to_move = (), None, None
        self._say(entry)
        match event:
            case Drew(seat, card):
                self.draws = {**({} if seat in self.draws else self.draws), seat: card}
            case Dealt(number, dealer, hands):
                hand = tuple(sorted(hands[self.narrator.seat]))
                rules = self.narrator.rules
                held = [rules.dealt] * rules.seats
                self.deal = Deal(number, dealer, hand, held, crib=rules.crib_from_pack)
            case Won():
                self.won = event
            case _ if self.deal:
                self._move_cards(self.deal, entry)
        # A remark on the last crib has had no time to be read, so it outlasts the deal.
        if entry.remark or isinstance(event, StarterCut):
            self.remark = entry.remark

    def count(self, show: Showed, beats: list[Beat]) -> None:
        """Lay out a hand and count it as far as some beats, without pegging it."""
        assert self.deal is not None
        self._lay_out(self.deal, show)
        self.beat = beats[-1] if beats else Beat("", (), 0)
        self.lit = self.beat.cards
        self.said = [f"{beat.words}," for beat in beats]
        self.said[:1] = [words.capitalize() for words in self.said[:1]]

    def _lay_out(self, deal: Deal, show: LaidDown | Showed) -> None:
        if show not in deal.shows:
            deal.shows += (show,)

    def _say(self, entry: Entry) -> None:
        match entry.event:
            case Showed() if self.narrator.rules.counting is Counting.AUTO:
                self.said = list(entry.lines[1:])
            case Showed():
                self.said = [*self.verdict, *entry.lines]
            case LaidDown() if self.deal and not self.deal.shows:
                # A slip over the last card has had no time to be read.
                self.said = list(entry.lines)
            case Dealt() | LaidDown():
                self.said, self.slip = list(entry.lines[:1]), ()
            case Drew(seat) | Tossed(seat) | Played(seat) if seat == self.narrator.seat:
                self.said, self.slip = list(entry.lines), ()
            case Checked() as checked:
                self.said += entry.lines
                self.verdict = entry.lines
                if checked.called or checked.claimed != checked.worth:
                    self.slip = entry.lines
                elif checked.show:
                    self.slip = ()
            case CountEnded() | DealEnded() | Won():
                pass
            case _:
                self.said += entry.lines

    def _move_cards(self, deal: Deal, entry: Entry) -> None:
        rules = self.narrator.rules
        match entry.event:
            case Tossed(seat, cards):
                deal.crib += rules.tossed
                deal.tossed += cards
                deal.held[seat] -= rules.tossed
            case StarterCut(_, starter):
                deal.starter = starter
            case Played(seat, card, count):
                deal.pile = (*(() if deal.count_ended else deal.pile), card)
                deal.laid_by = (*(() if deal.count_ended else deal.laid_by), seat)
                deal.count, deal.count_ended = count, False
                deal.played += (card,)
                deal.held[seat] -= 1
            case SaidGo(seat):
                deal.gone += (seat,)
            case Pegged(_, items):
                self.lit = tuple(card for item in items for card in item.cards)
            case CountEnded():
                deal.count_ended, deal.gone = True, ()
            case LaidDown() | Showed() as show:
                self._lay_out(deal, show)
                deal.claimed = None
            case Claimed(_, points):
                deal.claimed = points
            case DealEnded(finished):
                deal.face_up = finished
