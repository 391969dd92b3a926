"""Small turns of phrase."""

from collections.abc import Sequence
from datetime import date

from crib.core.cards import Card
from crib.notation.cards import show_cards


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def short_date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def in_order(cards: Sequence[Card]) -> str:
    return show_cards(sorted(cards))


def capital(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, this leaves McDonald as he is."""
    return text[:1].upper() + text[1:]


def listed(names: Sequence[str], joint: str = "and") -> str:
    """Put names in a row: "Ann, Bob and Cy"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {joint} {names[-1]}"
