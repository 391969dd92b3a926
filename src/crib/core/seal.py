"""A deck's fingerprint, which can be shown before the deal and checked after it."""

from hashlib import sha256
from typing import NamedTuple, Self

from crib.core.cards import Cards
from crib.core.shuffle import SEED_BITS, deck, derive_seed


class Seal(NamedTuple):
    """One deal's secret. The salt stops anyone from trying decks against the fingerprint."""

    salt: str
    deck: Cards

    @classmethod
    def of(cls, seed: int, number: int) -> Self:
        """Players keep fingerprints to check later, so this must never change."""
        return cls(f"{derive_seed(seed, f'salt/{number}'):0{SEED_BITS // 4}x}", deck(seed, number))

    @property
    def line(self) -> str:
        return self.salt + "".join([card.code for card in self.deck])

    @property
    def fingerprint(self) -> str:
        return sha256(self.line.encode()).hexdigest()
