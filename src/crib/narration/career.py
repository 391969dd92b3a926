"""A career and the hall of shame as lines of plain text."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import datetime

from crib.career.career import DEGREES, Career, Means, Record, Shame
from crib.core.cards import Card
from crib.narration.errors import error_lines
from crib.notation.text import printable, to_ascii
from crib.storage.results import BestHand, Result

WIDTH = 77

_SUIT_SIGNS = str.maketrans("CDHS", "♣♦♥♠")
_CLOSE_MARGIN = 10


def career_lines(career: Career, *, unicode: bool = False) -> list[str]:
    """The career in sentences, which a screen reader can follow where a table would lose it."""
    whose = "" if career.player is None else f" for {career.player}"
    opponents = [career.opponent] if career.opponent else list(career.opponents)
    if len(opponents) == 1:
        whose += f" against {opponents[0]}"
    if career.table:
        whose += f" at the {career.table} table"
    if not career.opponents:
        return _fitted([f"No finished games yet{whose}. The board is ready when you are."], unicode)
    lines = [f"Career{whose}", *_record_lines(career, unicode)]
    if len(opponents) > 1:
        lines += [_opponent_line(name, record) for name, record in career.opponents.items()]
    lines += error_lines(career.errors, career.games)
    return _fitted(lines, unicode)


def shame_lines(entries: Sequence[Shame], *, unicode: bool = False) -> list[str]:
    if not entries:
        return ["The hall of shame is empty: nobody has been skunked yet."]
    lines = [f"{place:2}. {shame_words(entry)}" for place, entry in enumerate(entries, 1)]
    return _fitted(["Hall of shame", *lines], unicode)


def shame_words(entry: Shame) -> str:
    degree = "" if entry.skunk == 1 else f"{DEGREES[entry.skunk - 1]} "
    return (
        f"{entry.loser}, {degree}skunked by {entry.winner},"
        f" {entry.winning_score} to {entry.losing_score}, on {_date(entry.when)}"
    )


def record_facts(record: Record, *, unicode: bool) -> Iterator[tuple[str, str]]:
    """Each is a label and its words."""
    yield "Games", _tally(record)
    replayed = f", {record.replayed} replayed" * bool(record.replayed)
    yield "Other", f"{record.abandoned} abandoned, {record.assisted} assisted{replayed}"
    if record.games:
        yield "Skunks given", _skunks(record.skunks_given)
        yield "Skunks taken", _skunks(record.skunks_taken)
        yield (
            "Streak",
            f"{_streak(record.streak)} (longest: {_streak(record.longest_winning_streak, 'win')},"
            f" {_streak(record.longest_losing_streak, 'loss')})",
        )
        yield "Mean margin", f"{record.mean_margin:+z.1f} points a game"
    if means := _means(record.dealer, "crib"):
        yield "As dealer", means
    if means := _means(record.pone, "their crib"):
        yield "As pone", means
    if (counting := record.counting).claims:
        yield (
            "Counting",
            f"{counting.right} of {counting.claims} claims right;"
            f" points missed {counting.missed}, over-claimed {counting.excess}",
        )
    if record.best_hand:
        yield "Best hand", _best_hand(record.best_hand, unicode)


def _record_lines(record: Record, unicode: bool) -> Iterator[str]:
    yield from (_labelled(*fact) for fact in record_facts(record, unicode=unicode))
    if record.recent:
        yield from (_chart if unicode else _letters)(record.recent)


def _labelled(label: str, text: str) -> str:
    return f"  {label + ':':14}{text}"


def _tally(record: Record) -> str:
    if not record.games:
        return "none finished"
    return f"{record.games} played, {record.wins} won, {record.losses} lost ({_percent(record)})"


def _percent(record: Record) -> str:
    """Only a perfect record rounds to 100%, and only a winless one to 0%."""
    percent = round(100 * record.wins / record.games)
    return f"{min(max(percent, 1), 99) if record.wins and record.losses else percent}% won"


def _opponent_line(name: str, record: Record) -> str:
    margin = f", margin {record.mean_margin:+z.1f}" if record.games else ""
    return f"  Against {name}: {_tally(record)}{margin}"


def _skunks(counts: Sequence[int]) -> str:
    parts = [f"{count} {degree}" for count, degree in zip(counts, DEGREES, strict=True) if count]
    return ", ".join(parts) or "none"


def _streak(length: int, kind: str = "") -> str:
    kind = kind or ("win" if length > 0 else "loss")
    return f"{abs(length)} {kind if abs(length) == 1 else {'win': 'wins', 'loss': 'losses'}[kind]}"


def _means(means: Means, crib: str) -> str:
    parts = (("hand", means.hand), (crib, means.crib), ("pegging", means.pegging))
    known = ", ".join(f"{name} {mean:.1f}" for name, mean in parts if mean is not None)
    return known and f"mean {known}"


def _best_hand(hand: BestHand, unicode: bool) -> str:
    def face(card: Card) -> str:
        return str(card).translate(_SUIT_SIGNS) if unicode else str(card)

    where = " in the crib" if hand.crib else ""
    cards = " ".join(map(face, hand.cards))
    return f"{hand.points}{where}, {cards} with {face(hand.starter)}, {_date(hand.when)}"


def _letters(recent: Sequence[Result]) -> list[str]:
    wins = sum(result.won for result in recent)
    return [
        _labelled("Recent form", f"won {wins} of the last {len(recent)}, newest last"),
        f"{'':16}{' '.join('W' if result.won else 'L' for result in recent)}",
    ]


def _chart(recent: Sequence[Result]) -> list[str]:
    """Wins stand on the middle and losses hang from it: close, clear or a skunk, by height."""
    summary, _ = _letters(recent)
    halves = [4 if r.skunk else 2 if abs(r.margin) > _CLOSE_MARGIN else 1 for r in recent]

    def row(label: str, won: bool, below: int) -> str:
        marks = " ▄█" if won else " ▀█"
        cells = [
            marks[min(max(height - below, 0), 2) if result.won == won else 0]
            for result, height in zip(recent, halves, strict=True)
        ]
        return f"{label:>14}  {' '.join(cells)}".rstrip()

    rows = [row("skunk", True, 2), row("won", True, 0), row("lost", False, 0)]
    rows.append(row("skunked", False, 2))
    return [summary, *(line for line in rows if line[16:])]


def _date(moment: datetime) -> str:
    local = moment.astimezone()
    return f"{local.day} {local:%b %Y}"


def _fitted(lines: Sequence[str], unicode: bool) -> list[str]:
    fitted = []
    for line in map(printable if unicode else to_ascii, lines):
        fitted += textwrap.wrap(line, WIDTH, subsequent_indent="    ", break_on_hyphens=False)
    return fitted
