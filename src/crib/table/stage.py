"""A game's moves as frames, for one person or for everyone at a shared screen."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from crib.core import events as e
from crib.core.cards import Cards, without
from crib.core.game import Game
from crib.core.rules import Counting
from crib.core.scoring import PERFECT_HAND, Item
from crib.engine.par import par_holes
from crib.storage.moves import Move
from crib.table.frames import Frame, LogLine, OnShow, ScoreTag
from crib.table.narrator import Narrator
from crib.table.scores import combinations, tag
from crib.text.counting import cadence
from crib.text.words import capital

_DELAYS = {e.CountEnded: 1.5, e.Dealt: 1.5, e.DealEnded: 0.0, e.Pegged: 0.6}
"""Paces to wait before an event, where that is not one. The first two clear cards away."""
_BEAT = 0.7


class _ToldEvent(NamedTuple):
    """One event as the viewer may know it, with its words."""

    event: e.Event
    lines: tuple[str, ...]
    """There may be none, as for a claim of nothing that was right."""
    scores: tuple[int, ...]
    """By side, once this event is pegged."""
    remark: str | None = None


class Stage:
    """Turns moves into frames, holding only what the people at one screen may see."""

    def __init__(self, narrator: Narrator, start: Game, people: Collection[int]) -> None:
        self.narrator, self._people = narrator, people
        self._rules = rules = narrator.rules
        self._no_faces: tuple[Cards, ...] = ((),) * rules.seats
        nothing = (None,) * rules.seats, (0,) * rules.seats, self._no_faces
        self.frames = [Frame(narrator.seat, start.scores, start.scores, *nothing)]
        self._last: _ToldEvent | None = None
        self._firsts: list[int] = []
        """Where each move's frames begin."""

    def between(self, first: int | None, end: int) -> list[Frame]:
        """Return the frames of the moves before `end`, from move `first` or the bare table."""
        start = 0 if first is None else self._first_frame_of(first)
        return self.frames[start : self._first_frame_of(end)]

    def _first_frame_of(self, move: int) -> int:
        return self._firsts[move] if move < len(self._firsts) else len(self.frames)

    def add(self, move: Move, picked: Sequence[Item] = ()) -> None:
        """Add the frames of a move. `picked` are the combinations that were found for a claim."""
        narrator, rules = self.narrator, self._rules
        self._firsts.append(len(self.frames))
        for event in move.events:
            seen = e.seen_by(event, None if narrator.shared else narrator.seat)
            scores = list(self.frames[-1].scores)
            if isinstance(seen, (e.Pegged, e.Showed)):
                side = rules.side(seen.seat)
                scores[side] = min(scores[side] + seen.points, rules.target)
            if isinstance(seen, e.Won) and narrator.resignation:
                # The deal in hand was dropped, but its points had been pegged.
                scores = list(narrator.resignation.scores or scores)
            if isinstance(seen, e.Checked):
                lines = tuple(narrator.verdict(seen, picked))
            else:
                lines = narrator.tell(seen)
            last = event is move.events[-1]
            told = _ToldEvent(seen, lines, tuple(scores), move.remark if last else None)
            if isinstance(seen, e.Showed):
                self._count_aloud(seen)
            turn = move.game.turn if last and move.game.phase == "play" else None
            self.frames.append(self._frame(told)._replace(turn=turn))
            self._last = told

    def _frame(self, told: _ToldEvent) -> Frame:
        event, before = told.event, self.frames[-1]
        pegs = zip(before.back_pegs, before.scores, told.scores, strict=True)
        frame = before._replace(
            scores=told.scores,
            back_pegs=tuple(back if new == front else front for back, front, new in pegs),
            lit=(),
            scoring=(),
            cheer="",
            log=self._log(told),
            delay=_DELAYS.get(type(event), 1.0) if told.lines else 0,
            cue="",
            points=0,
        )
        # A remark on the last crib has had no time to be read, so it outlasts the deal.
        if told.remark or isinstance(event, e.StarterCut):
            frame = frame._replace(remark=told.remark or "")
        frame = frame._replace(tag=self._tag(frame.tag, event), line=_line(frame.line, told))
        return self._spoken(self._moved(frame, event), told)

    def _tag(self, earlier: ScoreTag | None, event: e.Event) -> ScoreTag | None:
        """Return what lies beside the cards after an event."""
        match event:
            case e.Pegged():
                return tag(event, earlier)
            case e.Claimed(seat, points) if points:
                return ScoreTag(seat, f"{self.narrator.does(seat, 'claim')} {points}")
            case e.SaidGo() | e.CountEnded() | e.DealEnded() | e.Won():
                return earlier
        return None

    def _moved(self, frame: Frame, event: e.Event) -> Frame:
        """Return the frame with its cards moved by an event."""
        rules, narrator = self._rules, self.narrator
        match event:
            case e.Drew(seat, card):
                draws = [None] * rules.seats if frame.draws[seat] else frame.draws
                return frame._replace(draws=(*draws[:seat], card, *draws[seat + 1 :]), cue="card")
            case e.Dealt(number, dealer, hands):
                backs = (rules.dealt,) * rules.seats
                return Frame(*frame[:4], backs, self._no_faces, number, dealer)._replace(
                    hand=tuple(sorted(hands[narrator.seat])),
                    par=self._par(frame.scores, dealer),
                    crib=rules.crib_from_pack,
                    line=frame.line,
                    remark=frame.remark,
                    log=frame.log,
                    delay=frame.delay,
                    cue="deal",
                )
            case e.Tossed(seat, cards):
                frame = self._given(frame, seat, rules.tossed)
                return frame._replace(crib=frame.crib + rules.tossed, tossed=frame.tossed + cards)
            case e.StarterCut(_, starter):
                return frame._replace(starter=starter, cue="card")
            case e.Played(seat, card, count):
                return self._given(frame, seat, 1)._replace(
                    plays=(*frame.plays, (seat, card)),
                    pile=(*(() if frame.count_ended else frame.pile), (seat, card)),
                    total=count,
                    count_ended=False,
                )
            case e.SaidGo(seat):
                return frame._replace(gone=(*frame.gone, seat))
            case e.Pegged(_, items):
                lit = tuple({card: 0 for item in items for card in item.cards})
                scoring = tuple(item.kind for item in items)
                return frame._replace(lit=lit, scoring=scoring, cue="peg", points=event.points)
            case e.CountEnded():
                return frame._replace(count_ended=True, gone=())
            case e.LaidDown():
                return self._laid(frame, event)
            case e.Claimed(_, points) if frame.show:
                return frame._replace(show=frame.show._replace(claimed=points))
            case e.Showed(points=points):
                cue = frame._replace(cue="peg" if points else "", points=points)
                laid = self._laid(cue, event)
                assert laid.show is not None
                show = laid.show._replace(points=points, combinations=combinations(event.items))
                perfect = points == PERFECT_HAND and not rules.lowball
                cheer = f"{show.title} is a perfect {points}!" if perfect else ""
                return laid._replace(show=show, cheer=cheer)
            case e.DealEnded(deal):
                return frame._replace(
                    faces=tuple(tuple(sorted(deal.kept(seat))) for seat in range(rules.seats)),
                    backs=(0,) * rules.seats,
                    crib_faces=tuple(sorted(deal.crib)),
                    deal_over=True,
                )
            case e.Won(side):
                won = any(rules.side(seat) == side for seat in self._people)
                return frame._replace(cue="win" if won else "loss")
        return frame

    def _par(self, scores: tuple[int, ...], dealer: int) -> tuple[int, ...]:
        if not self._rules.is_six_card_for_two:
            return ()
        pone = self._rules.left_of(dealer)
        for_pone, for_dealer = par_holes(self._rules.target, scores[pone], scores[dealer])
        return (for_dealer, for_pone) if dealer == 0 else (for_pone, for_dealer)

    def _given(self, frame: Frame, seat: int, cards: int) -> Frame:
        """Return the frame with fewer cards in a hand. A shared table turns to face that seat."""
        backs = tuple(held - cards if at == seat else held for at, held in enumerate(frame.backs))
        near = seat if self.narrator.shared and seat in self._people else frame.seat
        return frame._replace(seat=near, backs=backs, cue="card")

    def _laid(self, frame: Frame, shown: e.LaidDown | e.Showed) -> Frame:
        """Return the frame with a hand on show. Everyone takes back the cards that they played."""
        cards, faces = tuple(sorted(shown.cards)), list(frame.faces)
        if frame.show is None:
            faces = [
                tuple(sorted(c for s, c in frame.plays if s == at)) for at in range(len(faces))
            ]
        if not shown.crib:
            faces[shown.seat] = cards
        title = f"{self.narrator.whose(shown.seat)} {'crib' if shown.crib else 'hand'}"
        return frame._replace(
            show=OnShow(shown.seat, cards, shown.crib, title),
            faces=tuple(faces),
            backs=tuple(self._rules.kept - len(seen) for seen in faces),
        )

    def _count_aloud(self, shown: e.Showed) -> None:
        """Add a frame for each beat of a count, unless a person here has counted it rightly."""
        check = self._last.event if self._last else None
        if isinstance(check, e.Checked) and check.show:
            counted_rightly = check.claimed == check.worth
            if counted_rightly and check.seat in self._people:
                return
        frame = self._laid(self.frames[-1], shown)._replace(
            lit=(), scoring=(), cheer="", tag=None, line="", said=(), log=(), cue="", delay=1
        )
        assert frame.show is not None
        show, said = frame.show._replace(counting=True), list[str]()
        self.frames.append(frame._replace(show=show))
        for number, (words, cards, total) in enumerate(cadence(shown.items), 1):
            said.append(f"{words if said else capital(words)},")
            so_far = show._replace(points=total, combinations=combinations(shown.items[:number]))
            scoring = (shown.items[number - 1].kind,)
            counted = frame._replace(show=so_far, lit=cards, scoring=scoring, said=tuple(said))
            self.frames.append(counted._replace(delay=_BEAT, cue="beat", points=number))

    def _spoken(self, frame: Frame, told: _ToldEvent) -> Frame:
        """Return the frame with the words that go with an event."""
        event, lines = told.event, told.lines
        match event:
            case e.Showed() if self._rules.counting is Counting.AUTO:
                return frame._replace(said=lines[1:])
            case e.Showed():
                agreed = self._last.lines if self._last and not frame.verdict else ()
                return frame._replace(said=(*agreed, *lines))
            case e.LaidDown() if self.frames[-1].show is None:
                return frame._replace(said=lines)  # A slip over the last card is still unread.
            case e.Dealt() | e.LaidDown():
                return frame._replace(said=lines[:1], verdict="")
            case e.Drew(seat) | e.Tossed(seat) | e.Played(seat) if seat in self._people:
                return frame._replace(said=lines, verdict="")
            case e.Checked(called=called, claimed=claimed) if called or claimed != event.worth:
                return frame._replace(verdict=" ".join(lines))
            case e.Checked(show=True):
                return frame._replace(said=frame.said + lines, verdict="")
            case e.Won():
                return frame._replace(result=lines[0])
            case e.CountEnded() | e.DealEnded():
                return frame
        return frame._replace(said=frame.said + lines)

    def _log(self, told: _ToldEvent) -> tuple[LogLine, ...]:
        event, narrator = told.event, self.narrator
        lines = [LogLine(line) for line in told.lines]
        opens = e.Showed if self._rules.counting is Counting.AUTO else e.LaidDown
        if isinstance(event, (e.Dealt, e.Won, opens)):
            lines[0] = lines[0]._replace(kind="hand" if isinstance(event, opens) else "heading")
        if isinstance(event, (e.Pegged, e.Showed)) and event.points:
            score = narrator.score(told.scores)
            lines[-1] = LogLine(lines[-1].text, "points", narrator.colour(event.seat), score)
        if told.remark:
            lines.append(LogLine(f'{narrator.opponent} remarks: "{told.remark}"', "remark"))
        return tuple(lines)


def _line(earlier: str, told: _ToldEvent) -> str:
    """Return the one line after an event. There is none for what the cards themselves show."""
    match told.event:
        case e.Dealt() | e.Won() | e.Skipped():
            return told.lines[0]
        case e.DrawTied() | e.WonDeal() | e.StarterCut() | e.SaidGo() | e.Pegged() | e.Showed():
            return told.lines[-1]
        case e.CountEnded() | e.DealEnded():
            return earlier
    return ""


def with_hand(frame: Frame, game: Game, seat: int, *, tossed: bool = True) -> Frame:
    """Return a shared screen's frame with one seat's cards up. `tossed` shows its toss too."""
    if frame.deal != game.deal_number or not frame.deal:
        return frame
    toss = game.tosses[seat] if frame.backs[seat] < game.rules.dealt else ()
    hand = without(game.dealt[seat], () if tossed else toss)
    return frame._replace(seat=seat, hand=tuple(sorted(hand)), tossed=toss if tossed else ())
