"""Cribbage: cards, scoring, and games between players that you write.

The names in `__all__` are the public API. Every module below this one is private.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from crib.core import scoring as _scoring
from crib.core.cards import Card, require_distinct
from crib.core.errors import (
    AmbiguousCardsError,
    CribError,
    IllegalActionError,
    InvalidCardsError,
    InvalidRulesError,
)
from crib.core.events import FinishedDeal
from crib.core.scoring import Item, Kind
from crib.core.shuffle import new_seed
from crib.core.view import Phase, View
from crib.notation import cards as _notation
from crib.players import loop as _loop
from crib.players.base import Player

__all__ = [
    "AmbiguousCardsError",
    "Card",
    "CribError",
    "GameResult",
    "IllegalActionError",
    "InvalidCardsError",
    "InvalidRulesError",
    "Item",
    "Kind",
    "Phase",
    "Player",
    "Score",
    "View",
    "make_player",
    "parse_cards",
    "play_game",
    "score_hand",
    "score_play",
]


@dataclass(frozen=True, slots=True)
class Score:
    """Points, with the combinations that make them."""

    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        return _scoring.points_of(self.items)


@dataclass(frozen=True, slots=True, kw_only=True)
class GameResult:
    """How a game ended. `winner` and `scores` follow the order of the players."""

    winner: int
    scores: tuple[int, ...]
    skunk: int
    """0 for a plain win, 1 for a skunk, up to 4 for a quadruple skunk."""
    seed: int
    """Deals the same cards again."""


def parse_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Distinct cards, from text such as "5h, ten of clubs" or from a list of cards and texts."""
    parsed: list[Card] = []
    for part in [cards] if isinstance(cards, (str, Card)) else cards:
        if not isinstance(part, (str, Card)):
            raise TypeError(f"a card is a Card or a str, not {type(part).__name__}")
        parsed += _notation.parse_cards(part) if isinstance(part, str) else [part]
        require_distinct(parsed)
    return tuple(parsed)


def score_hand(
    hand: str | Iterable[Card | str], starter: Card | str, *, crib: bool = False
) -> Score:
    """Count four cards with the starter. In a crib, a flush needs all five."""
    cards = parse_cards(hand)
    if len(cards) != 4:
        raise InvalidCardsError(f"a hand is four cards, not {len(cards)}")
    return Score(_scoring.score_hand(cards, _one_card(starter), crib=crib))


def score_play(pile: str | Iterable[Card | str], card: Card | str) -> Score:
    """What a card pegs on the cards of this count, the go aside."""
    cards = parse_cards([*parse_cards(pile), _one_card(card)])
    # Every card is scored, so that a pile past 31 is blamed on the card that took it there.
    pegged = [_scoring.score_play(cards[:at], played) for at, played in enumerate(cards)]
    return Score(pegged[-1])


def make_player(name: str) -> Player:
    """A built-in player, such as "classic", that reads and writes no stored history."""
    from crib.players import roster  # Importing the package should not load any player.

    if not isinstance(name, str):
        raise TypeError(f"a name is a str, not {type(name).__name__}")
    return roster.make_player(name)


def play_game(players: Iterable[Player], *, seed: int | None = None) -> GameResult:
    """Play two players against each other, from the cut for deal to 121. Nothing is stored."""
    seated = list(players)
    for player in seated:
        if not isinstance(player, Player):
            raise TypeError(f"{player!r} is not an instance of a Player subclass")
    if seed is None:
        seed = new_seed()
    elif type(seed) is not int:
        raise TypeError(f"a seed is an int, not {type(seed).__name__}")
    game = _loop.play_game([_Checked(player) for player in seated], seed=seed)
    assert game.winner is not None
    skunk = game.rules.skunk(min(game.scores))
    return GameResult(winner=game.winner, scores=game.scores, skunk=skunk, seed=seed)


class _Checked(Player):
    """Somebody else's player, whose answers may be of any type."""

    def __init__(self, player: Player) -> None:
        self._player = player

    def choose(self, view: View) -> tuple[Card, ...]:
        choice: object = self._player.choose(view)
        if isinstance(choice, (tuple, list)) and all(isinstance(card, Card) for card in choice):
            return tuple(choice)
        name = type(self._player).__name__
        raise TypeError(f"{name}.choose must return a tuple of Card, not {choice!r}")

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        self._player.observe(deal, seat)


def _one_card(card: Card | str) -> Card:
    cards = parse_cards([card])
    if len(cards) != 1:
        raise InvalidCardsError(f"name one card, not {len(cards)}")
    return cards[0]
