"""Where pairs of games are played: the players of one process, and the scoring of their games."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from crib.arena.entrants import Entrant, seated
from crib.arena.tally import PARTS, MatchTally, PairedMean
from crib.core.errors import CribError
from crib.core.events import DealEnded, Event, Pegged, Showed, Won
from crib.core.game import Game
from crib.core.match import game_points
from crib.core.rules import Rules
from crib.core.scoring import Kind
from crib.core.shuffle import derive_seed
from crib.players.base import Player
from crib.players.loop import moves


@dataclass(frozen=True)
class Fixture:
    """All that a process needs to play any pair of a match."""

    entrants: tuple[Entrant, Entrant]
    rules: Rules
    seed: int


class VenueClosedError(Exception):
    """The match ended while a batch was still being played."""


class Venue:
    """Plays pairs by number. Threads may share it, and any of them may close it.

    A pair is one game for each side of the table, all from the same decks. The first entrant
    takes each side in turn, and the second takes the rest.
    """

    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture
        self._lasting: dict[tuple[int, int, int], Player] = {}
        self._to_close = ExitStack()
        self._lock = threading.Lock()
        self._closed = False
        self._fault: CribError | None = None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._to_close.close()

    def play(self, pairs: range) -> MatchTally:
        # Batches come back in any order, so each one after a fault must name the first cause.
        if self._fault is not None:
            raise self._fault
        try:
            return sum(map(self._play_pair, pairs), MatchTally())
        except CribError as error:
            self._fault = error
            raise

    def _play_pair(self, pair: int) -> MatchTally:
        rules = self._fixture.rules
        cards = derive_seed(self._fixture.seed, f"cards/{pair}")
        sheet = _Scoresheet(rules)
        for side in range(rules.sides):
            with ExitStack() as to_close:
                players = [self._player(pair, side, seat, to_close) for seat in range(rules.seats)]
                sheet.add_game(side, _events(players, rules, cards))
        return sheet.tally()

    def _player(self, pair: int, side: int, seat: int, to_close: ExitStack) -> Player:
        fixture = self._fixture
        entrant = fixture.entrants[_entrant_at(fixture.rules.side(seat), side)]
        # The hash runs one way, so a player's seed tells it nothing of the cards.
        seed = derive_seed(fixture.seed, f"player/{pair}/{side}/{seat}")
        with self._lock:
            if self._closed:
                raise VenueClosedError
            if not entrant.lasting:
                return to_close.enter_context(seated(entrant(seed)))
            # One for each game of the pair, so that none meets a deck twice.
            key = (threading.get_ident(), side, seat)
            if key not in self._lasting:
                self._lasting[key] = self._to_close.enter_context(seated(entrant(seed)))
            return self._lasting[key]


def _entrant_at(side: int, first_side: int) -> int:
    """Return which entrant, 0 or 1, plays a side when the first plays `first_side`."""
    return 0 if side == first_side else 1


def _events(players: Sequence[Player], rules: Rules, seed: int) -> Iterator[Event]:
    for _, _, events in moves(players, Game.new(rules), seed):
        yield from events


class _Scoresheet:
    """Adds up one pair of games.

    With several sides against it, the first entrant is compared with their mean.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._rivals = rules.sides - 1
        self._wins = self._spread = self._game_points = 0
        self._net: Counter[str] = Counter()
        self._counts = MatchTally()

    def add_game(self, first_side: int, events: Iterator[Event]) -> None:
        scored: list[tuple[int, str, int]] = []
        for event in events:
            if type(event) is Pegged:
                # A head start belongs to the game, and not to its first deal.
                if (kind := event.items[0].kind) is not Kind.HEAD_START:
                    part = "heels" if kind is Kind.HEELS else "pegging"
                    scored.append((event.seat, part, event.points))
            elif type(event) is Showed:
                scored.append((event.seat, "crib" if event.crib else "hand", event.points))
            elif type(event) is DealEnded:
                if event.deal.complete:
                    self._add_deal(first_side, event.deal.dealer, scored)
                scored = []
            elif type(event) is Won:
                self._add_result(first_side, event)

    def _add_result(self, first_side: int, won: Won) -> None:
        if won.side == first_side:
            self._wins += 1
            self._game_points += game_points(won) * self._rivals
        else:
            self._game_points -= game_points(won)
        self._spread += won.scores[first_side] * self._rules.sides - sum(won.scores)
        if won.skunk > 0:
            self._counts.skunks[_entrant_at(won.side, first_side)] += 1

    def _add_deal(self, first_side: int, dealer: int, scored: list[tuple[int, str, int]]) -> None:
        rules = self._rules
        by_side = [
            (_entrant_at(side, first_side), "dealer" if side == rules.side(dealer) else "pone")
            for side in range(rules.sides)
        ]
        self._counts.deals.update(by_side)
        for seat, part, points in scored:
            entrant, role = by_side[rules.side(seat)]
            self._counts.points[entrant, role, part] += points
            self._net[part] += -points if entrant else points * self._rivals

    def tally(self) -> MatchTally:
        games, counts = self._rules.sides, self._counts
        rival_deals = sum(count for (entrant, _), count in counts.deals.items() if entrant)
        return MatchTally(
            wins=PairedMean.of_pair(self._wins, games),
            game_points=PairedMean.of_pair(self._game_points, games * self._rivals),
            spread=PairedMean.of_pair(self._spread, games * self._rivals),
            net_pegging=PairedMean.of_pair(self._net["pegging"], rival_deals),
            net_points=PairedMean.of_pair(sum(self._net[part] for part in PARTS), rival_deals),
            skunks=counts.skunks,
            deals=counts.deals,
            points=counts.points,
        )
