"""A night as its page shows it: who is here, each game's tables, and each person's card."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from crib.features.career.nights import Tally
from crib.features.clubs.cards import TableState, game_points_for, table_states
from crib.features.clubs.filing import CLUB_RULES
from crib.features.clubs.nights import game_in_play
from crib.features.clubs.stored import Membership, club_people
from crib.features.clubs.stored_nights import Night, people_here
from crib.storage.database import Database
from crib.storage.people import Person
from crib.text.words import long_date


class NightPerson(NamedTuple):
    id: str
    name: str
    guest: bool
    here: bool


class NightSeat(NamedTuple):
    id: str
    name: str
    counts: bool
    says: str
    """What their card has, in words, if its line is entered."""


class ShownTable(NamedTuple):
    game: str
    place: int
    seats: list[NightSeat]
    winner: str
    """Their id, if it has a result."""
    spread: int | None
    losing_score: int | None
    disputed: bool
    words: str


class NightGame(NamedTuple):
    number: int
    title: str
    tables: list[ShownTable]
    out: list[str]
    """The names of those who sit it out."""
    repeats: list[str]
    """A sentence for each two who meet again before they have met everyone."""


class CardLine(NamedTuple):
    game: str
    number: int
    make_up: bool
    place: int
    """0 if they sit out."""
    opponent: str
    counts: bool
    points: str
    spread: str
    """With its sign. It is blank, as the points are, until this card's line is entered."""
    disputed: bool
    words: str


class NightCard(NamedTuple):
    id: str
    name: str
    lines: list[CardLine]
    total: str
    """Of the lines that are entered on this card, to check against the paper."""
    missing: int
    """How many of its lines are not entered."""


class NightPage(NamedTuple):
    club: str
    name: str
    day: str
    date: str
    """In words."""
    playing: int
    """The game that is being played, or 0 before the first. Only later ones can be reseated."""
    latest_result: int
    """The last game that has a result, or 0."""
    people: list[NightPerson]
    games: list[NightGame]
    cards: list[NightCard]
    news: str


def night_page(db: Database, night: Night, news: str = "") -> NightPage:
    states = table_states(db, night)
    by_number = {
        number: list(tables) for number, tables in groupby(states, lambda state: state.table.number)
    }
    repeats = _repeats(night, by_number)
    games = [_game(night, number, by_number[number], repeats[number]) for number in by_number]
    by_person: dict[Person, list[TableState]] = defaultdict(list)
    for state in states:
        for person in state.table.people:
            by_person[person].append(state)
    in_order = sorted(by_person, key=lambda person: person.name.casefold())
    return NightPage(
        club=night.club.uid,
        name=night.club.name,
        day=night.day.isoformat(),
        date=f"{night.day:%A} {long_date(night.day)}",
        playing=game_in_play(night, states),
        latest_result=game_in_play(night._replace(playing=0), states),
        people=_people(db, night, in_order),
        games=games,
        cards=[_card(night, person, by_person[person]) for person in in_order],
        news=news,
    )


def _people(db: Database, night: Night, seated: list[Person]) -> list[NightPerson]:
    known, here = club_people(db, night.club), people_here(db, night)
    listed = {person for person in known if known[person].is_listed}
    return [
        NightPerson(each.uid, each.name, known.get(each) is not Membership.MEMBER, each in here)
        for each in sorted({*listed, *here, *seated}, key=lambda person: person.name.casefold())
    ]


def _repeats(night: Night, games: dict[int, list[TableState]]) -> dict[int, list[str]]:
    """Return each game's sentences on those who meet again with somebody new still to meet."""
    met: dict[Person, set[Person]] = defaultdict(set)
    sentences: dict[int, list[str]] = defaultdict(list)
    company: set[Person] = set()
    for number, states in games.items():
        if number <= night.games:  # Most of the company sits out a make-up game.
            company = {person for state in states for person in state.table.people}
        for one, other in (state.table.people for state in states if state.table.place):
            if other in met[one] and any(company - met[who] - {who} for who in (one, other)):
                sentences[number].append(f"{one.name} and {other.name} meet again.")
            met[one].add(other)
            met[other].add(one)
    return sentences


def _game(night: Night, number: int, states: list[TableState], repeats: list[str]) -> NightGame:
    title = f"Game {number}"
    if number > night.games:
        title = (
            "Make-up game" if number == night.games + 1 else f"Make-up game {number - night.games}"
        )
    out = sorted(state.table.people[0].name for state in states if not state.table.place)
    tables = [_table(state) for state in states if state.table.place]
    return NightGame(number, title, tables, out, repeats)


def _table(state: TableState) -> ShownTable:
    table = state.table
    seats = [
        NightSeat(person.uid, person.name, person != table.uncounted, _in_words(spread))
        for person, spread in zip(table.people, table.spreads, strict=True)
    ]
    win = next((result for result in state.results if result.won), None)
    spread = win.spread if win and win.spread else None
    words = "The two cards disagree." if state.is_disputed else ""
    if win:
        words = f"{win.person.name} won{f' by {spread}' if spread else ''}"
        words += ", which is a skunk." if win.game_points > game_points_for(1) else "."
    return ShownTable(
        game=table.game,
        place=table.place,
        seats=seats,
        winner=win.person.uid if win else "",
        spread=spread,
        losing_score=CLUB_RULES.target - spread if spread else None,
        disputed=state.is_disputed,
        words=words,
    )


def _card(night: Night, person: Person, states: list[TableState]) -> NightCard:
    lines, total = [], Tally()
    for state in states:
        table, own = state.table, _own_line(state, person)
        counts = person != table.uncounted
        if own and counts:
            total = total.plus(own)
        opponent = next((each for each in table.people if each != person), None)
        line = CardLine(
            game=table.game,
            number=table.number,
            make_up=table.number > night.games,
            place=table.place,
            opponent=opponent.name if opponent else "",
            counts=counts,
            points=str(own.game_points) if own else "",
            spread=f"{own.spread:+}" if own and own.spread else "",
            disputed=state.is_disputed,
            words=_line_words(state, person, opponent) if opponent else "",
        )
        lines.append(line)
    missing = sum(bool(line.place) and line.counts and not line.points for line in lines)
    return NightCard(person.uid, person.name, lines, str(total), missing)


def _own_line(state: TableState, person: Person) -> Tally | None:
    """Return what a person's card has for a game. An imported one may have no spread."""
    if spread := state.spread_of(person):
        return Tally(1, game_points_for(spread), int(spread > 0), spread)
    for result in state.results:
        if result.person == person and not result.spread:
            return Tally(1, result.game_points, int(result.won), 0)
    return None


def _line_words(state: TableState, person: Person, opponent: Person) -> str:
    own, theirs = state.spread_of(person), state.spread_of(opponent)
    if theirs is None:
        return "Saved." if own else ""
    if own and not state.is_disputed:
        return "Both cards agree."
    return f"{opponent.name}'s card has {_in_words(theirs)}."


def _in_words(spread: int | None) -> str:
    if spread is None:
        return ""
    return f"a {'win' if spread > 0 else 'loss'} by {abs(spread)}"
