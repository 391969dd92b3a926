"""Two cards that disagree, in words."""

from collections.abc import Iterator
from datetime import date

from crib.features.clubs.meetings import Meeting, SheetLine
from crib.features.clubs.outcomes import Win
from crib.storage.people import Person
from crib.text.words import long_date


def about_a_result(day: date, meeting: Meeting) -> str:
    """Return a sentence on a game whose winner or spread is given in two ways."""
    one, other = (person.name for person in meeting.people)
    game = f"game {meeting.number}" if meeting.is_numbered else "the game"
    what = "the spread of" if len({win.winner for win in meeting.wins}) == 1 else "who won"
    start = f"On {long_date(day)}, the cards disagree on {what} {game} between {one} and {other}."
    return " ".join([start, *_versions(meeting)])


def about_an_opponent(day: date, person: Person, one: Meeting, other: Meeting) -> str:
    """Return a sentence on somebody who has two opponents in one numbered game."""
    start = f"On {long_date(day)}, the cards disagree on whom {person.name} played"
    return " ".join([f"{start} in game {one.number}.", *_versions(one), *_versions(other)])


def _versions(meeting: Meeting) -> Iterator[str]:
    if meeting.game:
        yield f"Crib has already that {_told(meeting, meeting.game.win)}."
    else:
        retold = {line.holder for line in meeting.lines}
        for person, win in meeting.cards.items():
            if person not in retold:
                yield f"{person.name}’s card, which is here, says that {_told(meeting, win)}."
    for line in meeting.lines:
        yield f"{_source(line)} says that {_told(meeting, line.win)}."


def _source(line: SheetLine) -> str:
    number = line.ready.line
    return f"{line.holder.name}’s card, on line {number}," if line.holder else f"Line {number}"


def _told(meeting: Meeting, win: Win) -> str:
    loser = next(person for person in meeting.people if person != win.winner)
    return f"{win.winner.name} beat {loser.name}" + (f" by {win.margin}" if win.margin else "")
