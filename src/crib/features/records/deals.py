"""One written deal as actions, each checked by the core and against what the record says."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Show, Skip, Toss
from crib.core.cards import JACK, Cards
from crib.core.claims import shares
from crib.core.errors import CribError
from crib.core.events import CountEnded, Event, SaidGo, Showed
from crib.core.game import Game, Step
from crib.core.rules import Counting, Rules
from crib.core.scoring import points_of
from crib.core.shuffle import routine_action
from crib.core.view import Phase
from crib.features.records.format.record import (
    CRIB,
    DealRecord,
    Figures,
    Headers,
    RecordError,
    on_line,
    pegged,
)
from crib.features.records.format.writer import pegged_items
from crib.features.records.layout import Layout, lay_out, lay_out_quickly
from crib.features.records.sketches import Scores, check_counts, closing_skip, sketch_cards
from crib.features.records.stand_ins import Counted, stand_ins
from crib.features.records.turns import no_go
from crib.notation.cards import CARD_OF, UNSEEN
from crib.notation.plays import RIGHTLY, Laid, Said

Moves = list[tuple[Action, Step]]


class PlayStopsShortError(RecordError):
    """A deal whose play was written only in part, where all of it was expected."""


def whole_deal_moves(deal: DealRecord, game: Game, headers: Headers) -> Moves:
    """Return the moves of a deal that was played out. Its play, if written, must be whole."""
    return _read(_WrittenDeal, deal, game, headers)


def remembered_deal_moves(deal: DealRecord, game: Game, headers: Headers) -> Moves:
    """Return the moves of a deal whose play may be written only as far as it was remembered."""
    return _read(_RememberedDeal, deal, game, headers)


def abandoned_deal_moves(deal: DealRecord, game: Game, headers: Headers) -> Moves:
    """Return the moves of the last deal of an abandoned game, which may break off anywhere."""
    return _read(_AbandonedDeal, deal, game, headers)


def _read(kind: type["_WrittenDeal"], deal: DealRecord, game: Game, headers: Headers) -> Moves:
    """Read a deal the quick way and, if that finds a fault, again for the best words for it."""
    if deal.starter:
        with suppress(RecordError):
            return kind(deal, game, headers, lay_out_quickly).moves()
    return kind(deal, game, headers, lay_out).moves()


def stated_scores(score: Figures, headers: Headers) -> Scores:
    """Return the scores on a line, by side."""
    rules = headers.rules
    scores: dict[int, int | None] = {}
    with on_line(score.line):
        for at, (seat, points) in enumerate(score.figures):
            if seat != CRIB:
                side = rules.side(headers.seat + at if seat is None else seat)
                scores[side] = None if points is None else pegged(points, rules)
    if not len(scores) == len(score.figures) == rules.sides:
        raise RecordError(score.line, f"give {rules.sides} scores, one for each side")
    return tuple([scores[side] for side in range(rules.sides)])


def score_words(scores: Sequence[int | None], labels: Sequence[str]) -> str:
    return " to ".join(f"{labels[side]} {'?' if n is None else n}" for side, n in enumerate(scores))


class _WrittenDeal:
    """A deal that was played to its end."""

    def __init__(
        self,
        deal: DealRecord,
        game: Game,
        headers: Headers,
        lay_out: Callable[[DealRecord, Rules, int, Sequence[str], bool], Layout],
    ) -> None:
        assert game.turn is not None
        rules, dealer = game.rules, game.turn
        self._deal, self._before, self._headers, self._labels = deal, game, headers, headers.labels
        self._stated = stated_scores(deal.score, headers) if deal.score else None
        whole = game.scores_known and self._stated and None not in self._stated
        self._scores = self._stated if whole else None
        """Those that every point of the deal must add up to."""
        self._sketched = self._is_sketch()
        tossed = self._sketched or bool(deal.starter)
        self._layout = lay_out(deal, rules, dealer, self._labels, tossed)
        self._seats = [(dealer + step) % rules.seats for step in range(1, rules.seats + 1)]
        """From pone round to the dealer."""
        self._shows, self._said, self._shows_written = self._stated_shows()

    # What differs in a deal that is remembered in part, or abandoned

    def _play_may_stop_short(self) -> bool:
        """Return whether a play that stops short is taken to be all that was remembered."""
        return not self._before.scores_known

    def _unwritten_play_happened(self) -> bool:
        """Return whether the cards were played, in a deal that has no play written."""
        return True

    def _shows_made(self) -> int:
        """Return how many of the hands and the crib were counted, unless a win came first."""
        return len(self._shows)

    def _require_ended(self, game: Game) -> None:
        if game.phase not in (Phase.DEAL, Phase.OVER):
            raise self._unfinished(game)

    # Reading

    def _is_sketch(self) -> bool:
        """Return whether the play went on unnoted, as against never having begun."""
        deal, rules = self._deal, self._before.rules
        if UNSEEN in [laid.card for laid in (*deal.plays, deal.starter) if laid]:
            return True
        if not deal.plays:
            return self._unwritten_play_happened()
        stops_short = not rules.one_count and len(deal.plays) < rules.seats * rules.kept
        return stops_short and self._play_may_stop_short()

    def moves(self) -> Moves:
        marks = self._layout.marks
        if not (self._deal.starter or self._sketched):
            marks = marks[: self._layout.starter]
        if all(mark.suit for mark in marks):
            return self._checked_moves(tuple([CARD_OF[mark] for mark in marks]))
        if self._headers.seed is not None:
            raise RecordError(self._deal.line, "a game with a seed needs every card, with its suit")
        if self._sketched:
            return self._checked_moves(sketch_cards(self._layout, self._shows))
        try:
            return self._checked_moves(self._stand_ins(low=None))
        except RecordError:
            # The record may stop where an unseen card would have prevented a go.
            for seat, hand in enumerate(self._layout.kept):
                if any(marks[place] == UNSEEN for place in hand):
                    with suppress(RecordError):
                        return self._checked_moves(self._stand_ins(low=seat))
            raise

    # What the record says

    def _stated_shows(self) -> tuple[list[Counted], list[Said], int]:
        """Return the hands and the crib, what was said of each, and how far the counts go."""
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
        places = [*(self._layout.kept[seat] for seat in self._seats), self._layout.crib]
        shows = [Counted(p, owners[at] == CRIB, stated.get(at)) for at, p in enumerate(places)]
        return shows, said, max(stated, default=-1) + 1

    # Filling in

    def _stand_ins(self, *, low: int | None) -> Cards:
        """Return cards that bear out all of the record or else enough of it to blame a line."""
        find = partial(stand_ins, self._layout, low=low)
        open_shows = [show._replace(points=None) for show in self._shows]
        cards = find(self._shows)
        if cards and self._scores:
            game = self._up_to_the_show(cards)[-1][1][0]
            if game.phase is Phase.SHOW:
                return find(self._shows, partial(self._totals_give_the_score, game)) or cards
        for at, show in enumerate(open_shows):
            cards = cards or find([*self._shows[:at], show, *self._shows[at + 1 :]])
        cards = cards or find(open_shows)
        assert cards is not None
        return cards

    def _totals_give_the_score(self, game: Game, totals: list[int]) -> bool:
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

    def _checked_moves(self, cards: Cards) -> Moves:
        moves = self._up_to_the_show(cards)
        game = moves[-1][1][0]
        if self._sketched and game.phase is not Phase.OVER:
            return self._skip_the_rest(moves, cards)
        for at, show in enumerate(self._shows):
            if game.phase is Phase.SHOW and at < self._shows_made():
                assert game.turn is not None
                made = len(moves)
                with on_line((self._deal.show or self._deal).line):
                    game, events = _add_move(moves, game, Show(game.turn), self._said[at])
                # A score gives the count of unseen cards away, unless it stops at the target.
                derived = self._scores and game.phase is not Phase.OVER
                if show.points is None and self._has_unseen(show) and not derived:
                    return self._skip_the_rest(moves[:made], cards)
                self._check_count(at, next(e for e in events if isinstance(e, Showed)))
            elif show.points is not None and game.phase is not Phase.OVER:
                raise self._unfinished(game)
        self._require_ended(game)
        if self._deal.score and self._scores and game.scores != self._scores:
            true, stated = (
                score_words(scores, self._labels) for scores in (game.scores, self._scores)
            )
            raise RecordError(self._deal.score.line, f"the score is {true}, not {stated}")
        if self._deal.score and not game.scores_known and self._stated and any(self._stated):
            with on_line(self._deal.score.line):
                moves.append((Skip(self._stated), game.apply(Skip(self._stated))))
        return moves

    def _skip_the_rest(self, moves: Moves, cards: Cards) -> Moves:
        """Return the moves with a skip over whatever of the deal was not noted."""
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
                score = score_words(game.scores, self._labels)
                raise RecordError(line, f"{laid.card} is played after the game is won, {score}")
            try:
                game, events = _add_move(moves, game, action, laid.said if laid else RIGHTLY)
            except CribError as error:
                raise RecordError(line, error) from error
            if laid and (laid.points is not None or laid.go):
                self._check_pegs(laid, action, game, events)
        return moves

    def _actions(self, cards: Cards) -> Iterator[tuple[int, Action, Laid | None]]:
        """Yield each action before the show, with its line and any card as it was written."""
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
        """Return the deal in the order that the seed made it, if there is a seed."""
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
        line = deal.plays[-1].line if deal.plays else deal.line
        return PlayStopsShortError(line, f"{cause}; write ?? for cards that are forgotten")


class _RememberedDeal(_WrittenDeal):
    """A deal of a game that is known only in part."""

    def _play_may_stop_short(self) -> bool:
        return True


class _AbandonedDeal(_WrittenDeal):
    """The deal in which a game was given up."""

    def _unwritten_play_happened(self) -> bool:
        deal = self._deal
        if deal.show and deal.show.figures:
            return True
        if not deal.score:
            return any(hand.toss for hand in deal.hands.values())
        if not self._scores:
            return True
        # His heels and a head start are pegged before any card is played.
        early = self._before.rules.head_start
        if deal.starter and deal.starter.card.rank == JACK:
            early += 2
        return sum(filter(None, self._scores)) > sum(self._before.scores) + early

    def _shows_made(self) -> int:
        return self._shows_written if self._deal.show else len(self._shows)

    def _require_ended(self, game: Game) -> None:
        """Accept any point in the deal."""


def _add_move(moves: Moves, game: Game, action: Action, said: Said) -> Step:
    """Add an action, with any claim and call that it needs. Return the game and events."""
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
