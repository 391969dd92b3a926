"""Cards as people type them, and as they are shown."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from crib.core.actions import Deal
from crib.core.cards import (
    JACK,
    PACK,
    RANK_LETTERS,
    SUITS,
    Card,
    Cards,
    require_distinct,
    without,
)
from crib.core.errors import AmbiguousCardsError, CribError, InvalidCardsError
from crib.core.scoring import SHORTEST_RUN
from crib.notation.text import printable

MAX_TEXT = 1000
"""Characters. The whole pack, written out in words, fits."""

_LONGEST_QUOTE = 24

_RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))

_RANK_WORDS = {name: rank for rank, name in enumerate(_RANK_NAMES, 1)}
_RANK_WORDS |= {"one": 1, "deuce": 2, "trey": 3, "knave": JACK}
_RANK_MARKS = {"10": 10, "1": 1} | {mark: n for n, mark in enumerate(RANK_LETTERS.lower(), 1)}
_RANKS = _RANK_WORDS | _RANK_MARKS

_SUIT_SYMBOLS = dict(zip("♣♦♥♠♧♢♡♤◆◇❤", "CDHSCDHSDDH", strict=True))
_SUIT_WORDS = {word: suit for suit, name in _SUIT_NAMES.items() for word in (name, name[:-1])}
_SUITS = _SUIT_WORDS | _SUIT_SYMBOLS | {suit.lower(): suit for suit in SUITS}

_FILLERS = ("and", "the")


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


# The cards that run together in one word share one of these forms, and a rank in words takes no
# suit letter. So "ask" is not AS K, "15h" is not A 5H, and "kings" is not the king of spades.
_FORMS = tuple(
    re.compile(form)
    for form in (
        f"(?P<rank>(?:{_any_of(_RANK_WORDS)})(?![cdhs](?!lub|iamond|eart|pade))"
        f"|{_any_of(_RANK_MARKS)})(?:of)?(?P<suit>{_any_of(_SUITS)})",
        f"(?P<suit>{_any_of(_SUIT_SYMBOLS)})(?P<rank>{_any_of(_RANKS)})",
        f"(?P<rank>^(?:{_any_of(_RANK_WORDS)})$|{_any_of(_RANK_MARKS)})(?P<suit>)",
    )
)
_WORD = re.compile(r"""[^\s,;:.|/+&_"'‘’“”()\[\]{}\-‐-―−·•、]+""")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")
_WITH_X = re.compile(r"(?<!\w)(?!\wx(?<!xx)\b)[\datjqkcdhs♣♦♥♠]*x[\datjqkxcdhs♣♦♥♠]*(?!\w)", re.I)
"""A word of cards with an x for any ten-card. "5x" is likelier a slip for 5c."""
_PICTURE_NUMBER = re.compile(r"(?<!\d)1[123](?!\d)")

# Unicode's playing cards come in rows of sixteen, with a knight between the jack and the queen.
_PICTURE_COLUMNS = (*range(1, 12), 13, 14)
_PICTURES = {
    0x1F0A0 + 16 * "SHDC".index(card.suit) + _PICTURE_COLUMNS[card.rank - 1]: f" {card.code} "
    for card in PACK
}


