"""A position as the setup of a game. What its player could not see is drawn afresh."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from crib.core.actions import Action, Appoint, Cut, Deal, Play, Skip, Toss
from crib.core.cards import JACK, PACK, Card, Cards, without
from crib.core.errors import CribError, IllegalActionError
from crib.core.events import LaidDown, Played, Showed, StarterCut
from crib.core.game import Game
from crib.core.setup import Setup
from crib.core.shuffle import derive_seed
from crib.core.view import View, room_passed
from crib.notation.position import parse_position
from crib.notation.scores import starred_side
from crib.notation.suits import spread_suits
from crib.storage.moves import load_moves
from crib.storage.stored_game import Status
from crib.table.people import person_meant
from crib.table.session import Session

DRAWS = 20_000
"""Tries at hidden cards that allow every go that was said. The rarest fit one try in a hundred."""


class FromScore(NamedTuple):
    score: str
    """As typed, the player's first: "95-102"."""
    dealer: bool


class FromPosition(NamedTuple):
    id: str


class FromMove(NamedTuple):
    game: int
    move: int
    """Counted from 0. It is the first to be made afresh, unless it is a deal."""
    player: str | None = None
    """Whose cards to take, if not one's own."""


Start = FromScore | FromPosition | FromMove


def set_up(session: Session, start: Start, setup: Setup) -> tuple[Setup, int]:
    """Return a setup like the one given that begins at the position, and the player's seat."""
    random = Random(derive_seed(setup.seed or 0, "hidden cards"))
    if isinstance(start, FromScore):
        return _from_score(start, setup), 0
    if isinstance(start, FromPosition):
        return _redrawn(_from_position(start.id, setup, random), 0, random), 0
    setup, seat = _from_move(session, start, setup)
    return _redrawn(setup, seat, random), seat


def _from_score(start: FromScore, setup: Setup) -> Setup:
    typed, starred = start.score.replace("*", "").strip(), starred_side(start.score)
    rules, parts = setup.rules, re.split(r"[-–—−:,/\s]+", typed.lower().replace("to", " "))
    if len(parts) != rules.sides or not all(p.isdecimal() and len(p) < 9 for p in parts):
        example = "-".join(("45", "52", "38")[: rules.sides])
        raise CribError(f"give {rules.sides} scores, yours first, as {example}")
    if max(scores := tuple(map(int, parts))) >= rules.target:
        raise CribError(f"the game is over at {rules.target}, so give scores below that")
    # As pone the player is on the dealer's left.
    dealer = 0 if start.dealer else rules.seats - 1
    if starred is not None and starred != rules.side(dealer):
        dealer = starred if rules.seats == rules.sides or starred == 0 else rules.seats - 1
    return replace(setup, scores=scores, opening=(Appoint(dealer),))


def _from_position(text: str, setup: Setup, random: Random) -> Setup:
    position = parse_position(text)
    rules, table = position.rules, position.table
    if table is None:
        raise CribError(f"no table plays to {rules.target}, as that position does")
    seen = (*position.hand, *position.discards, *(card for _, card in position.plays))
    pack = [card for card in random.sample(PACK, len(PACK)) if card not in seen]
    if not position.tossing:  # An ID from a real table may leave these out.
        starter = position.starter or next(card for card in pack if card.rank != JACK)
        pack.remove(starter)
        discards = position.discards or tuple(pack.pop() for _ in range(rules.tossed))
        position = position._replace(starter=starter, discards=discards)
    view = position.view()
    deal = _with_stand_ins(view, pack)
    opening: list[Action] = [Appoint(view.dealer), deal]
    if view.starter:
        opening += [Toss(0, view.tossed)]
        opening += [Toss(seat, deal.hands[seat][rules.kept :]) for seat in range(1, rules.seats)]
        opening += [Cut(view.starter), *(Play(*play) for play in view.plays)]
    pegged = _after(Game.new(replace(rules, head_start=0)), opening).scores
    scores = tuple(max(now - since, 0) for now, since in zip(view.scores, pegged, strict=True))
    return replace(setup, table=table, scores=scores, opening=tuple(opening))


def _with_stand_ins(view: View, unseen: Sequence[Card]) -> Deal:
    """Return a deal that leads to seat 0's view. Each other hand has its toss last.

    The highest cards allow any go, so they are kept, first by whoever passed with the most room.
    """
    rules, passed, pack = view.rules, room_passed(view), sorted(unseen)
    hands = {0: view.dealt}
    for seat in sorted(range(1, rules.seats), key=lambda seat: -passed[seat]):
        played = [card for player, card in view.plays if player == seat]
        held = [pack.pop() for _ in range(rules.kept - len(played))]
        hands[seat] = (*played, *held, *(pack.pop(0) for _ in range(rules.tossed)))
    return Deal(tuple(hands[seat] for seat in sorted(hands)), tuple(pack[: rules.crib_from_pack]))


