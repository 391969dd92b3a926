"""One written deal as actions, each checked by the core and against what the record says."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Show, Skip, Toss
from crib.core.cards import JACK, Cards
from crib.core.claims import shares
from crib.core.errors import CribError
from crib.core.events import CountEnded, Event, SaidGo, Showed
from crib.core.game import Game, Step
from crib.core.rules import Counting
from crib.core.scoring import points_of
from crib.core.shuffle import routine_action
from crib.core.view import Phase
from crib.features.records.format.record import (
    ABANDONED,
    CRIB,
    DealRecord,
    Figures,
    Headers,
    RecordError,
    on_line,
    pegged,
)
from crib.features.records.format.writer import pegged_items
from crib.features.records.layout import lay_out
from crib.features.records.sketches import Scores, check_counts, closing_skip, sketch_cards
from crib.features.records.stand_ins import Counted, stand_ins
from crib.features.records.turns import no_go
from crib.notation.cards import CARD_OF, UNSEEN
from crib.notation.plays import RIGHTLY, Laid, Said

Moves = list[tuple[Action, Step]]


def stated_scores(score: Figures, headers: Headers) -> Scores:
    """By side."""
    rules = headers.rules
    with on_line(score.line):
        scores = {
            rules.side(headers.seat + at if seat is None else seat): points
            and pegged(points, rules)
            for at, (seat, points) in enumerate(score.figures)
            if seat != CRIB
        }
    if not len(scores) == len(score.figures) == rules.sides:
        raise RecordError(score.line, f"give {rules.sides} scores, one for each side")
    return tuple([scores[side] for side in range(rules.sides)])


def tally(scores: Sequence[int | None], labels: Sequence[str]) -> str:
    return " to ".join(f"{labels[side]} {'?' if n is None else n}" for side, n in enumerate(scores))


class WrittenDeal:
    def __init__(
        self,
        deal: DealRecord,
        game: Game,
        headers: Headers,
        *,
        last: bool,
        may_stop: bool,
        trusting: bool,
    ) -> None:
        """With `may_stop`, a play that stops short is taken to be all that was remembered."""
        assert game.turn is not None
        rules, dealer = game.rules, game.turn
        self._deal, self._before, self._headers, self._labels = deal, game, headers, headers.labels
        self._last, self._may_stop = last, may_stop or not game.scores_known
        self._breaks_off = last and headers.status == ABANDONED
        self._stated = deal.score and stated_scores(deal.score, headers)
        whole = game.scores_known and self._stated and None not in self._stated
        self._scores = self._stated if whole else None
        """Those that every point of the deal must add up to."""
        self._sketched = self._is_sketch()
        tossed = self._sketched or bool(deal.starter)
        self._layout = lay_out(
            deal,
            rules,
            dealer,
            self._labels,
            tossed=tossed,
            trusting=trusting and bool(deal.starter),
        )
        self._seats = [(dealer + step) % rules.seats for step in range(1, rules.seats + 1)]
        """From pone round to the dealer."""
        self._shows, self._said = self._stated_shows()

    def _is_sketch(self) -> bool:
        """Whether the play went on unnoted, as against never having begun."""
        deal, rules = self._deal, self._before.rules
        if UNSEEN in [laid.card for laid in (*deal.plays, deal.starter) if laid]:
            return True
        if deal.plays:
            return (
                self._may_stop
                and not rules.one_count
                and len(deal.plays) < rules.seats * rules.kept
            )
        if not self._breaks_off or (deal.show and deal.show.figures):
            return True
        if not deal.score:
            return any(hand.toss for hand in deal.hands.values())
        # His heels and a head start are pegged before any card is played.
        early = 2 * bool(deal.starter and deal.starter.card.rank == JACK) + rules.head_start
        return (
            not self._scores or sum(filter(None, self._scores)) > sum(self._before.scores) + early
        )

    def moves(self) -> Moves:
        marks = self._layout.marks
        if not (self._deal.starter or self._sketched):
            marks = marks[: self._layout.starter]
        if all(mark.suit for mark in marks):
            return self._checked(tuple([CARD_OF[mark] for mark in marks]))
        if self._headers.seed is not None:
            raise RecordError(self._deal.line, "a game with a seed needs every card, with its suit")
        if self._sketched:
            return self._checked(sketch_cards(self._layout, self._shows))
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
        stated: dict[int, int | None] = {}
        line, figures, claims = self._deal.show or (0, [], [])
        said = [RIGHTLY] * len(owners)
        at = -1
        for (owner, points), claim in zip(figures, claims, strict=True):
            at = at + 1 if owner is None else owners.index(owner)
            if at == len(owners) or at in stated:
                raise RecordError(line, "give one count for each hand, and one for the crib")
            stated[at], said[at] = points, claim
        self._last_stated = max(stated, default=-1) + 1
        places = [*(self._layout.kept[seat] for seat in self._seats), self._layout.crib]
        shows = [Counted(p, owners[at] == CRIB, stated.get(at)) for at, p in enumerate(places)]
        return shows, said

    def _shows_made(self) -> int:
        if self._breaks_off and self._deal.show:
            return self._last_stated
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
        for seat, worth, said in zip(seats, totals, self._said, strict=False):
            claimed = worth if said.claimed is None else said.claimed
            kept, taken = shares(rules, worth, claimed, said.called, strict=not said.gets)
            for side, points in (rules.side(seat), kept), (rules.side(rules.left_of(seat)), taken):
                if rules.target not in scores:
                    scores[side] = min(scores[side] + points, rules.target)
        return tuple(scores) == self._scores

    # Checking

    def _checked(self, cards: Cards) -> Moves:
        moves = self._up_to_the_show(cards)
        game = moves[-1][1][0]
        if self._sketched and game.phase is not Phase.OVER:
            return self._skip_the_rest(moves, cards)
        for at, show in enumerate(self._shows):
            if game.phase is Phase.SHOW and at < self._shows_made():
                assert game.turn is not None
                made = len(moves)
                with on_line((self._deal.show or self._deal).line):
                    game, events = _counted(moves, game, Show(game.turn), self._said[at])
                # A score gives the count of unseen cards away, unless it stops at the target.
                derived = self._scores and game.phase is not Phase.OVER
                if show.points is None and self._has_unseen(show) and not derived:
                    return self._skip_the_rest(moves[:made], cards)
                self._check_count(at, next(e for e in events if isinstance(e, Showed)))
            elif show.points is not None and game.phase is not Phase.OVER:
                raise self._unfinished(game)
        if game.phase not in (Phase.DEAL, Phase.OVER) and not self._breaks_off:
            raise self._unfinished(game)
        if self._deal.score and self._scores and game.scores != self._scores:
            true, stated = (tally(scores, self._labels) for scores in (game.scores, self._scores))
            raise RecordError(self._deal.score.line, f"the score is {true}, not {stated}")
        if self._deal.score and not game.scores_known and self._stated and any(self._stated):
            with on_line(self._deal.score.line):
                moves.append((Skip(self._stated), game.apply(Skip(self._stated))))
        return moves

    def _skip_the_rest(self, moves: Moves, cards: Cards) -> Moves:
        deal, layout, shows = self._deal, self._layout, self._shows
        if self._headers.seed is not None:
            raise RecordError(deal.line, "a game with a seed needs every card that was played")
        action, (game, events) = moves[-1]
        unseen = any(layout.marks[place] == UNSEEN for hand in layout.kept for place in hand)
        gos = any(isinstance(event, SaidGo) for event in events) or pegged_items(events)[1]
        if isinstance(action, Play) and game.phase is Phase.PLAY and unseen and gos:
            moves = moves[:-1]  # Only a stand-in says that there was a go.
        game, scores = moves[-1][1][0], self._stated or (None,) * game.rules.sides
        with on_line((deal.show or deal).line):
            if any(said != Said() for said in self._said[game.shown :]):
                raise CribError("a claim can be given only where the whole deal is")
            check_counts(layout, shows, cards, [self._whose(at) for at in range(len(shows))])
        with on_line((deal.score or deal).line):
            skip = closing_skip(game, layout, shows, cards, scores, self._labels)
            return [*moves, (skip, game.apply(skip))]

    def _up_to_the_show(self, cards: Cards) -> Moves:
        moves: Moves = []
        game = self._before
        for line, action, laid in self._actions(cards):
            if game.phase is Phase.OVER and laid:
                score = tally(game.scores, self._labels)
                raise RecordError(line, f"{laid.card} is played after the game is won, {score}")
            try:
                game, events = _counted(moves, game, action, laid.said if laid else RIGHTLY)
            except CribError as error:
                raise RecordError(line, error) from error
            if laid and (laid.points is not None or laid.go):
                self._check_pegs(laid, action, game, events)
        return moves

    def _actions(self, cards: Cards) -> Iterator[tuple[int, Action, Laid | None]]:
        deal, layout = self._deal, self._layout

        def at(places: Sequence[int]) -> Cards:
            return tuple([cards[place] for place in places])

        hands = tuple([at([*k, *t]) for k, t in zip(layout.kept, layout.tosses, strict=True)])
        cut = bool(deal.starter) or self._sketched
        marks = layout.marks if cut else layout.marks[: layout.starter]
        unseen = at([p for p, mark in enumerate(marks) if not mark.rank])
        supposed = at([p for p, mark in enumerate(marks) if mark.rank and not mark.suit])
        yield deal.line, self._seeded(Deal(hands, at(layout.from_pack), unseen, supposed)), None
        for seat in dict.fromkeys([*deal.hands, *self._seats]):
            if cut or (seat in deal.hands and deal.hands[seat].toss):
                yield deal.line, Toss(seat, at(layout.tosses[seat])), None
        if cut:
            yield (deal.starter or deal).line, Cut(cards[layout.starter]), deal.starter
            for laid, (seat, place) in zip(deal.plays, layout.plays, strict=False):
                yield laid.line, Play(seat, cards[place]), laid
        elif deal.plays:
            raise RecordError(deal.line, "this deal has no starter")

    def _seeded(self, written: Deal) -> Deal:
        """The deal in the order that the seed made it, if there is a seed."""
        if self._headers.seed is None:
            return written
        dealt = routine_action(self._before, self._headers.seed)
        assert isinstance(dealt, Deal)
        if list(map(set, (*dealt.hands, dealt.crib))) != list(
            map(set, (*written.hands, written.crib))
        ):
            raise RecordError(self._deal.line, "these are not the cards that the seed deals")
        return dealt

    def _check_pegs(self, laid: Laid, action: Action, game: Game, events: list[Event]) -> None:
        for_card, for_go = map(points_of, pegged_items(events))
        if laid.card == UNSEEN:
            return
        if laid.points is not None:
            with on_line(laid.line):
                laid.check_points(for_card, for_go)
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

    def _has_unseen(self, show: Counted) -> bool:
        return any(self._layout.marks[place] == UNSEEN for place in show.places)

    def _whose(self, at: int) -> str:
        return "the crib" if self._shows[at].crib else f"{self._labels[self._seats[at]]}'s hand"

    def _check_count(self, at: int, showed: Showed) -> None:
        show = self._shows[at]
        if self._deal.show and show.points not in (None, showed.worth):
            truth = "cannot count" if self._has_unseen(show) else f"counts {showed.worth}, not"
            raise RecordError(self._deal.show.line, f"{self._whose(at)} {truth} {show.points}")

    def _unfinished(self, game: Game) -> RecordError:
        deal = self._deal
        if game.phase is not Phase.PLAY:
            return RecordError(deal.line, "this deal has no starter")
        assert game.turn is not None
        cause = f"the play stops short, with {self._labels[game.turn]} to play"
        advice = "; write ?? for cards that are forgotten"
        if self._last and not self._breaks_off:
            advice += ' or, if the game stopped too, add "Status: abandoned"'
        return RecordError(deal.plays[-1].line if deal.plays else deal.line, cause + advice)


def _counted(moves: Moves, game: Game, action: Action, said: Said) -> Step:
    """Add an action to the moves, with any claim and call that it needs. Gives all their events."""
    if said.called and game.rules.counting is not Counting.MUGGINS:
        raise CribError('muggins is called here, so add the header "Counting: muggins"')
    if said.claimed is not None and game.rules.counting is Counting.AUTO:
        raise CribError('points are claimed here, so add "Counting: gentle" or "Counting: muggins"')
    story: list[Event] = []
    while True:
        game, events = step = game.apply(action)
        moves.append((action, step))
        story += events
        if game.reckoning is None or game.turn is None:
            return game, story
        if game.phase is Phase.CALL:
            missed = game.reckoning.missed
            if said.gets and said.gets != (most := min(said.called, missed)):
                raise CribError(f"muggins {said.called} gets {most} here, not {said.gets}")
            action = Call(game.turn, said.called, strict=not said.gets and 0 < missed < said.called)
        else:
            action = Claim(
                game.turn, game.reckoning.worth if said.claimed is None else said.claimed
            )
