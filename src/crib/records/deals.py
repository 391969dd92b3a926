"""One written deal as actions, each checked by the core and against what the record says."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Show, Toss
from crib.core.cards import Cards
from crib.core.claims import shares
from crib.core.errors import CribError
from crib.core.events import CountEnded, Event, SaidGo, Showed
from crib.core.game import Game, Step
from crib.core.rules import Counting
from crib.core.scoring import points_of
from crib.core.shuffle import routine_action
from crib.core.view import Phase
from crib.notation.record import (
    ABANDONED,
    CARD_OF,
    CRIB,
    UNSEEN,
    DealRecord,
    Heading,
    Laid,
    RecordError,
    Said,
    on_line,
)
from crib.notation.record_writer import pegged_items
from crib.records.layout import lay_out
from crib.records.stand_ins import Counted, stand_ins
from crib.records.turns import no_go

Moves = list[tuple[Action, Step]]


class WrittenDeal:
    def __init__(self, deal: DealRecord, game: Game, heading: Heading, *, last: bool) -> None:
        assert game.turn is not None
        rules, dealer = game.rules, game.turn
        self._deal, self._before, self._heading, self._labels = deal, game, heading, heading.labels
        self._breaks_off = last and heading.status == ABANDONED
        self._must_win = last and not self._breaks_off
        self._layout = lay_out(deal, rules, dealer, self._labels)
        self._seats = [(dealer + step) % rules.seats for step in range(1, rules.seats + 1)]
        """From pone round to the dealer."""
        self._shows, self._said = self._stated_shows()
        self._scores = self._stated_scores()

    def moves(self) -> Moves:
        marks = self._layout.marks
        if not self._deal.starter:
            marks = marks[: self._layout.starter]
        if all(mark.suit for mark in marks):
            return self._checked(tuple([CARD_OF[mark] for mark in marks]))
        if self._heading.seed is not None:
            raise RecordError(self._deal.line, "a game with a seed needs every card, with its suit")
        try:
            return self._checked(self._stand_ins(low=None))
        except RecordError:
            # The record may stop where an unseen card would have prevented a go.
            for seat, hand in enumerate(self._layout.kept):
                if any(marks[place] == UNSEEN for place in hand):
                    with suppress(RecordError):
                        return self._checked(self._stand_ins(low=seat))
            raise

    # What the record says

    def _stated_shows(self) -> tuple[list[Counted], list[Said]]:
        owners = [*self._seats, CRIB]
        stated: dict[int, int] = {}
        line, figures, claims = self._deal.show or (0, [], [])
        said = [Said()] * len(owners)
        at = -1
        for (owner, points), claim in zip(figures, claims, strict=True):
            at = at + 1 if owner is None else owners.index(owner)
            if at == len(owners) or at in stated:
                raise RecordError(line, "give one count for each hand, and one for the crib")
            stated[at], said[at] = points, claim
        places = [*(self._layout.kept[seat] for seat in self._seats), self._layout.crib]
        shows = [Counted(p, owners[at] == CRIB, stated.get(at)) for at, p in enumerate(places)]
        return shows, said

    def _stated_scores(self) -> tuple[int, ...] | None:
        if self._deal.score is None:
            return None
        rules, (line, figures, _) = self._before.rules, self._deal.score
        scores = {
            rules.side(self._heading.seat + at if seat is None else seat): min(score, rules.target)
            for at, (seat, score) in enumerate(figures)
            if seat != CRIB
        }
        if not len(scores) == len(figures) == rules.sides:
            raise RecordError(line, f"give {rules.sides} scores, one for each side")
        return tuple([scores[side] for side in range(rules.sides)])

    def _shows_made(self) -> int:
        if self._breaks_off and self._deal.show:
            made = (at for at, show in enumerate(self._shows, 1) if show.points is not None)
            return max(made, default=0)
        return len(self._shows)

    # Filling in

    def _stand_ins(self, *, low: int | None) -> Cards:
        """Cards that bear out all of the record or, failing that, enough of it to blame a line."""
        find = partial(stand_ins, self._layout, low=low)
        open_shows = [show._replace(points=None) for show in self._shows]
        cards = find(self._shows)
        if cards and self._scores:
            game = self._up_to_the_show(cards)[-1][1][0]
            if game.phase is Phase.SHOW:
                return find(self._shows, partial(self._make_the_score, game)) or cards
        for at, show in enumerate(open_shows):
            cards = cards or find([*self._shows[:at], show, *self._shows[at + 1 :]])
        cards = cards or find(open_shows)
        assert cards is not None
        return cards

    def _make_the_score(self, game: Game, totals: list[int]) -> bool:
        rules, scores = game.rules, list(game.scores)
        seats = [*self._seats, game.dealer][: self._shows_made()]
        for seat, worth, (claimed, called) in zip(seats, totals, self._said, strict=False):
            kept, taken = shares(rules, worth, worth if claimed is None else claimed, called)
            for side, points in (rules.side(seat), kept), (rules.side(rules.left_of(seat)), taken):
                if rules.target not in scores:
                    scores[side] = min(scores[side] + points, rules.target)
        return tuple(scores) == self._scores

    # Checking

    def _checked(self, cards: Cards) -> Moves:
        moves = self._up_to_the_show(cards)
        game = moves[-1][1][0]
        for at, show in enumerate(self._shows):
            if game.phase is Phase.SHOW and at < self._shows_made():
                assert game.turn is not None
                with on_line((self._deal.show or self._deal).line):
                    game, events = _counted(moves, game, Show(game.turn), self._said[at])
                showed = next(event for event in events if isinstance(event, Showed))
                self._check_count(show, showed, wins=game.phase is Phase.OVER)
            elif show.points is not None and game.phase is not Phase.OVER:
                raise self._unfinished(game)
        if game.phase not in (Phase.DEAL, Phase.OVER) and not self._breaks_off:
            raise self._unfinished(game)
        if self._deal.score and game.scores != self._scores:
            true, stated = (self._tally(scores or ()) for scores in (game.scores, self._scores))
            raise RecordError(self._deal.score.line, f"the score is {true}, not {stated}")
        return moves

    def _up_to_the_show(self, cards: Cards) -> Moves:
        moves: Moves = []
        game = self._before
        for line, action, laid in self._actions(cards):
            if game.phase is Phase.OVER and laid:
                cause = f"{laid.card} is played after the game is won, {self._tally(game.scores)}"
                raise RecordError(line, cause)
            with on_line(line):
                game, events = _counted(moves, game, action, laid.said if laid else Said())
            if laid:
                self._check_pegs(laid, action, game, events)
        return moves

    def _actions(self, cards: Cards) -> Iterator[tuple[int, Action, Laid | None]]:
        deal, layout = self._deal, self._layout

        def at(places: Sequence[int]) -> Cards:
            return tuple([cards[place] for place in places])

        hands = tuple([at([*k, *t]) for k, t in zip(layout.kept, layout.tosses, strict=True)])
        marks = layout.marks if deal.starter else layout.marks[: layout.starter]
        unseen = at([p for p, mark in enumerate(marks) if not mark.rank])
        supposed = at([p for p, mark in enumerate(marks) if mark.rank and not mark.suit])
        yield deal.line, self._seeded(Deal(hands, at(layout.from_pack), unseen, supposed)), None
        for seat in dict.fromkeys([*deal.hands, *self._seats]):
            if deal.starter or (seat in deal.hands and deal.hands[seat].toss):
                yield deal.line, Toss(seat, at(layout.tosses[seat])), None
        if deal.starter:
            yield deal.starter.line, Cut(cards[layout.starter]), deal.starter
            for laid, (seat, place) in zip(deal.plays, layout.plays, strict=True):
                yield laid.line, Play(seat, cards[place]), laid
        elif deal.plays:
            raise RecordError(deal.line, "this deal has no starter")

    def _seeded(self, written: Deal) -> Deal:
        """The deal in the order that the seed made it, if there is a seed."""
        if self._heading.seed is None:
            return written
        dealt = routine_action(self._before, self._heading.seed)
        assert isinstance(dealt, Deal)
        if list(map(set, (*dealt.hands, dealt.crib))) != list(
            map(set, (*written.hands, written.crib))
        ):
            raise RecordError(self._deal.line, "these are not the cards that the seed deals")
        return dealt

    def _check_pegs(self, laid: Laid, action: Action, game: Game, events: list[Event]) -> None:
        for_card, for_go = map(points_of, pegged_items(events))
        with_go = for_card if laid.go_points else for_card + for_go
        if laid.points not in (None, for_card, with_go):
            raise RecordError(laid.line, f"{laid.card} pegs {with_go}, not {laid.points}")
        if game.phase is Phase.OVER:
            return
        if laid.go and game.phase is Phase.PLAY and isinstance(action, Play):
            assert game.turn is not None
            if game.turn != action.seat and not any(
                isinstance(event, (SaidGo, CountEnded)) for event in events
            ):
                raise no_go(laid, self._labels[game.turn], game.pegging.total)
        if laid.go_points not in (None, for_go):
            cause = f"the go after {laid.card} pegs {for_go}, not {laid.go_points}"
            raise RecordError(laid.line, cause)

    def _check_count(self, show: Counted, showed: Showed, *, wins: bool) -> None:
        what = "the crib" if show.crib else f"{self._labels[showed.seat]}'s hand"
        unseen = any(self._layout.marks[place] == UNSEEN for place in show.places)
        # A score gives the count away, unless it stops at the target.
        if show.points is None and unseen and (wins or self._scores is None):
            cause = f'{what} has unseen cards: give its cards, or its count on a "Show" line'
            raise RecordError(self._deal.line, cause)
        if self._deal.show and show.points not in (None, showed.worth):
            truth = "cannot count" if unseen else f"counts {showed.worth}, not"
            raise RecordError(self._deal.show.line, f"{what} {truth} {show.points}")

    def _unfinished(self, game: Game) -> RecordError:
        deal = self._deal
        if game.phase is not Phase.PLAY:
            return RecordError(deal.line, "this deal has no starter")
        assert game.turn is not None
        cause = f"the play stops short, with {self._labels[game.turn]} to play"
        advice = '; if the game did too, add "Status: abandoned"' if self._must_win else ""
        return RecordError(deal.plays[-1].line if deal.plays else deal.line, cause + advice)

    def _tally(self, scores: Sequence[int]) -> str:
        return " to ".join(f"{self._labels[side]} {score}" for side, score in enumerate(scores))


def _counted(moves: Moves, game: Game, action: Action, said: Said) -> Step:
    """Add an action to the moves, with any claim and call that it needs. Gives all their events."""
    if said.called and game.rules.counting is not Counting.MUGGINS:
        raise CribError('muggins is called here, so add the header "Counting: muggins"')
    if said.claimed is not None and game.rules.counting is Counting.AUTO:
        raise CribError('points are claimed here, so add "Counting: gentle" or "Counting: muggins"')
    story: list[Event] = []
    while True:
        game, events = game.apply(action)
        moves.append((action, (game, events)))
        story += events
        if game.reckoning is None or game.turn is None:
            return game, story
        if game.phase is Phase.CALL:
            action = Call(game.turn, said.called)
        else:
            action = Claim(
                game.turn, game.reckoning.worth if said.claimed is None else said.claimed
            )
