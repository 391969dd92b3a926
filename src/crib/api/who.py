"""Saying who is asking, listing everyone, and adding a player."""

from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.routing import Routes
from crib.features.corrections.people import GameCount, everyone
from crib.notation.text import clean_name
from crib.storage import people
from crib.storage.database import Database
from crib.storage.games import latest_game, latest_game_of_each
from crib.storage.people import Person
from crib.storage.stored_game import StoredGame
from crib.table.session import Session, sign_in
from crib.table.work import Work, gathered, paced
from crib.text.words import capital, counted, long_date

ROUTES = Routes()


class NamedPerson(NamedTuple):
    id: str
    label: str


class Who(NamedTuple):
    person: NamedPerson | None
    anyone: bool
    """Whether anyone plays here."""


class ListedPerson(NamedTuple):
    id: str
    label: str
    name: str
    """Their label, less any number that tells them from a namesake."""
    about: str
    """Words on their games, by which to tell who they are."""
    merged: list[NamedPerson]
    """Those who were merged into them, and can be separated again."""


class People(NamedTuple):
    player: str | None
    """The label of whoever is asking."""
    players: list[ListedPerson]
    visitors: list[ListedPerson]
    """They are in games, but have not played here."""


class AddedPlayer(NamedTuple):
    person: str | None
    """Their id, or None if nobody was added."""
    namesakes: list[ListedPerson]
    """Those who have the name already. Ask whether it is one of them."""


@ROUTES.add("GET", "/api/who")
def who(session: Session) -> Who:
    if label := label_of(session):
        return Who(NamedPerson(session.person.uid, label), anyone=True)
    return Who(None, anyone=bool(people.players(session.db)))


@ROUTES.add("GET", "/api/players")
def list_people(session: Session) -> Work[People]:
    return paced(_people(session))


def _people(session: Session) -> Work[People]:
    db = session.db
    found, names = everyone(db), people.names_by_id(db)
    latest = dict((yield from gathered(latest_game_of_each(db))))

    def listed(kind: str) -> Work[list[ListedPerson]]:
        return gathered(
            _listed(db, each, names[each.id], latest.get(Person(each.name, each.id)))
            for each in found[kind]
        )

    return People(
        label_of(session), (yield from listed("players")), (yield from listed("visitors"))
    )


def _check_name(_: Session, name: str, another: bool) -> None:
    clean_name(name)


@ROUTES.add("POST", "/api/players/add", exact=True, admits=_check_name)
def add_player(session: Session, name: str, another: bool = False) -> AddedPlayer:
    """Add a player. If the name is in use, it does so only when told that this is `another`."""
    db, name = session.db, capital(clean_name(name))
    with db.transaction():
        taken = {person.uid for person in people.namesakes(db, name)}
        if taken and not another:
            return AddedPlayer(None, _listed_among(db, taken))
        return AddedPlayer(sign_in(session.home, people.new_person(name)).person.uid, [])


def _listed_among(db: Database, ids: set[str]) -> list[ListedPerson]:
    found, names = everyone(db), people.names_by_id(db)
    return [
        _listed(db, each, names[each.id], latest_game(db, Person(each.name, each.id)))
        for each in (*found["players"], *found["visitors"])
        if each.id in ids
    ]


def _listed(db: Database, count: GameCount, name: str, last: StoredGame | None) -> ListedPerson:
    person = Person(count.name, count.id)
    about = "No games yet."
    if count.games and last:
        day = long_date(last.started.astimezone().date())
        about = f"{counted(count.games, 'game')}. The last was against {last.opponent}, on {day}."
    others = people.merged_into(db, person) if count.merged else []
    merged = [NamedPerson(each.uid, each.name) for each in others]
    return ListedPerson(person.uid, person.name, name, about, merged)
