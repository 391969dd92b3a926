"""Position IDs: one seat's choice of a toss or a play, as a word that can be typed.

An ID is P, one number in Crockford's base 32, and a check character. The number holds the facts
in mixed radix, with the table last, where the standard game is zero and so takes no room.
"""

import re
import unicodedata
from dataclasses import replace
from math import comb
from typing import NamedTuple, Self

from crib.core import facts
from crib.core.cards import PACK, Card, Cards, without
from crib.core.errors import CribError, InvalidRulesError
from crib.core.events import Plays
from crib.core.rules import STANDARD, TABLES, Rules, Stakes
from crib.core.view import Phase, View

_PREFIX = "P"
"""No way of writing a card begins with it."""
BASE_32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOK_ALIKES = str.maketrans("OIL", "011")
_LONGEST = 60
_HOLES = STANDARD.target
_MOST_PLAYS = 2 * STANDARD.kept


class InvalidPositionError(CribError, ValueError):
    """Text that is no position's ID, or facts that no game could reach."""


class Position(NamedTuple):
    """What one seat knows, in the terms of `core.facts`. A person may leave some of it out."""

    dealer: bool
    scores: tuple[int, ...] | None
    hand: Cards
    """Six cards to toss from, or those still held in the play."""
    discards: Cards = ()
    starter: Card | None = None
    plays: Plays = ()
    target: int = STANDARD.target
    stakes: Stakes = Stakes.WIN
    """They are no part of the ID."""

    @classmethod
    def of(cls, view: View) -> Self:
        rules = view.rules
        if rules.target > _HOLES or _table(rules.target, rules) != _table(rules.target):
            raise InvalidRulesError("position IDs are for the standard and short games only")
        to_toss = view.phase is Phase.TOSS and not view.tossed
        to_play = view.phase is Phase.PLAY and view.turn == view.seat
        if not (to_toss or to_play):
            raise InvalidPositionError("only a choice of a toss or a play has an ID")
        return cls(
            view.owns_crib,
            (view.scores[view.side], view.scores[1 - view.side]),
            tuple(sorted(view.hand)),
            tuple(sorted(view.tossed)),
            view.starter,
            tuple((0 if seat == view.seat else 1, card) for seat, card in view.plays),
            rules.target,
            rules.stakes,
        )

    @property
    def tossing(self) -> bool:
        return len(self.hand) == STANDARD.dealt

    def view(self) -> View:
        """Return the checked view, from seat 0. A score that was left out is 0 to 0."""
        scores = self.scores or (0, 0)
        if max(scores) >= self.target:
            raise InvalidPositionError(f"the game is over at {self.target}")
        if self.tossing:
            view = facts.toss_view(dealer=self.dealer, scores=scores, hand=self.hand)
        elif self.starter is None:
            raise InvalidPositionError("this position does not name its starter")
        else:
            view = facts.play_view(
                dealer=self.dealer,
                scores=scores,
                hand=self.hand,
                discards=self.discards,
                starter=self.starter,
                plays=self.plays,
            )
        table = _table(self.target)
        known = (rules for rules in TABLES.values() if _table(rules.target, rules) == table)
        return view._replace(rules=replace(next(known, table), stakes=self.stakes))

    @property
    def id(self) -> str:
        number = 0
        for digit, radix in reversed(_fields(self)):
            number = number * radix + digit
        digits: list[int] = []
        while number:
            number, digit = divmod(number, len(BASE_32))
            digits.append(digit)
        text = _PREFIX + "".join(BASE_32[digit] for digit in (*digits, _check_digit(digits)))
        return "-".join(text[at : at + 4] for at in range(0, len(text), 4))


def position_id(view: View) -> str:
    """Return the ID of a seat's toss or play.

    It does not depend on the seat, or on the order dealt.
    """
    return Position.of(view).id


def view_from_id(text: str) -> View:
    """Return the view that `position_id` gave this ID."""
    return parse_position(text).view()