def _from_move(session: Session, start: FromMove, setup: Setup) -> tuple[Setup, int]:
    stored = session.game(start.game)
    if start.player:
        stored = stored.for_person(person_meant(session.db, start.player))
    moves = load_moves(session.db, stored)
    deals = [at for at, move in enumerate(moves) if isinstance(move.action, Deal)]
    first = max((at for at in deals if at <= start.move), default=None)
    if first is None or start.move >= len(moves):
        raise CribError(f"game {stored.id} has no move {start.move} to play on from")
    if stored.status is Status.PLAYING and first == deals[-1] and moves[-1].game.phase != "deal":
        raise CribError(f"that deal of game {stored.id} is still being played")
    dealt = moves[first].game
    if not dealt.scores_known or any(isinstance(m.action, Skip) for m in moves[first : start.move]):
        raise CribError("that position was not written down in full")
    actions = [move.action for move in moves[first : max(start.move, first + 1)]]
    if not any(isinstance(a, Cut) for a in actions):  # The others have yet to show their choice.
        actions = [a for a in actions if not isinstance(a, Toss) or a.seat == stored.seat]
    if len(actions) == 1:
        later = (move.action for move in moves[first:])
        toss = next((a.cards for a in later if isinstance(a, Toss) and a.seat == stored.seat), ())
        actions = [_with_spread_suits(actions[0], stored.seat, toss)]
    same = replace(stored.setup, seed=setup.seed, replay=None, scores=dealt.opening_scores)
    return replace(same, opening=(Appoint(dealt.dealer), *actions)), stored.seat


def _with_spread_suits(deal: Action, seat: int, toss: Cards) -> Deal:
    """Return a deal in which a hand of bare ranks has no flush that was never held.

    The other cards only make way, since they are drawn afresh.
    """
    assert isinstance(deal, Deal)
    hand = deal.hands[seat]
    if set(hand).isdisjoint(deal.supposed) or not set(hand).isdisjoint(deal.unseen):
        return deal
    suited = spread_suits(hand, without(hand, toss), deal.supposed)
    others, pack = without(sum(deal.hands, deal.crib), hand), without(PACK, [*suited.values()])
    spread = _with_cards(deal, suited | dict(zip(others, pack, strict=False)))
    assert isinstance(spread, Deal)
    return spread


def _redrawn(setup: Setup, seat: int, random: Random) -> Setup:
    """Return the same position to a seat, with other cards wherever it has not seen them."""
    deal, steps = setup.opening[1], list(setup.start().replay(setup.opening))
    assert isinstance(deal, Deal)
    seen = set(deal.hands[seat])
    for event in (event for _, events in steps for event in events):
        match event:
            case Played(_, card) | StarterCut(_, card):
                seen.add(card)
            case LaidDown(_, cards) | Showed(_, cards):
                seen.update(cards)
    if seen.intersection(deal.unseen):
        raise CribError("some cards of that position were never written down")
    hidden, pack = without(sum(deal.hands, deal.crib), [*seen]), without(PACK, [*seen])
    for _ in range(DRAWS):
        drawn = dict(zip(hidden, random.sample(pack, len(hidden)), strict=True))
        opening = tuple(_with_cards(action, drawn) for action in setup.opening)
        with suppress(IllegalActionError):
            game = _after(setup.start(), opening)
            fits = game.view(seat) == steps[-1][0].view(seat)
            if fits and not _makes_up_a_flush(game, seen & {*deal.supposed}, {*drawn.values()}):
                return replace(setup, opening=opening)
    raise CribError("no hidden cards could be found that fit that position")


def _makes_up_a_flush(game: Game, supposed: set[Card], drawn: set[Card]) -> bool:
    """Return whether drawn cards complete a flush with some whose suit was only supposed."""
    kept = [without(hand, toss) for hand, toss in zip(game.dealt, game.tosses, strict=True)]
    return any(
        len({card.suit for card in cards}) == 1 and supposed & {*cards} and drawn & {*cards}
        for cards in (*kept, game.crib)
    )


def _with_cards(action: Action, drawn: dict[Card, Card]) -> Action:
    def swapped(cards: Cards) -> Cards:
        return tuple(drawn.get(card, card) for card in cards)

    if isinstance(action, Deal):
        return Deal(tuple(map(swapped, action.hands)), swapped(action.crib))
    return Toss(action.seat, swapped(action.cards)) if isinstance(action, Toss) else action


def _after(game: Game, actions: Sequence[Action]) -> Game:
    return [*game.replay(actions)][-1][0]
