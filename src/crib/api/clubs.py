"""Clubs, their settings and their people. A club belongs to everyone in its folder."""

from dataclasses import dataclass
from typing import NamedTuple

from crib.api.people import Corrected, Unconfirmed, answered
from crib.api.routing import Routes
from crib.features.clubs import clubs, nights, stored
from crib.features.clubs.stored import ClubSettings, Membership
from crib.features.clubs.stored_nights import club_nights
from crib.features.corrections.correction import put_right
from crib.storage.people import everyone
from crib.table.session import Session
from crib.text.words import counted, long_date

ROUTES = Routes()


class ListedClub(NamedTuple):
    id: str
    name: str
    line: str
    tonight: str
    """How its night stands, on the day that was asked about."""


class ClubList(NamedTuple):
    clubs: list[ListedClub]


class ClubPerson(NamedTuple):
    id: str
    name: str
    guest: bool


class ListedNight(NamedTuple):
    day: str
    date: str
    """In words."""


class ClubPage(NamedTuple):
    id: str
    name: str
    settings: ClubSettings
    people: list[ClubPerson]
    others: list[ClubPerson]
    """Those whom Crib knows, and who are not on the club's list."""
    nights: list[ListedNight]
    news: str


@dataclass(frozen=True)
class NewClubSettings:
    club: str = ""
    games: int = 0
    qualifying: int = 0
    earns_game_points: bool = True
    make_up: bool = True
    plus_points: bool = True
    guests_in_season: bool = False


@ROUTES.add("GET", "/api/clubs")
def list_clubs(session: Session, day: str = "") -> ClubList:
    db, listed, day = session.db, [], nights.read_day(day).isoformat()
    for club in stored.all_clubs(db):
        members = list(stored.club_people(db, club).values()).count(Membership.MEMBER)
        line = f"{counted(members, 'member')}, {counted(len(club_nights(db, club)), 'night')}"
        tonight = nights.progress(db, nights.night_on(db, club.uid, day))
        listed.append(ListedClub(club.uid, club.name, line, tonight))
    return ClubList(listed)


@ROUTES.add("POST", "/api/clubs/start")
def start_club(session: Session, name: str) -> ClubPage:
    return _page(session, clubs.start_club(session.db, name).uid)


@ROUTES.add("GET", "/api/club")
def club_page(session: Session, club: str) -> ClubPage:
    return _page(session, club)


@ROUTES.add("POST", "/api/club/rename")
def rename_club(session: Session, club: str, name: str) -> ClubPage:
    clubs.rename_club(session.db, club, name)
    return _page(session, club, "The club has its new name.")


@ROUTES.add("POST", "/api/club/settings")
def change_settings(session: Session, request: NewClubSettings) -> ClubPage:
    settings = ClubSettings(*(getattr(request, name) for name in ClubSettings._fields))
    clubs.change_settings(session.db, request.club, settings)
    return _page(session, request.club)


@ROUTES.add("POST", "/api/club/people")
def add_members(session: Session, club: str, names: str = "") -> ClubPage:
    found = stored.club_with_id(session.db, club)
    return _page(session, club, clubs.add_people(session.db, found, names, guests=False).news)


@ROUTES.add("POST", "/api/club/membership")
def set_membership(
    session: Session, club: str, person: str = "", membership: Membership = Membership.MEMBER
) -> ClubPage:
    clubs.change_membership(session.db, club, person, membership)
    return _page(session, club)


@ROUTES.add("POST", "/api/club/delete", slow=True)
def delete_club(session: Session, club: str, agreed: bool = False) -> Unconfirmed | Corrected:
    db = session.db
    return answered(put_right(db, lambda: clubs.club_deletion(db, club), agreed=agreed))


def _page(session: Session, uid: str, news: str = "") -> ClubPage:
    db = session.db
    club = stored.club_with_id(db, uid)
    known = stored.club_people(db, club)
    listed = [person for person in known if known[person].is_listed]
    return ClubPage(
        id=club.uid,
        name=club.name,
        settings=club.settings,
        people=[ClubPerson(p.uid, p.name, known[p] is Membership.GUEST) for p in listed],
        others=[ClubPerson(p.uid, p.name, False) for p in everyone(db) if p not in listed],
        nights=[ListedNight(n.day.isoformat(), long_date(n.day)) for n in club_nights(db, club)],
        news=news,
    )
