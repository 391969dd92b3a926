"""A game as an immutable state, and the one place where actions change it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from crib.core.actions import Action, Appoint, Call, Claim, Cut, Deal, Draw, Play, Show, Skip, Toss
from crib.core.cards import JACK, Card, Cards, require_distinct, without
from crib.core.claims import MOST_POINTS, Reckoning, award
from crib.core.errors import IllegalActionError, InvalidCardsError
from crib.core.events import (
    Claimed,
    CountEnded,
    DealEnded,
    Dealt,
    DrawTied,
    Drew,
    Event,
    FinishedDeal,
    LaidDown,
    Pegged,
    SaidGo,
    Showed,
    Skipped,
    StarterCut,
    Tossed,
    Won,
    WonDeal,
)
from crib.core.pegging import Pegging
from crib.core.rules import STANDARD, Counting, Rules
from crib.core.scoring import MAX_COUNT, Item, Kind, hand_total
from crib.core.view import Phase, View


class Game(NamedTuple):
    """Everything about a game, hidden cards included. Begin with `Game.new()`."""

    rules: Rules
    phase: Phase
    turn: int | None
    """Who acts next. Seats may toss in any order; this is the first of them still to toss."""
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    opening_scores: tuple[int, ...]
    """The scores when the cards were last dealt."""
    dealt: tuple[Cards, ...]
    tosses: tuple[Cards, ...]
    pegging: Pegging
    dealer: int = 0
    deal_number: int = 0
    draws: Cards = ()
    """Every card cut for the first deal, ties included."""
    crib: Cards = ()
    starter: Card | None = None
    shown: int = 0
    winner: int | None = None
    reckoning: Reckoning | None = None
    scores_known: bool = True
    """False after a `Skip` to scores that nobody noted. `scores` then mean nothing."""

    @classmethod
    def new(
        cls,
        rules: Rules = STANDARD,
        *,
        dealer: int | None = None,
        scores: tuple[int, ...] | None = None,
    ) -> Game:
        """A game at the cut for deal or, given a dealer, ready for that seat to deal."""
        scores = (0,) * rules.sides if scores is None else tuple(scores)
        if len(scores) != rules.sides or not all(0 <= score < rules.target for score in scores):
            raise IllegalActionError(f"give {rules.sides} scores from 0 to {rules.target - 1}")
        if dealer is not None and dealer not in range(rules.seats):
            raise IllegalActionError(f"there is no seat {dealer}")
        phase, seat = (Phase.DRAW, 0) if dealer is None else (Phase.DEAL, dealer)
        empty: tuple[Cards, ...] = ((),) * rules.seats
        return cls(
            rules, phase, seat, scores, scores, scores, empty, empty, Pegging(empty, None), seat
        )

    def apply(self, action: Action) -> Step:
        """The game after an action, and what happened. This game is left as it is."""
        rule = _RULE_FOR.get(type(action))
        if rule is None:
            raise TypeError(f"{action!r} is not an action")
        return rule(self, action)

    def replay(self, actions: Iterable[Action]) -> Iterator[Step]:
        """The game after each action in turn, with its events."""
        game = self
        for action in actions:
            game, events = game.apply(action)
            yield game, events

    def view(self, seat: int) -> View:
        """What a seat can see."""
        pegging = self.pegging
        return View(
            self.rules,
            seat,
            self.phase,
            self.turn,
            self.scores,
            self.back_pegs,
            self.deal_number,
            self.dealer,
            self.dealt[seat],
            self.tosses[seat],
            pegging.hands[seat],
            tuple(map(len, pegging.hands)),
            self.starter,
            pegging.plays,
            pegging.pile,
            pegging.total,
            pegging.gone,
            self.reckoning,
        )


Step = tuple[Game, list[Event]]

_WAITING_FOR = {
    Phase.DRAW: "the cut for deal comes next",
    Phase.DEAL: "the deal comes next",
    Phase.TOSS: "the crib is not yet made",
    Phase.CUT: "the cut for the starter comes next",
    Phase.PLAY: "the play is not over",
    Phase.SHOW: "the hands are being counted",
    Phase.CLAIM: "the points have yet to be claimed",
    Phase.CALL: "muggins may yet be called",
    Phase.OVER: "the game is over",
}


def _expect(game: Game, phase: Phase, seat: int | None = None) -> None:
    if game.phase is not phase:
        raise IllegalActionError(f"cannot {phase} now: {_WAITING_FOR[game.phase]}")
    if seat is not None and seat != game.turn:
        raise IllegalActionError(f"cannot {phase} out of turn")


def _draw(game: Game, draw: Draw) -> Step:
    _expect(game, Phase.DRAW, draw.seat)
    draws = (*game.draws, draw.card)
    this_round = draws[-draw.seat - 1 :]
    require_distinct(this_round)
    game = game._replace(draws=draws, turn=game.rules.left_of(draw.seat))
    events: list[Event] = [Drew(draw.seat, draw.card)]
    if len(this_round) < game.rules.seats:
        return game, events
    ranks = [card.rank for card in this_round]
    if ranks.count(min(ranks)) > 1:
        return game, [*events, DrawTied()]
    dealer = ranks.index(min(ranks))
    return game._replace(phase=Phase.DEAL, dealer=dealer, turn=dealer), [*events, WonDeal(dealer)]


def _appoint(game: Game, appoint: Appoint) -> Step:
    _expect(game, Phase.DRAW)
    return Game.new(game.rules, dealer=appoint.seat, scores=game.scores), []


def _deal(game: Game, deal: Deal) -> Step:
    _expect(game, Phase.DEAL)
    assert game.turn is not None
    rules, dealer = game.rules, game.turn
    if [len(hand) for hand in deal.hands] != [rules.dealt] * rules.seats:
        raise InvalidCardsError(f"deal {rules.seats} hands of {rules.dealt} cards")
    if len(deal.crib) != rules.crib_from_pack:
        raise InvalidCardsError(f"the crib takes {rules.crib_from_pack} from the pack")
    require_distinct(sum(deal.hands, deal.crib))
    game = game._replace(
        phase=Phase.TOSS,
        turn=rules.left_of(dealer),
        dealer=dealer,
        deal_number=game.deal_number + 1,
        opening_scores=game.scores,
        dealt=deal.hands,
        tosses=((),) * rules.seats,
        crib=deal.crib,
        starter=None,
        pegging=Pegging(deal.hands, None),
        shown=0,
    )
    events: list[Event] = [Dealt(game.deal_number, dealer, deal.hands)]
    if rules.head_start and game.deal_number == 1 and not any(game.scores):
        head_start = Item(Kind.HEAD_START, (), rules.head_start)
        return _settle(game, [*events, Pegged(rules.left_of(dealer), (head_start,))])
    return game, events


def _toss(game: Game, toss: Toss) -> Step:
    _expect(game, Phase.TOSS)
    rules, seat = game.rules, toss.seat
    if seat not in range(rules.seats) or game.tosses[seat]:
        raise IllegalActionError("cannot toss out of turn")
    if len(toss.cards) != rules.tossed:
        raise IllegalActionError(
            f"the crib takes {rules.tossed} of the cards, not {len(toss.cards)}"
        )
    require_distinct(toss.cards)
    for card in toss.cards:
        if card not in game.dealt[seat]:
            raise IllegalActionError(f"{card} is not in the hand")
    tosses = _put(game.tosses, seat, toss.cards)
    hands = _put(game.pegging.hands, seat, without(game.dealt[seat], toss.cards))
    pone = rules.left_of(game.dealer)
    waiting = [s for s in (*range(pone, rules.seats), *range(pone)) if not tosses[s]]
    game = game._replace(
        phase=Phase.TOSS if waiting else Phase.CUT,
        turn=waiting[0] if waiting else pone,
        tosses=tosses,
        crib=game.crib + toss.cards,
        pegging=Pegging(hands, None),
    )
    return game, [Tossed(seat, toss.cards)]


def _cut(game: Game, cut: Cut) -> Step:
    _expect(game, Phase.CUT)
    if cut.starter in sum(game.dealt, game.crib):
        raise InvalidCardsError(f"{cut.starter} was dealt, so it cannot be the starter")
    pone = game.rules.left_of(game.dealer)
    game = game._replace(
        phase=Phase.PLAY, turn=pone, starter=cut.starter, pegging=Pegging(game.pegging.hands, pone)
    )
    events: list[Event] = [StarterCut(pone, cut.starter)]
    if cut.starter.rank == JACK:
        events.append(Pegged(game.dealer, (Item(Kind.HEELS, (cut.starter,), 2),)))
    return _settle(game, events)


def _play(game: Game, play: Play) -> Step:
    _expect(game, Phase.PLAY, play.seat)
    pegging, events = game.pegging.play(play.card)
    if game.rules.one_count and not pegging.pile:
        pegging = pegging._replace(turn=None)
    if game.rules.counting is not Counting.AUTO:
        return _await_claim(game, play, pegging, events)
    if len(events) == 1:  # Most cards peg nothing.
        return _play_on(game, pegging), events
    after, events = _settle(_play_on(game, pegging), events)
    if after.phase is Phase.OVER:
        # The winning card stays on the table, even where it ended the count.
        pile, count = (*game.pegging.pile, play.card), game.pegging.total + play.card.value
        after = after._replace(pegging=Pegging(pegging.hands, None, pile, count, (), pegging.plays))
    return after, events


def _play_on(game: Game, pegging: Pegging) -> Game:
    if pegging.turn is None:
        pone = game.rules.left_of(game.dealer)
        return game._replace(pegging=pegging, phase=Phase.SHOW, turn=pone)
    return game._replace(pegging=pegging, phase=Phase.PLAY, turn=pegging.turn)


def _await_claim(game: Game, play: Play, pegging: Pegging, events: list[Event]) -> Step:
    """Every go is said, but the cards stay on the table and nothing is pegged yet."""
    pile, count = (*game.pegging.pile, play.card), game.pegging.total + play.card.value
    gos = [event for event in events if isinstance(event, SaidGo)]
    ending = None
    if not pegging.pile and count < MAX_COUNT:
        ending = Kind.GO if any(pegging.hands) else Kind.LAST_CARD
    gone = (*game.pegging.gone, *[go.seat for go in gos])
    game = game._replace(
        phase=Phase.CLAIM,
        pegging=pegging._replace(pile=pile, total=count, gone=gone),
        reckoning=Reckoning(play.seat, pile, ending=ending),
    )
    return game, [events[0], *gos]


def _show(game: Game, show: Show) -> Step:
    _expect(game, Phase.SHOW, show.seat)
    assert game.starter is not None
    seat, starter, crib = show.seat, game.starter, game.shown == game.rules.seats
    cards = game.crib if crib else without(game.dealt[seat], game.tosses[seat])
    if game.rules.counting is not Counting.AUTO:
        game = game._replace(phase=Phase.CLAIM, reckoning=Reckoning(seat, cards, starter, crib))
        return game, [LaidDown(seat, cards, starter, crib)]
    points = hand_total(cards, starter, crib=crib)
    return _show_on(game, seat, [Showed(seat, cards, starter, crib, points)])


def _show_on(game: Game, seat: int, events: list[Event]) -> Step:
    crib = game.shown == game.rules.seats
    game = game._replace(
        shown=game.shown + 1,
        phase=Phase.DEAL if crib else Phase.SHOW,
        turn=seat if seat == game.dealer and not crib else game.rules.left_of(seat),
    )
    game, events = _settle(game, events)
    if game.phase is Phase.DEAL:
        events.append(DealEnded(_face_up(game)))
    return game, events


def _claim(game: Game, claim: Claim) -> Step:
    _expect(game, Phase.CLAIM, claim.seat)
    _require_points(claim.points)
    assert game.reckoning is not None
    game = game._replace(reckoning=game.reckoning._replace(claimed=claim.points))
    claimed = Claimed(claim.seat, claim.points)
    if game.rules.counting is Counting.MUGGINS:
        # The opponent is asked about every claim, so that being asked gives nothing away.
        return game._replace(phase=Phase.CALL, turn=game.rules.left_of(claim.seat)), [claimed]
    game, events = _check(game, called=0)
    return game, [claimed, *events]


def _call(game: Game, call: Call) -> Step:
    _expect(game, Phase.CALL, call.seat)
    _require_points(call.points)
    return _check(game, call.points, strict=call.strict)


def _require_points(points: int) -> None:
    if points not in range(MOST_POINTS + 1):
        raise IllegalActionError(f"a count is from 0 to {MOST_POINTS} points")


def _check(game: Game, called: int, *, strict: bool = False) -> Step:
    reckoning, pegging = game.reckoning, game.pegging
    assert reckoning is not None
    game, events = (
        game._replace(reckoning=None),
        award(game.rules, reckoning, called, strict=strict),
    )
    if reckoning.starter is not None:
        return _show_on(game, reckoning.seat, events)
    game, events = _settle(game, events)
    if game.phase is Phase.OVER:
        return game._replace(pegging=pegging._replace(turn=None, gone=())), events
    if reckoning.ending or pegging.total == MAX_COUNT:
        pegging = Pegging(pegging.hands, pegging.turn, plays=pegging.plays)
        events.append(CountEnded())
    return _play_on(game, pegging), events


def _skip(game: Game, skip: Skip) -> Step:
    rules, known = game.rules, [score for score in skip.scores if score is not None]
    if game.phase not in (Phase.DRAW, Phase.DEAL, Phase.PLAY, Phase.SHOW):
        raise IllegalActionError(f"cannot skip now: {_WAITING_FOR[game.phase]}")
    if len(skip.scores) != rules.sides or not all(0 <= score <= rules.target for score in known):
        raise IllegalActionError(f"give {rules.sides} scores from 0 to {rules.target}")
    if known.count(rules.target) > 1:
        raise IllegalActionError(f"only one side can reach {rules.target}")
    if skip.skunk not in range(len(rules.skunk_lines) + 1):
        raise IllegalActionError("there is no such skunk at this table")
    won = rules.target in known
    scores = tuple([score or 0 for score in skip.scores])
    after = game._replace(
        scores=scores, back_pegs=game.scores, scores_known=len(known) == rules.sides
    )
    events: list[Event] = []
    if game.phase in (Phase.PLAY, Phase.SHOW):
        deal, played_out = _face_up(game), game.phase is Phase.SHOW
        seats = [(game.dealer + step) % rules.seats for step in range(1, rules.seats + 1)]
        hands = [
            *((seat, deal.kept(seat), False) for seat in seats),
            (game.dealer, deal.crib, True),
        ]
        shows = tuple(
            Showed(seat, cards, deal.starter, crib, hand_total(cards, deal.starter, crib=crib))
            for seat, cards, crib in hands[game.shown :]
        )
        counts = (skip.counts or (None,) * len(hands))[game.shown :]
        events = [Skipped(shows, counts, skip.pegs, played_out, won), DealEnded(deal)]
        after = after._replace(phase=Phase.DEAL, turn=rules.left_of(game.dealer))
    elif skip.dealer is not None:
        after = after._replace(phase=Phase.DEAL, turn=skip.dealer, deal_number=skip.deal - 1)
    if not won:
        return after, events
    winner = rules.winner(scores.index(rules.target))
    after = after._replace(phase=Phase.OVER, turn=None, winner=winner)
    if len(known) == 1:
        return after, [*events, Won(winner, (), skip.skunk)]
    return after, [*events, Won(winner, scores, rules.skunk(min(known)))]


def _settle(game: Game, events: list[Event]) -> Step:
    """Peg the points in order. Nothing after the winning point happens."""
    rules = game.rules
    for at, event in enumerate(events):
        if isinstance(event, (Pegged, Showed)) and (points := event.points):
            side = rules.side(event.seat)
            score = min(game.scores[side] + points, rules.target)
            game = game._replace(
                scores=_put(game.scores, side, score),
                back_pegs=_put(game.back_pegs, side, game.scores[side]),
            )
            if score == rules.target:
                winner = rules.winner(side)
                game = game._replace(phase=Phase.OVER, turn=None, winner=winner)
                won = Won(winner, game.scores, rules.skunk(min(game.scores)))
                return game, [*events[: at + 1], DealEnded(_face_up(game)), won]
    return game, events


def _face_up(game: Game) -> FinishedDeal:
    assert game.starter is not None
    return FinishedDeal(
        rules=game.rules,
        number=game.deal_number,
        dealer=game.dealer,
        scores=game.opening_scores,
        dealt=game.dealt,
        tosses=game.tosses,
        crib=game.crib,
        starter=game.starter,
        plays=game.pegging.plays,
        complete=game.shown > game.rules.seats,
    )


_RULE_FOR: dict[type[Action], Callable[[Game, Any], Step]] = {
    Draw: _draw,
    Appoint: _appoint,
    Deal: _deal,
    Toss: _toss,
    Cut: _cut,
    Play: _play,
    Show: _show,
    Claim: _claim,
    Call: _call,
    Skip: _skip,
}

_T = TypeVar("_T")


def _put(row: tuple[_T, ...], at: int, value: _T) -> tuple[_T, ...]:
    return (*row[:at], value, *row[at + 1 :])
