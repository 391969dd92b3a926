"""The chance that `crib discard` states near the end, beside what `expert` then wins.

At each pair of scores `expert` tosses from some hands for each seat, and then plays them against
each other in many pairs. A deal that leaves the game unfinished counts as the table of outcomes
has it. Two kinds of luck are taken out by control variates: how good each seat's hands were, beside
all that could be dealt, and how the pairs met, beside a rough play of many more.
"""

import argparse
from collections.abc import Sequence
from functools import partial
from itertools import product
from multiprocessing import get_context
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.rough_play import DEALER, PONE, dealers_chances
from crib.core.actions import Cut, Deal, Toss
from crib.core.cards import PACK, Card, Cards, without
from crib.core.facts import toss_view
from crib.core.game import Game
from crib.core.shuffle import derive_seed
from crib.core.view import Phase
from crib.engine import loading
from crib.engine.hands import number_of
from crib.engine.options import TossOption
from crib.players.base import Player
from crib.players.expert import Expert
from crib.players.loop import moves
from crib.training.draft import DraftTables
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, every_six, ways_from

Scores = tuple[int, int]
"""The dealer's and pone's."""

LAST_HOLES = list(product(range(116, 121), repeat=2))
LAST_STREET = [
    *((114, 119), (119, 114), (117, 114), (116, 109), (115, 115), (114, 112), (115, 108)),
    *((111, 117), (112, 114), (108, 110), (105, 113), (112, 100), (98, 104), (95, 92)),
]
ALLOWED = 0.02
ROUGH_PAIRS = 60_000


class Hand(NamedTuple):
    cards: Cards
    """The keep that `expert` chose, and then its toss."""
    stated: Sequence[TossOption]
    seed: int


class Gaps(NamedTuple):
    dealer_won: float
    means: np.ndarray
    """By seat: the stated chance, less that won."""
    margins: np.ndarray


def deal_hand(scores: Scores, seat: int, luck: Random) -> Hand:
    six, seed = tuple(luck.sample(PACK, 6)), luck.getrandbits(32)
    view = toss_view(dealer=seat == DEALER, scores=scores[:: -1 if seat else 1], hand=six)
    toss = Expert(seed).choose(view)
    return Hand((*without(six, toss), *toss), loading.engine().tosses(view), seed + 1)


def ready_to_play(scores: Scores, dealer: Cards, pone: Cards, starter: Card) -> Game:
    actions = [Deal((dealer, pone)), Toss(PONE, pone[4:]), Toss(DEALER, dealer[4:]), Cut(starter)]
    *_, (game, _) = Game.new(dealer=DEALER, scores=scores).replay(actions)
    return game


def dealer_wins(game: Game, players: Sequence[Player]) -> float:
    """Play the deal out, and return the dealer's chance of winning after it."""
    for _, game, _ in moves(players, game, 0):  # noqa: B020
        if game.phase is Phase.DEAL:
            break
    return loading.engine().chances_before_deal(game.rules, game.scores, PONE)[DEALER]


def usual_lead(scores: Scores, pone: Hand) -> int:
    """Return the place in pone's keep of the card that it leads, with some starter or other."""
    starter, *others = sorted(without(PACK, pone.cards), key=lambda card: card.rank != 13)
    game = ready_to_play(scores, tuple(others[:6]), pone.cards, starter)
    return pone.cards.index(*Expert(pone.seed).choose(game.view(PONE)))


def luck_of(hands: Sequence[Hand]) -> tuple[float, float]:
    """Return how much more these hands win than all hands do, and the variance of that figure.

    Each keep's chance is fitted to its ranks and shows, which prices every six that there is.
    """
    show = DraftTables.of(loading.engine().tables).show
    reaches = [(show >= points).mean(axis=1) for points in (1, 3, 4, 5, 6, 7, 8, 10, 12, 16)]
    low = [RANK_COUNTS[:, :ranks].sum(axis=1) > n for ranks in (4, 9) for n in range(3)]
    traits = np.column_stack((RANK_COUNTS > 0, RANK_COUNTS > 1, *reaches, *low, show[:, 0] >= 0))
    keeps = np.array([[number_of(option.keep) for option in hand.stated] for hand in hands])
    wins = np.array([[option.win for option in hand.stated] for hand in hands])
    worth = traits @ np.linalg.lstsq(traits[keeps.ravel()], wins.ravel(), rcond=None)[0]
    sixes, splits, _ = every_six()
    usual = np.average(worth[splits].max(axis=1), weights=ways_from(WHOLE_PACK, sixes)[0])
    return _explained(wins[:, 0], worth[keeps].max(axis=1)[:, None] - usual)


