"""Position IDs: one seat's choice of a toss or a play, as a word that can be typed.

An ID is P, one number in Crockford's base 32, and a check character. The number holds the facts
in mixed radix, with the target last, where the standard game's is zero and so takes no room.
The IDs of the other tables begin PRW, as no six-card position's can, and then name their table.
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
from crib.core.rules import STANDARD, TABLES, Rules
from crib.core.view import Phase, View

_PREFIX = "P"
"""No way of writing a card begins with it."""
BASE_32 = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOK_ALIKES = str.maketrans("OIL", "011")
_LONGEST = 60
_MISTYPED = "that position ID has a wrong or missing character"
_HOLES = STANDARD.target
_OTHER_TABLES = ("three", "partners", "five-card", "lowball")
"""In the order of their numbers, which IDs hold."""
_OTHER_TABLE = (920, 1024)
"""The digits RW, and their radix. With six cards they would mean four held and seven played."""


class InvalidPositionError(CribError, ValueError):
    """Text that is no position's ID, or facts that no game could reach."""


class Position(NamedTuple):
    """What one seat knows, in the terms of `core.facts`. A person may leave some of it out."""

    dealer_seat: int
    scores: tuple[int, ...] | None
    hand: Cards
    """The cards to toss from, or those still held in the play."""
    discards: Cards = ()
    starter: Card | None = None
    plays: Plays = ()
    rules: Rules = STANDARD
    """Their stakes are no part of the ID."""

    @classmethod
    def of(cls, view: View) -> Self:
        rules = view.rules
        if not rules.is_six_card_for_two and rules.bare not in TABLES.values():
            raise InvalidRulesError("position IDs are only for the tables that Crib offers")
        to_toss = view.phase is Phase.TOSS and not view.tossed
        to_play = view.phase is Phase.PLAY and view.turn == view.seat
        if not (to_toss or to_play):
            raise InvalidPositionError("only a choice of a toss or a play has an ID")
        table = _six_cards_to(rules.target) if rules.is_six_card_for_two else rules.bare
        return cls(
            (view.dealer - view.seat) % rules.seats,
            view.scores[view.side :] + view.scores[: view.side],
            tuple(sorted(view.hand)),
            tuple(sorted(view.tossed)),
            view.starter,
            tuple(((seat - view.seat) % rules.seats, card) for seat, card in view.plays),
            replace(table, stakes=rules.stakes),
        )

    @property
    def tossing(self) -> bool:
        return len(self.hand) == self.rules.dealt

    @property
    def owns_crib(self) -> bool:
        return self.rules.side(self.dealer_seat) == facts.ME

    @property
    def table(self) -> str | None:
        """The name of its table. An ID may hold a target to which none plays."""
        return next((name for name, rules in TABLES.items() if rules == self.rules.bare), None)

    def view(self) -> View:
        """Return the checked view, from seat 0. A score that was left out is all noughts."""
        scores = self.scores or (0,) * self.rules.sides
        if max(scores) >= self.rules.target:
            raise InvalidPositionError(f"the game is over at {self.rules.target}")
        if self.tossing:
            return facts.toss_view(
                dealer=self.owns_crib,
                dealer_seat=self.dealer_seat,
                scores=scores,
                hand=self.hand,
                rules=self.rules,
            )
        if self.starter is None:
            raise InvalidPositionError("this position does not name its starter")
        return facts.play_view(
            dealer=self.owns_crib,
            dealer_seat=self.dealer_seat,
            scores=scores,
            hand=self.hand,
            discards=self.discards,
            starter=self.starter,
            plays=self.plays,
            rules=self.rules,
        )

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
    raise InvalidPositionError(_MISTYPED)


def _bare(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text[: _LONGEST + 1]).upper()
    return re.sub(r"\W", "", plain).translate(LOOK_ALIKES)


def _six_cards_to(target: int) -> Rules:
    """Return the six-card table for two that plays to a target, or else one with no skunks."""
    known = (each for each in TABLES.values() if each.is_six_card_for_two and each.target == target)
    return next(known, Rules(target=target, skunk_lines=()))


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
    rules, fields = position.rules, []
    if not rules.is_six_card_for_two:
        fields += [_OTHER_TABLE, (_OTHER_TABLES.index(position.table or ""), len(BASE_32))]
    fields += [(rules.left_of(position.dealer_seat), rules.seats)]
    fields += [(int(position.scores is not None), 2)]
    fields += [(score, _HOLES) for score in position.scores or ()]
    fields += [(int(position.tossing), 2)]
    groups = [position.hand]
    if not position.tossing:
        starter = () if position.starter is None else (position.starter,)
        fields += [(len(position.hand) - 1, rules.kept), (int(bool(position.discards)), 2)]
        fields += [(len(starter), 2), (len(position.plays), rules.seats * rules.kept)]
        fields += [(seat, rules.seats) for seat, _ in position.plays]
        groups += [position.discards, starter, *((card,) for _, card in position.plays)]
    pack = PACK
    for cards in groups:
        places = sorted(map(pack.index, cards))
        rank = sum(comb(place, size) for size, place in enumerate(places, 1))
        fields.append((rank, comb(len(pack), len(cards))))
        pack = without(pack, cards)
    if rules.is_six_card_for_two:
        fields.append((_HOLES - rules.target, _HOLES))
    return fields


class _Reader:
    def __init__(self, number: int) -> None:
        self._number, self._pack = number, PACK

    def take_position(self) -> Position:
        rules = self._take_table()
        dealer = (self._take(rules.seats) - 1) % rules.seats
        scores = tuple(self._take(_HOLES) for _ in range(rules.sides)) if self._take(2) else None
        if self._take(2):
            found = Position(dealer, scores, self._take_cards(rules.dealt))
        else:
            held = self._take(rules.kept) + 1
            tossed = rules.tossed if self._take(2) else 0
            starters = self._take(2)
            seats = [self._take(rules.seats) for _ in range(self._take(rules.seats * rules.kept))]
            hand, discards, starter = map(self._take_cards, (held, tossed, starters))
            plays = tuple((seat, self._take_cards(1)[0]) for seat in seats)
            found = Position(dealer, scores, hand, discards, next(iter(starter), None), plays)
        if rules.is_six_card_for_two:
            rules = _six_cards_to(_HOLES - self._take(_HOLES))
        return found._replace(rules=rules)

    def _take_table(self) -> Rules:
        """Return the table that the ID begins by naming, or else the standard game."""
        mark, radix = _OTHER_TABLE
        if self._number % radix != mark:
            return STANDARD
        self._take(radix)
        if (number := self._take(len(BASE_32))) >= len(_OTHER_TABLES):
            raise InvalidPositionError(_MISTYPED)
        return TABLES[_OTHER_TABLES[number]]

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
