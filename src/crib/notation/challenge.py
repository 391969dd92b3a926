"""Challenge codes: a game's cards in letters and figures that can be read out or typed.

A code is Crockford's base 32. In bits it holds the table (4), the first dealer (2), the seed's
length in bytes (5), the seed, and for each cut a 0 for the middle or else a 1 and the place (6).
Zeros fill the last letter, and four more letters are the check. Before all that may come a mark:
1111, the opponent (3), the number of sides (2) and each side's score (7). Friends keep codes, so
none of this may change.
"""

import re
import unicodedata
from hashlib import sha256

from crib.core.duplicate import Deals, ScoreToBeat, left_to_cut, middle
from crib.core.errors import CribError
from crib.core.rules import rules_for
from crib.core.shuffle import SEED_BITS
from crib.notation.position import BASE_32, LOOK_ALIKES

_TABLES = ("standard", "short", "three", "partners", "five-card", "lowball")
"""By number. A new table goes on the end."""
_OPPONENTS = (None, "novice", "classic", "club", "expert", "random")
"""Likewise."""
_MARKED = "1111"
_CHECK, _GROUP, _LONGEST = 4, 5, 400


class ChallengeError(CribError, ValueError):
    """A code that cannot be read, or cards that no code can hold."""


def write_challenge(deals: Deals) -> str:
    if not 0 <= deals.seed < 2**SEED_BITS:
        raise ChallengeError("that game's seed is not one of Crib's, so no code can hold it")
    size = max(1, (deals.seed.bit_length() + 7) // 8)
    usual = middle(rules_for(deals.table))
    bits = f"{_TABLES.index(deals.table):04b}{deals.dealer:02b}{size:05b}{deals.seed:0{8 * size}b}"
    bits += "".join("0" if cut == usual else f"1{cut:06b}" for cut in deals.cuts)
    if mark := deals.mark:
        opponent = _OPPONENTS.index(mark.opponent) if mark.opponent in _OPPONENTS else 0
        scores = "".join(f"{score:07b}" for score in mark.scores)
        bits = f"{_MARKED}{opponent:03b}{len(mark.scores):02b}{scores}{bits}"
    fives = (bits[at : at + 5].ljust(5, "0") for at in range(0, len(bits), 5))
    body = "".join(BASE_32[int(five, 2)] for five in fives)
    code = body + _check(body)
    return "-".join(code[at : at + _GROUP] for at in range(0, len(code), _GROUP))


def read_challenge(typed: str) -> Deals:
    """Return the deals in a challenge code.

    Case, spaces and punctuation do not matter, and O, I and L pass for 0, 1 and 1.
    """
    if len(typed) > _LONGEST:
        raise ChallengeError("that is too long to be a challenge code")
    typed = typed.rpartition("--challenge")[2]  # The command that plays it may be pasted whole.
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed))
    code = code.upper().translate(LOOK_ALIKES)
    if stray := next((letter for letter in code if letter not in BASE_32), None):
        raise ChallengeError(f"a challenge code never has {stray!r} in it; check it and try again")
    body = code[:-_CHECK]
    if not body or code[-_CHECK:] != _check(body):
        raise ChallengeError("that challenge code has a letter wrong or missing; check it again")
    bits = "".join(f"{BASE_32.index(letter):05b}" for letter in body)
    deals = _unpack_marked(bits) if bits.startswith(_MARKED) else _unpack(bits)
    if deals is None:
        raise ChallengeError("this Crib cannot read that challenge code; is there a newer Crib?")
    return deals


def _unpack_marked(bits: str) -> Deals | None:
    if len(bits) < 9:
        return None
    opponent, sides = int(bits[4:7], 2), int(bits[7:9], 2)
    deals = _unpack(bits[9 + 7 * sides :])
    if not deals or opponent >= len(_OPPONENTS) or sides != rules_for(deals.table).sides:
        return None
    scores = tuple(int(bits[at : at + 7], 2) for at in range(9, 9 + 7 * sides, 7))
    if max(scores) > rules_for(deals.table).target:
        return None
    return deals._replace(mark=ScoreToBeat(scores, _OPPONENTS[opponent]))


def _unpack(bits: str) -> Deals | None:
    if len(bits) < 11:
        return None
    table, dealer, size = int(bits[:4], 2), int(bits[4:6], 2), 8 * int(bits[6:11], 2)
    seed, rest = bits[11 : 11 + size], bits[11 + size :]
    if table >= len(_TABLES) or not 0 < size == len(seed) <= SEED_BITS:
        return None
    rules = rules_for(_TABLES[table])
    fields = re.findall("0|1.{0,6}", rest)
    cuts = [middle(rules) if field == "0" else int(field[1:].ljust(6, "0"), 2) for field in fields]
    while cuts and cuts[-1] == middle(rules):
        cuts.pop()
    if dealer >= rules.seats or not all(1 <= cut <= left_to_cut(rules) for cut in cuts):
        return None
    return Deals(_TABLES[table], int(seed, 2), dealer, tuple(cuts))


def _check(body: str) -> str:
    return "".join(BASE_32[byte % 32] for byte in sha256(body.encode()).digest()[:_CHECK])