class Mark(NamedTuple):
    """As much of a card as was written down: no suit is "", and no rank is 0."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return rank_name(self.rank) + self.suit if self.rank else "??"


UNSEEN = Mark(0, "")
CARD_OF = {Mark(card.rank, card.suit): card for card in PACK}
_WRITTEN = {str(card).lower(): mark for mark, card in CARD_OF.items()}


def rank_name(rank: int) -> str:
    return RANK_LETTERS[rank - 1].replace("T", "10")


def codes(cards: Iterable[Card]) -> list[str]:
    """Return the cards as JSON has them: "5H", "TD"."""
    return [card.code for card in cards]


def show_cards(cards: Iterable[Card]) -> str:
    """Return the cards as people are shown them: "5H 10D"."""
    return " ".join(map(str, cards))


def parse_cards(text: str) -> Cards:
    """Return the cards that the text names, in its order.

    Each needs a suit, and none may repeat.
    """
    named = parse_ranks_and_suits(text)
    for rank, suit in named:
        if not suit:
            shown = rank_name(rank)
            raise InvalidCardsError(f"{shown} needs a suit, as in {shown}H")
    return _suited(named)


def pick_cards(text: str, held: Cards, *, prefer: Cards = ()) -> Cards:
    """Return the held cards that an answer at a prompt names, in its order.

    A bare rank that fits several cards is ambiguous, unless all of them are named. Where suits
    do not matter, give `prefer`: the first that fits is taken, from those cards if possible.
    """
    named = parse_ranks_and_suits(text)
    suited = _suited(named)
    for card in suited:
        if card not in held:
            raise InvalidCardsError(f"you do not hold {card}")
    spare = sorted(without(held, suited), key=(*prefer, *held).index)
    picked = []
    for rank, suit in named:
        card = Card.of(rank, suit) if suit else _first_held(rank, spare, held)
        spare = list(without(spare, (card,)))
        picked.append(card)
    for rank, suit in named:
        if not (suit or prefer) and any(card.rank == rank for card in spare):
            *others, last = [card for card in without(held, suited) if card.rank == rank]
            raise AmbiguousCardsError(
                f"{rank_name(rank)} could be {', '.join(map(str, others))} or {last}: add the suit"
            )
    return tuple(picked)


def suppose_cards(text: str, *, avoid: Cards = ()) -> tuple[Cards, str | None]:
    """Return the cards for an analysis, and a note if any suit or ten-card had to be supposed."""
    text, tens = with_ten_cards(text)
    cards, suits = suppose_suits(parse_ranks_and_suits(text), avoid=avoid)
    return cards, " ".join(filter(None, (tens, suits))) or None


def with_ten_cards(text: str) -> tuple[str, str | None]:
    """Return the text with a rank for each `x`, and a note of them.

    The ranks make no pair, run or nobs where that is possible.
    """
    if len(text) > MAX_TEXT or not (words := _WITH_X.findall(text)):
        return text, None
    others = _WITH_X.sub(lambda word: re.sub("[xX]", " ", word[0]), text).lower()
    ranks = []
    for word in _words(others):
        with suppress(CribError):  # The reader that follows will name any fault.
            ranks += [mark.rank for mark in _read_word(word)]
    chosen: list[int] = []

    def harm(rank: int) -> tuple[int, bool]:
        held = {*ranks, *chosen, rank}
        starts = range(rank - SHORTEST_RUN + 1, rank + 1)
        points = 2 * [*ranks, *chosen].count(rank)
        if any(held.issuperset(range(at, at + SHORTEST_RUN)) for at in starts):
            points += SHORTEST_RUN
        return points, rank == JACK

    for _ in range("".join(words).lower().count("x")):
        chosen.append(min((13, 10, 12, 11), key=harm))
    each = (RANK_LETTERS[rank - 1] for rank in chosen)
    text = _WITH_X.sub(lambda word: re.sub("[xX]", lambda _: next(each), word[0]), text)
    return text, f"For x, any ten-card, Crib supposed {' '.join(map(rank_name, chosen))}."


def suppose_suits(named: Sequence[Mark], *, avoid: Cards = ()) -> tuple[Cards, str | None]:
    """Give bare ranks suits that make no flush and no nobs, where that is possible.

    The last card is taken for the starter. `avoid` holds cards that are already in use.
    """
    suited = _suited(named)
    require_distinct((*avoid, *suited))
    if len(suited) == len(named):
        return suited, None
    taken = (*avoid, *suited)
    cards = min(
        (_with_suits(named, taken, suit) for suit in named[-1].suit or reversed(SUITS)),
        key=lambda cards: Card.of(JACK, cards[-1].suit) in (*avoid, *cards[:-1]),
    )
    supposed = show_cards(without(cards, suited))
    return cards, f"Suits were chosen to avoid a flush and nobs where possible: {supposed}."


def _first_held(rank: int, spare: list[Card], held: Cards) -> Card:
    for card in spare:
        if card.rank == rank:
            return card
    if alike := [card for card in held if card.rank == rank]:
        raise InvalidCardsError(f"you hold no other {rank_name(rank)} than {show_cards(alike)}")
    raise InvalidCardsError(f"you do not hold any {rank_name(rank)}")


def _with_suits(named: Sequence[Mark], taken: Cards, starter_suit: str) -> Cards:
    """Give each bare rank the rarest suit, and the last card `starter_suit` if it is free."""
    cards = {at: Card.of(rank, suit) for at, (rank, suit) in enumerate(named) if suit}
    last = len(named) - 1
    for at in (last, *range(last)):
        if at in cards:
            continue
        rank = named[at].rank
        free = without([Card.of(rank, suit) for suit in SUITS], (*taken, *cards.values()))
        if not free:
            raise InvalidCardsError(f"{rank_name(rank)} appears more than four times")
        if at == last:
            cards[at] = min(free, key=lambda card: card.suit != starter_suit)
        else:
            nobs = Card.of(JACK, cards[last].suit)
            used = [card.suit for card in cards.values()]
            cards[at] = min(free, key=lambda card: (card is nobs, used.count(card.suit)))
    return tuple([cards[at] for at in range(len(named))])


def _suited(named: Sequence[Mark]) -> Cards:
    cards = tuple([Card.of(rank, suit) for rank, suit in named if suit])
    require_distinct(cards)
    return cards


def parse_marks(text: str) -> list[Mark]:
    """Read cards as `parse_ranks_and_suits` does, with `??` for a card that was not seen."""
    words = text.replace(",", " ").split()
    if all(word in _WRITTEN for word in words):  # Crib's own records are most of what is read.
        return [_WRITTEN[word] for word in words]
    marks = []
    for piece in re.split(r"(\?\??)", text):
        marks += [UNSEEN] if piece.startswith("?") else parse_ranks_and_suits(piece)
    return marks


def parse_ranks_and_suits(text: str) -> list[Mark]:
    """Return each card as it was typed, in order."""
    named: list[Mark] = []
    words = _words(text)
    for word in words:
        after_bare_rank = bool(named) and not named[-1].suit
        if word.lower() == "of":
            word = next(words, "")
            if not after_bare_rank or word.lower() not in _SUITS:
                raise _misplaced_of(word)
        if (suit := _SUITS.get(word.lower())) is None:
            named += _read_word(word)
        elif after_bare_rank:
            named[-1] = Mark(named[-1].rank, suit)
        else:
            named += _read_word(word + next(words, "") if word in _SUIT_SYMBOLS else word)
    return named


def _misplaced_of(following: str) -> InvalidCardsError:
    if following and following.lower() not in _SUITS:
        return InvalidCardsError(f"{_quote(following)} is not a suit")
    return InvalidCardsError('"of" goes between a rank and a suit, as in five of hearts')


def _words(text: str) -> Iterator[str]:
    if len(text) > MAX_TEXT:
        raise InvalidCardsError(f"cards can take {MAX_TEXT} characters, not {len(text)}")
    return (word for word in _WORD.findall(plainly(text)) if word.lower() not in _FILLERS)


def plainly(text: str) -> str:
    """Drop what cannot be seen, and spell out wide letters and pictures of cards."""
    if text.isascii():
        return text
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(_PICTURES)


def _read_word(word: str) -> list[Mark]:
    """Return the cards of a word that has no separator in it.

    Every character must belong to one.
    """
    if number := _PICTURE_NUMBER.search(word):
        ace_and, picture = rank_name(int(number[0][1])), rank_name(int(number[0]))
        raise AmbiguousCardsError(f"{number[0]} is ambiguous: write {picture}, or A {ace_and}")
    lower = word.lower()
    for form in _FORMS:
        found = list(form.finditer(lower))
        if sum([len(card[0]) for card in found]) == len(lower):
            return [Mark(_RANKS[card["rank"]], _SUITS.get(card["suit"], "")) for card in found]
    raise InvalidCardsError(f"{_quote(word)} is not a card")


def _quote(word: str) -> str:
    cut = word if len(word) <= _LONGEST_QUOTE else f"{word[:_LONGEST_QUOTE]}..."
    return f'"{printable(cut)}"'


def as_known(card: Card, deal: Deal) -> Mark:
    """Return a card of a deal without any rank or suit that had to be made up."""
    if card in deal.unseen:
        return UNSEEN
    return Mark(card.rank, "" if card in deal.supposed else card.suit)
