"""A slow and obvious search, on the core's own pegging, to hold the engine's to.

A world is one hand that the opponent could hold: (weight, Pegging, their count in the show).
"""

from collections import defaultdict

import numpy as np

from crib.core.events import Pegged, SaidGo
from crib.engine.hands import RANKS
from crib.engine.interface import QuestionKind
from crib.engine.ranking import POINT


def their_odds(engine, pegging, view, needs):
    """The opponent's chance of playing each rank. This is the model, not the search.

    `needs` are this seat's and the opponent's, or None to leave the score aside.
    """
    seat = pegging.turn
    if len(ranks := {card.rank for card in pegging.playable()}) == 1:
        return np.eye(RANKS)[ranks.pop() - 1]
    kept = (*(card for by, card in pegging.plays if by == seat), *pegging.hands[seat])
    theirs = view._replace(
        seat=seat,
        turn=seat,
        scores=tuple(max(121 - need, 0) for need in needs or (121, 121))[:: -1 if view.seat else 1],
        dealt=kept + view.tossed,
        plays=pegging.plays,
        total=pegging.total,
    )
    return np.frombuffer(engine.about_the_play(QuestionKind.ODDS, theirs, board=bool(needs)))[
        RANKS:
    ]


class Reference:
    def __init__(self, engine, view, needs, at_the_end):
        self.engine, self.view, self.needs, self.at_the_end = engine, view, needs, at_the_end

    def after(self, moves, pegs):
        """The sums of (win, points) over worlds, each about to see a card played."""
        seen = defaultdict(list)
        for weight, pegging, show, card in moves:
            pegging, events = pegging.play(card)
            scores = tuple((e.seat, e.points) for e in events if isinstance(e, Pegged))
            gos = tuple(e.seat for e in events if isinstance(e, SaidGo))
            seen[card.rank, scores, gos, pegging.turn].append((weight, pegging, show))
        return sum(self.value(worlds, pegs, key[1]) for key, worlds in seen.items())

    def value(self, worlds, pegs, scores):
        pegs, weight = list(pegs), sum(world[0] for world in worlds)
        for seat, points in scores:
            who = seat != self.view.seat
            pegs[who] = min(pegs[who] + points, self.needs[who])
            if pegs[who] == self.needs[who]:
                return weight * np.array([not who, pegs[0] - pegs[1]], float)
        pegging = worlds[0][1]
        if pegging.turn is None:
            win = sum(w * self.at_the_end(*pegs, show) for w, _, show in worlds)
            return np.array([win, weight * (pegs[0] - pegs[1])])
        if pegging.turn == self.view.seat:
            options = [
                self.after([(*w, card) for w in worlds], pegs) for card in pegging.playable()
            ]
            return max(options, key=lambda sums: sums[0] + POINT * sums[1])
        moves = []
        for w, pegging, show in worlds:
            left = np.subtract(self.needs, pegs).tolist() if max(self.needs) <= 121 else None
            odds = their_odds(self.engine, pegging, self.view, left)
            ranks = {card.rank: card for card in pegging.playable()}
            moves += [(w * odds[rank - 1], pegging, show, card) for rank, card in ranks.items()]
        return self.after(moves, pegs)