def looks_like_id(text: str) -> bool:
    return _bare(text).startswith(_PREFIX)


def parse_position(text: str) -> Position:
    """Return the facts in an ID. `Position.view` checks that a game could reach them."""
    bare = _bare(text)
    if len(text) > _LONGEST or not re.fullmatch(f"{_PREFIX}[{BASE_32}]{{2,}}", bare):
        raise InvalidPositionError("a position ID is P and then some letters and digits")
    *digits, check = map(BASE_32.index, bare[1:])
    if check == _check_digit(digits):
        reader = _Reader(sum(digit * len(BASE_32) ** at for at, digit in enumerate(digits)))
        position = reader.take_position()
        if _bare(position.id) == bare:
            return position
    raise InvalidPositionError("that position ID has a wrong or missing character")


def _bare(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[: _LONGEST + 1]).upper()
    return re.sub(r"\W", "", plain).translate(LOOK_ALIKES)


def _table(target: int, like: Rules = STANDARD) -> Rules:
    return replace(like.bare, target=target, skunk_lines=())


def _check_digit(digits: list[int]) -> int:
    """Return the check digit, by Horner's rule in GF(32).

    It catches any one wrong character, and any swap of neighbours.
    """
    check = 1
    for digit in digits:
        check = (check ^ digit) << 1
        if check >= len(BASE_32):
            check ^= 0b100101
    return check


def _fields(position: Position) -> list[tuple[int, int]]:
    """Return each fact as a digit and its radix, in the order in which `_Reader` takes them."""
    fields = [(int(position.dealer), 2), (int(position.scores is not None), 2)]
    fields += [(score, _HOLES) for score in position.scores or ()]
    fields += [(int(position.tossing), 2)]
    groups = [position.hand]
    if not position.tossing:
        starter = () if position.starter is None else (position.starter,)
        fields += [(len(position.hand) - 1, STANDARD.kept), (int(bool(position.discards)), 2)]
        fields += [(len(starter), 2), (len(position.plays), _MOST_PLAYS)]
        fields += [(seat, 2) for seat, _ in position.plays]
        groups += [position.discards, starter, *((card,) for _, card in position.plays)]
    pack = PACK
    for cards in groups:
        places = sorted(map(pack.index, cards))
        rank = sum(comb(place, size) for size, place in enumerate(places, 1))
        fields.append((rank, comb(len(pack), len(cards))))
        pack = without(pack, cards)
    return [*fields, (_HOLES - position.target, _HOLES)]


class _Reader:
    def __init__(self, number: int) -> None:
        self._number, self._pack = number, PACK

    def take_position(self) -> Position:
        dealer = bool(self._take(2))
        scores = (self._take(_HOLES), self._take(_HOLES)) if self._take(2) else None
        if self._take(2):
            found = Position(dealer, scores, self._take_cards(STANDARD.dealt))
        else:
            held = self._take(STANDARD.kept) + 1
            tossed = STANDARD.tossed if self._take(2) else 0
            starters = self._take(2)
            seats = [self._take(2) for _ in range(self._take(_MOST_PLAYS))]
            hand, discards, starter = map(self._take_cards, (held, tossed, starters))
            plays = tuple((seat, self._take_cards(1)[0]) for seat in seats)
            found = Position(dealer, scores, hand, discards, next(iter(starter), None), plays)
        return found._replace(target=_HOLES - self._take(_HOLES))

    def _take(self, radix: int) -> int:
        self._number, digit = divmod(self._number, radix)
        return digit

    def _take_cards(self, count: int) -> Cards:
        pack, cards = self._pack, []
        rank = self._take(comb(len(pack), count))
        for size in range(count, 0, -1):
            place = max(at for at in range(len(pack)) if comb(at, size) <= rank)
            rank -= comb(place, size)
            cards.append(pack[place])
        self._pack = without(pack, cards)
        return tuple(sorted(cards))