def _explained(values: np.ndarray, controls: np.ndarray) -> tuple[float, float]:
    """Return how much of the values' mean is the luck of controls that should average zero.

    With it is the variance of the mean that is left.
    """
    centred = controls - controls.mean(axis=0)
    slopes = np.linalg.lstsq(centred, values - values.mean(), rcond=None)[0]
    return controls.mean(axis=0) @ slopes, np.var(values - centred @ slopes) / len(values)


def measure(hands: int, plays: int, seed: int, scores: Scores) -> Gaps:
    luck = Random(derive_seed(seed, f"last street {scores}"))
    dealt = [[deal_hand(scores, seat, luck) for _ in range(hands)] for seat in (DEALER, PONE)]
    return gaps_of(dealt, *results(scores, dealt, plays, luck))


def results(
    scores: Scores, dealt: Sequence[Sequence[Hand]], plays: int, luck: Random
) -> tuple[float, float]:
    """Return how often the dealer's hands beat pone's, and the variance of that figure."""
    cards = np.array([[[card.index for card in hand.cards] for hand in seat] for seat in dealt])
    chance = np.random.default_rng(luck.getrandbits(32))
    pairs = chance.integers(len(dealt[0]), size=(2, 4 * max(ROUGH_PAIRS, plays)))
    starters = chance.integers(len(PACK), size=pairs.shape[1])
    sixes = np.array([cards[seat, pairs[seat]] for seat in (DEALER, PONE)])
    possible = np.diff(np.sort(np.column_stack((*sixes, starters)))).all(axis=1)
    pairs, starters, sixes = pairs[:, possible], starters[possible], sixes[:, possible]

    leads = np.array([usual_lead(scores, hand) for hand in dealt[PONE]])[pairs[PONE]]
    stated = np.array([[hand.stated[0].win for hand in seat] for seat in dealt])
    rough = dealers_chances(scores, sixes // 4, starters // 4, leads)
    controls = np.column_stack((rough, *np.take_along_axis(stated, pairs, axis=1)))
    won = []
    for (first, second), starter in zip(pairs.T[:plays], starters, strict=False):
        dealer, pone = dealt[DEALER][first], dealt[PONE][second]
        game = ready_to_play(scores, dealer.cards, pone.cards, PACK[starter])
        won.append(dealer_wins(game, [Expert(dealer.seed), Expert(pone.seed)]))
    fall, variance = _explained(np.array(won), (controls - controls.mean(axis=0))[:plays])
    return np.mean(won) - fall, variance + rough.var() / len(rough)


def gaps_of(dealt: Sequence[Sequence[Hand]], won: float, variance: float) -> Gaps:
    lucks, doubts = np.transpose([luck_of(hands) for hands in dealt])
    stated = np.array([np.mean([hand.stated[0].win for hand in hands]) for hands in dealt])
    # A seat's own luck is in what it is told too. The opponent's is not.
    gaps = stated - (np.array([won, 1 - won]) + lucks[::-1])
    return Gaps(won - lucks[DEALER] + lucks[PONE], gaps, 1.96 * (variance + doubts[::-1]) ** 0.5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300, help="for each seat, at each score")
    parser.add_argument("--plays", type=int, default=4000, help="of pairs of those hands")
    parser.add_argument("--only", choices=("holes", "street"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    work = partial(measure, options.hands, options.plays, options.seed)
    print("| Dealer | Pone | Dealer won | Dealer's stated, less won | Pone's |")
    for name, places in (("holes", LAST_HOLES), ("street", LAST_STREET)):
        if options.only not in (None, name):
            continue
        found = []
        with get_context("spawn").Pool(options.jobs) as pool:
            for scores, gaps in zip(places, pool.imap(work, places), strict=True):
                cells = [f"{100 * m:+.1f} ± {100 * e:.1f}" for m, e in zip(*gaps[1:], strict=True)]
                print("|", " | ".join([*map(str, scores), f"{gaps.dealer_won:.1%}", *cells]), "|")
                found.append(gaps[1:])
        means, margins = np.swapaxes(found, 0, 1)
        overall = np.sqrt((margins**2).sum(axis=0)) / len(places)
        print(
            f"Mean for the dealer {means[:, 0].mean():+.1%} ± {overall[0]:.1%}, and for pone",
            f"{means[:, 1].mean():+.1%} ± {overall[1]:.1%}. Of {means.size},",
            f"{(abs(means) > ALLOWED).sum()} are more than {ALLOWED:.0%} out, and",
            f"{(abs(means) > ALLOWED + margins).sum()} beyond sampling error.",
            flush=True,
        )


if __name__ == "__main__":
    main()
