"""A slow and obvious search, on the core's own pegging, to hold the kernels to.

A world is one hand that the opponent could hold: (weight, Pegging, their count in the show).
"""

from collections import defaultdict

import numpy as np

from crib.core.events import Pegged, SaidGo
from crib.engine.book import ROOT
from crib.engine.hands import RANKS, number_of
from crib.engine.kernels.policy import play_odds
from crib.engine.kernels.search import POINT


def their_odds(engine, pegging, view, need):
    """The opponent's chance of playing each rank. This is the model, not the search."""
    starter, dealer = view.starter, view.dealer
    desk = engine.desk(1000, 1000, grain=0)
    face_up = [starter.rank - 1, *(card.rank - 1 for _, card in pegging.plays)]
    desk["face_down"][0, :RANKS] = 4 - np.bincount(face_up, minlength=RANKS)
    pile = 0
    for card in pegging.pile:
        pile = int(engine.tables.next_pile[pile, card.rank - 1])
    hand, mine = pegging.hands[pegging.turn], pegging.hands[1 - pegging.turn]
    slot = ROOT
    for seat, card in pegging.plays:
        slot = engine.facts["below"][0, slot, int(seat == dealer)] + card.rank - 1
    place = int(engine.facts["place"][0, slot, int(pegging.turn == dealer)])
    return play_odds(engine.facts, desk, place, pile, number_of(hand), len(mine), need)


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
            odds = their_odds(self.engine, pegging, self.view, self.needs[1] - pegs[1])
            ranks = {card.rank: card for card in pegging.playable()}
            moves += [(w * odds[rank - 1], pegging, show, card) for rank, card in ranks.items()]
        return self.after(moves, pegs)
