"""Running a night: checking people in, seating them, and reseating the games still to come."""

from collections.abc import Iterator, Sequence
from datetime import date
from random import Random

from crib.core.errors import CribError
from crib.features.career.nights import night_of
from crib.features.clubs import stored_nights
from crib.features.clubs.cards import TableState, settle, table_states
from crib.features.clubs.filing import withdraw_table
from crib.features.clubs.seating import FEWEST_PEOPLE, Round, seat_night
from crib.features.clubs.stored import club_with_id
from crib.features.clubs.stored_nights import Night, NightTable, game_uid, people_here
from crib.features.corrections.correction import Correction, Question
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.stored_game import now
from crib.text.words import counted, long_date

_YEARS = range(1971, 2200)


def read_day(day: str) -> date:
    """Return a day that is in ISO 8601, or tonight's if it is blank."""
    try:
        when = date.fromisoformat(day) if day else night_of(now())
    except ValueError as error:
        raise CribError("write the day as its year, month and day, such as 2026-09-15") from error
    if when.year not in _YEARS:
        raise CribError(f"a night cannot be in the year {when.year}")
    return when


def night_on(db: Database, club: str, day: str) -> Night:
    """Return a club's night on a day that `read_day` takes. It may not be stored yet."""
    found, when = club_with_id(db, club), read_day(day)
    return stored_nights.find_night(db, found, when) or Night(found, when, found.settings.games)


def game_in_play(night: Night, states: Sequence[TableState]) -> int:
    """Return the last game that has begun: by the director's word, or by having a result."""
    last = max((state.table.number for state in states), default=0)
    return max([min(night.playing, last), *(s.table.number for s in states if s.has_entry)])


def progress(db: Database, night: Night) -> str:
    """Return a sentence on how far a night has got."""
    if not (states := table_states(db, night)):
        here = len(people_here(db, night))
        return f"{here} checked in so far." if here else "Check people in."
    tables = [state for state in states if state.table.place]
    return f"{sum(bool(state.results) for state in tables)} of {len(tables)} results are in."


def check_in(
    db: Database, night: Night, people: Sequence[Person], here: bool, playing: int | None
) -> str:
    """Check people in or out, reseat the games after the one in play, and say what that changed."""
    before = people_here(db, night)
    for person in people:
        stored_nights.set_here(db, night, person, here)
    if people_here(db, night) == before or not (states := table_states(db, night)):
        return ""
    if playing is not None:
        night = night._replace(playing=max(playing, 0))
    begun = game_in_play(night, states)
    if not _reseat(db, night, states, after=begun):
        return "There are no more games to seat."
    return f"The tables have changed from game {begun + 1} on. Printed cards need changing too."


def seat(db: Database, night: Night, *, again: bool) -> None:
    """Draw the whole night. One that is already seated is left alone, unless `again`."""
    states = table_states(db, night)
    if states and not again:
        return
    if any(state.has_entry for state in states):
        raise CribError("this night already has results, so its seats cannot be drawn again")
    _reseat(db, night._replace(games=night.club.settings.games, playing=1), states, after=0)


def say_playing(db: Database, night: Night, number: int) -> None:
    """Note which game is being played, or 0 if the first has not begun."""
    states = table_states(db, night)
    if number and number not in {state.table.number for state in states}:
        raise CribError(f"this night has no game {number}")
    if number < (latest := game_in_play(night._replace(playing=0), states)):
        raise CribError(f"game {latest} already has a result, so it has begun")
    stored_nights.save_night(db, night._replace(playing=number))


