"""Random deals replayed through OpenSpiel's cribbage, with the scores compared after every card.

    python -m benchmarks.referee [--deals 10000]

Each deal is the first of a game, so that no win cuts it short.
"""

import argparse
import json
import re
from collections.abc import Iterator
from typing import Any

import pyspiel

from crib.core.actions import Action, Cut, Deal, Play, Toss
from crib.core.cards import RANKS, SUITS, Card
from crib.core.game import Game
from crib.core.shuffle import derive_seed
from crib.core.view import Phase
from crib.players.loop import moves
from crib.players.roster import make_player

PASS = 2756
THEIR_GAME = pyspiel.load_game("cribbage")

Scores = tuple[int, ...]


def number(card: Card) -> int:
    return len(RANKS) * SUITS.index(card.suit) + card.rank - 1


def our_deal(seed: int) -> Iterator[tuple[Action, Game]]:
    players = [make_player("random", derive_seed(seed, f"player/{seat}")) for seat in (0, 1)]
    for action, game, _ in moves(players, Game.new(dealer=0), seed):
        yield action, game
        if game.phase is Phase.DEAL:
            return


def their_scores(state: Any) -> Scores:
    return tuple(map(int, re.findall(r"Scores: (\d+) (\d+)", str(state))[0]))


def compare(seed: int) -> Iterator[tuple[Scores, Scores]]:
    """Our scores and theirs, after the starter and after each card with the gos that follow it."""
    state = THEIR_GAME.new_initial_state()
    apply = state.apply_action_with_legality_check
    for action, game in our_deal(seed):
        match action:
            case Deal(hands=hands):
                for card in sum(hands, ()):
                    apply(number(card))
            case Toss() if game.phase is Phase.CUT:
                for toss in game.tosses:
                    orders = (map(number, cards) for cards in (toss, toss[::-1]))
                    codes = {52 + 52 * a + b for a, b in orders}
                    apply(min(codes.intersection(state.legal_actions())))
            case Cut(starter=card) | Play(card=card):
                apply(number(card))
                while state.legal_actions() == [PASS]:
                    apply(PASS)
                if game.phase is Phase.PLAY:
                    yield game.scores, their_scores(state)
    # OpenSpiel pegs the last card and the show in one step, and allows a crib a flush of four.
    suits = {card.suit for card in game.crib}
    flush = 4 if len(suits) == 1 and game.starter.suit not in suits else 0
    dealer, pone = their_scores(state)
    yield game.scores, (dealer - flush, pone)


def referee(deals: int, seed: int) -> dict[str, Any]:
    compared, disputed = 0, []
    for deal in range(deals):
        scores = list(compare(derive_seed(seed, f"deal/{deal}")))
        compared += len(scores)
        if any(ours != theirs for ours, theirs in scores):
            disputed.append(deal)
    return {"deals": deals, "scores_compared": compared, "deals_disputed": disputed}


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare every pegging score with OpenSpiel's.")
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    found = referee(options.deals, options.seed)
    print(json.dumps(found))
    raise SystemExit(bool(found["deals_disputed"]))


if __name__ == "__main__":
    main()
