"""A club called Pegs on a device: giving it results, and reading what it has."""

from collections import Counter
from datetime import date

from crib.features.clubs.cards import table_states
from crib.features.clubs.importing import plan_for_club
from crib.features.clubs.stored import all_clubs, club_called, club_people
from crib.features.clubs.stored_nights import club_nights, find_night
from crib.features.records.importing import AS_WRITTEN
from crib.features.records.records import Records
from crib.table.work import finish

CARD = "Player,Opponent,Game points,Spread\n"
DAY = date(2026, 10, 6)


def enter(device, *lines, day=DAY, club="Pegs"):
    """Import lines of cards, each as "Player,Game,Opponent,Spread"."""
    text = "\n".join([f"Date: {day}", "Player,Game,Opponent,Spread", *lines])
    read = finish(Records(device.session()).read_bytes(text.encode(), "cards", AS_WRITTEN))
    return finish(finish(plan_for_club(device.db, read, club)).save())


def night_of(device):
    return find_night(device.db, club_called(device.db, "Pegs"), DAY)


def results(device):
    """Return each counted game as its winner, its loser and the spread."""
    found = []
    for club in all_clubs(device.db):
        for night in club_nights(device.db, club):
            for state in table_states(device.db, night):
                if state.results:
                    loser, winner = sorted(state.results, key=lambda result: result.won)
                    found.append((winner.person.name, loser.person.name, winner.spread))
    return sorted(found)


def club_facts(device):
    """Return all that a director could see of the clubs, without ids."""
    db = device.db
    return {
        club.name: {
            "settings": club.settings,
            "people": {person.name: kind for person, kind in club_people(db, club).items()},
            "nights": {
                night.day: Counter(map(_table_facts, table_states(db, night)))
                for night in club_nights(db, club)
            },
        }
        for club in all_clubs(db)
    }


def _table_facts(state):
    names = [person.name for person in state.table.people]
    return bool(state.results), frozenset(zip(names, state.table.spreads, strict=False))
