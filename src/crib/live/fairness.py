"""What a player may know of the dealing. It needs only the play history, and changes nothing."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from crib.career.chance import tally
from crib.career.fairness import Fairness, weigh
from crib.core.cards import Cards
from crib.core.errors import CribError
from crib.core.events import DealEnded, Dealt, Event, StarterCut
from crib.core.seal import Seal
from crib.narration.events import Narrator
from crib.narration.fairness import opened_lines, sealed_lines
from crib.storage import games, results
from crib.storage.database import Database
from crib.storage.games import Status, StoredGame


class NoFingerprintError(CribError):
    """A game or a deal that has no fingerprint."""


@dataclass(frozen=True, slots=True)
class Opened:
    """A deck that is no longer secret, with the cards that the game's record says came from it."""

    seal: Seal
    dealt: Dealt
    cut: StarterCut | None
    """None if the game was abandoned before it."""

    def places(self, cards: Cards) -> list[int]:
        return [self.seal.deck.index(card) + 1 for card in cards]


@dataclass(frozen=True, slots=True)
class Fingerprint:
    deal: int
    digest: str
    state: str
    """`next`, `in_play` or `over`."""
    opened: Opened | None
    narrator: Narrator
    fixed_starter: bool
    """In a duplicate or a challenge, the cut is the one that the original game made."""

    def lines(self) -> list[str]:
        """A heading and what comes under it. A line that is indented must not be wrapped."""
        if (opened := self.opened) is None:
            return sealed_lines(self.deal, self.digest, dealt=self.state == "in_play")
        return opened_lines(
            self.narrator, opened.seal, opened.dealt, opened.cut, fixed=self.fixed_starter
        )

    def as_json(self) -> dict[str, Any]:
        shown = {"deal": self.deal, "state": self.state, "fingerprint": self.digest}
        if (opened := self.opened) is None:
            return shown
        return shown | {
            "salt": opened.seal.salt,
            "deck": [card.code for card in opened.seal.deck],
            "line": opened.seal.line,
            "dealer": opened.dealt.dealer,
            "hand_places": [opened.places(hand) for hand in opened.dealt.hands],
            "starter_place": opened.cut and opened.places((opened.cut.starter,))[0],
        }


def fingerprints(db: Database, number: int) -> list[Fingerprint]:
    """Every deal of a game so far and, while it goes on, the next."""
    stored = games.get_game(db, number)
    if stored is None:
        raise NoFingerprintError(f"there is no game {number}")
    if stored.seed is None:
        raise NoFingerprintError(f"Crib did not deal game {number}, so it has no fingerprints")
    deals: list[Dealt] = []
    cuts: dict[int, StarterCut] = {}
    ended = 0
    for event in _events(db, stored):
        if isinstance(event, Dealt):
            deals.append(event)
        elif isinstance(event, StarterCut):
            cuts[len(deals)] = event
        elif isinstance(event, DealEnded):
            ended += 1
    playing = stored.status is Status.PLAYING
    narrator = Narrator(stored.rules, stored.seat, stored.opponent.capitalize())
    found = []
    for deal in range(1, len(deals) + playing + 1):
        seal = Seal.of(stored.seed, deal)
        if playing and deal > ended:
            state, opened = "next" if deal > len(deals) else "in_play", None
        else:
            state, opened = "over", Opened(seal, deals[deal - 1], cuts.get(deal))
        found.append(
            Fingerprint(deal, seal.fingerprint, state, opened, narrator, bool(stored.replay))
        )
    return found


def pick_deal(found: list[Fingerprint], deal: str) -> Fingerprint:
    for fingerprint in found:
        if deal == str(fingerprint.deal):
            return fingerprint
    choices = f"name a deal from 1 to {len(found)}" if found else "that game had no deals"
    raise NoFingerprintError(choices)


def latest(found: list[Fingerprint]) -> list[Fingerprint]:
    """The last deck to be opened, and those that are still sealed."""
    opened = [fingerprint for fingerprint in found if fingerprint.opened]
    return opened[-1:] + found[len(opened) :]


def latest_game(db: Database, player: str) -> int:
    """The game in play, or else the last that Crib dealt to the player."""
    condition = "player = ? AND seed IS NOT NULL ORDER BY games.id DESC LIMIT 1"
    for stored in games.find_games(db, condition, games.player_id(db, player)):
        return stored.id
    raise NoFingerprintError(f"Crib has dealt no game to {player} yet")


def load_fairness(
    db: Database, player: str, *, opponent: str | None = None, table: str | None = None
) -> Fairness:
    """Every finished deal of a player's, those of the game in play included."""
    totals: Counter[str] = Counter()
    for share in results.totals_by_opponent(db, results.Scope(player, opponent, table)).values():
        totals.update(share)
    stored = games.game_in_play(db, player)
    if stored and opponent in (None, stored.opponent) and table in (None, stored.table):
        totals.update(tally(stored, _events(db, stored)))
    return weigh(totals, player, opponent)


def _events(db: Database, stored: StoredGame) -> list[Event]:
    return [event for _, (_, events) in games.load_moves(db, stored) for event in events]
