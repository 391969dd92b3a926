"""The parts that Me and a rivalry share: a record at a glance."""

from collections.abc import Iterator, Sequence

from crib.features.career.career import TrackRecord
from crib.features.career.report import result_words
from crib.text.report import Block, Heading, Highlight, RecentForm, WinOrLoss

FORM_GAMES = 10


def recent_form(record: TrackRecord) -> Iterator[Block]:
    return form_of([WinOrLoss(game.won, result_words(game)) for game in record.recent])


def form_of(games: Sequence[WinOrLoss]) -> Iterator[Block]:
    """Yield the last few of some games, which are given oldest first."""
    if recent := games[-FORM_GAMES:]:
        wins = sum(game.won for game in recent)
        caption = f"You won {wins} of the last {len(recent)}."
        if len(recent) == 1:
            caption = f"You {'won' if wins else 'lost'} the last game."
        yield Heading("Recent form")
        yield RecentForm(caption, recent)


def skunks(record: TrackRecord) -> Highlight:
    given, taken = sum(record.skunks_given), sum(record.skunks_taken)
    label = "Skunk given" if given == 1 else "Skunks given"
    return Highlight(f"{given:,}", label, f"and {taken:,} taken" if taken else "and none taken")