def pair(db: Database, night: Night, number: int, person: Person, other: Person) -> str:
    """Seat two people together in one game, and their opponents too. Each keeps their own line."""
    if person == other:
        raise CribError("choose two different people")
    states = table_states(db, night)
    if not (game := [state for state in states if state.table.number == number]):
        raise CribError(f"this night has no game {number}")
    old = [state for state in game if {person, other} & set(state.table.people)]
    lines = {who: state.spread_of(who) for state in old for who in state.table.people}
    left_over = tuple(who for who in lines if who not in (person, other))
    if len(old) == 1 and {person, other} == set(lines):
        return f"{person.name} and {other.name} are already at one table."
    places = [state.table.place for state in old if state.table.place]
    places.append(1 + max(state.table.place for state in game))
    extras = {state.table.uncounted for state in old}
    for state in old:
        withdraw_table(db, state.table)
    stored_nights.delete_tables(db, [state.table for state in old])
    for at, people in enumerate([(person, other), left_over]):
        uid = game_uid(night, number, people)
        if len(people) == 2:
            extra = next((who for who in people if who in extras), None)
            table = NightTable(uid, number, places[at], people, extra)
            settle(db, night, TableState(table, ()), (lines.get(people[0]), lines.get(people[1])))
        elif people and number <= night.games:
            stored_nights.save_tables(db, night, [NightTable(uid, number, 0, people)])
    stored_nights.save_night(db, night)
    if len(left_over) < 2 and number <= night.games:  # Somebody else is now owed a game.
        states = table_states(db, night)
        _reseat(db, night, states, after=max(night.games, game_in_play(night, states)))
    news = f"In game {number}, {person.name} now plays {other.name}"
    if len(left_over) == 2:
        return f"{news}, and {left_over[0].name} plays {left_over[1].name}."
    return f"{news}, and {left_over[0].name} sits out." if left_over else f"{news}."


def night_deletion(db: Database, club: str, day: str) -> Correction:
    night = night_on(db, club, day)
    played = [state.table for state in table_states(db, night) if state.results]

    def change() -> None:
        for table in played:
            withdraw_table(db, table)
        stored_nights.delete_night(db, night)

    lines = ["Its seating and its standings will go."]
    if played:
        lines.append(f"Its {counted(len(played), 'game')} will be taken out of everyone's careers.")
    when = long_date(night.day)
    question = Question(f"Delete the night of {when}?", lines, "Delete the night")
    return Correction(question, f"The night of {when} at {night.club.name} is deleted.", change)


def _reseat(db: Database, night: Night, states: Sequence[TableState], *, after: int) -> int:
    """Draw the games after one afresh for those who are here, and return how many there are."""
    tables, here = [state.table for state in states], people_here(db, night)
    played = [each for number in range(1, after + 1) for each in _as_rounds(night, number, tables)]
    rounds: list[Round[Person]] = []
    # People may go home until too few are left to play, but too few cannot begin.
    if not tables or len(here) >= (2 if played else FEWEST_PEOPLE):
        make_up = night.club.settings.make_up
        rounds = seat_night(here, night.games, Random(), played=played, make_up=make_up)
    rounds = rounds[len(played) :]
    stored_nights.delete_tables(db, [table for table in tables if table.number > after])
    for number, seated in enumerate(rounds, after + 1):
        stored_nights.save_tables(db, night, _as_tables(night, number, seated))
    stored_nights.save_night(db, night)
    return len(rounds)


def _as_rounds(night: Night, number: int, tables: Sequence[NightTable]) -> Iterator[Round[Person]]:
    """Yield a stored game as a round. Each who sat out follows in one that counts as no game."""
    own = [table for table in tables if table.number == number]
    pairs = tuple((table.people[0], table.people[1]) for table in own if table.place)
    extra = next((table.uncounted for table in own if table.uncounted), None)
    yield Round(pairs, make_up=number > night.games, extra=extra)
    for table in own:
        if not table.place:
            yield Round((), sitting_out=table.people[0], make_up=True)


def _as_tables(night: Night, number: int, seated: Round[Person]) -> Iterator[NightTable]:
    for place, people in enumerate(seated.pairs, 1):
        extra = seated.extra if seated.extra in people else None
        yield NightTable(game_uid(night, number, people), number, place, people, extra)
    if seated.sitting_out:
        yield NightTable(
            game_uid(night, number, [seated.sitting_out]), number, 0, (seated.sitting_out,)
        )
