"""Running a club's night. Each change is one transaction, and is answered with the whole night."""

from collections.abc import Callable

from crib.api.people import Corrected, Unconfirmed, answered
from crib.api.routing import Routes
from crib.features.clubs import cards, nights
from crib.features.clubs.clubs import add_people, known_person
from crib.features.clubs.night_page import NightPage, night_page
from crib.features.clubs.stored_nights import Night, find_or_make_night
from crib.features.corrections.correction import put_right
from crib.table.session import Session

ROUTES = Routes()


@ROUTES.add("GET", "/api/night")
def show_night(session: Session, club: str, day: str = "") -> NightPage:
    return night_page(session.db, nights.night_on(session.db, club, day))


@ROUTES.add("POST", "/api/night/here")
def check_in(
    session: Session,
    club: str,
    day: str = "",
    person: str = "",
    here: bool = True,
    playing: int | None = None,
) -> NightPage:
    """Check somebody in or out. Once the night is seated, say which game is being played."""
    db, who = session.db, [known_person(session.db, person)]
    return _change(session, club, day, lambda n: nights.check_in(db, n, who, here, playing))


@ROUTES.add("POST", "/api/night/newcomers")
def add_newcomers(
    session: Session,
    club: str,
    day: str = "",
    names: str = "",
    guests: bool = True,
    playing: int | None = None,
) -> NightPage:
    """Add people to the club's list, and check them in."""

    def add(night: Night) -> str:
        people, news = add_people(session.db, night.club, names, guests=guests)
        return f"{news} {nights.check_in(session.db, night, people, True, playing)}".strip()

    return _change(session, club, day, add)


@ROUTES.add("POST", "/api/night/seat")
def seat(session: Session, club: str, day: str = "", again: bool = False) -> NightPage:
    return _change(session, club, day, lambda night: nights.seat(session.db, night, again=again))


@ROUTES.add("POST", "/api/night/playing")
def say_playing(session: Session, club: str, day: str = "", number: int = 0) -> NightPage:
    return _change(session, club, day, lambda night: nights.say_playing(session.db, night, number))


@ROUTES.add("POST", "/api/night/pair")
def pair(
    session: Session, club: str, day: str = "", number: int = 0, person: str = "", other: str = ""
) -> NightPage:
    """Say that two people really played each other in one game."""
    db = session.db
    both = known_person(db, person), known_person(db, other)
    return _change(session, club, day, lambda night: nights.pair(db, night, number, *both))


@ROUTES.add("POST", "/api/night/line")
def enter_line(
    session: Session,
    club: str,
    day: str = "",
    table: str = "",
    person: str = "",
    points: str = "",
    spread: str = "",
) -> NightPage:
    db, who = session.db, known_person(session.db, person)
    return _change(
        session, club, day, lambda night: cards.enter_line(db, night, table, who, points, spread)
    )


@ROUTES.add("POST", "/api/night/result")
def enter_result(
    session: Session,
    club: str,
    day: str = "",
    table: str = "",
    winner: str = "",
    figure: str = "",
    is_score: bool = False,
) -> NightPage:
    def enter(night: Night) -> None:
        who = known_person(session.db, winner)
        cards.enter_result(session.db, night, table, who, figure, is_score=is_score)

    return _change(session, club, day, enter)


@ROUTES.add("POST", "/api/night/choose")
def choose_card(
    session: Session, club: str, day: str = "", table: str = "", person: str = ""
) -> NightPage:
    db, who = session.db, known_person(session.db, person)
    return _change(session, club, day, lambda night: cards.choose_card(db, night, table, who))


@ROUTES.add("POST", "/api/night/clear")
def clear_result(session: Session, club: str, day: str = "", table: str = "") -> NightPage:
    return _change(session, club, day, lambda night: cards.clear_result(session.db, night, table))


@ROUTES.add("POST", "/api/night/delete", slow=True)
def delete_night(
    session: Session, club: str, day: str = "", agreed: bool = False
) -> Unconfirmed | Corrected:
    db = session.db
    return answered(put_right(db, lambda: nights.night_deletion(db, club, day), agreed=agreed))


def _change(
    session: Session, club: str, day: str, change: Callable[[Night], str | None]
) -> NightPage:
    """Make a change, which may return a sentence for the director."""
    db = session.db
    with db.transaction():
        night = nights.night_on(db, club, day)
        news = change(find_or_make_night(db, night.club, night.day))
    return night_page(db, nights.night_on(db, club, night.day.isoformat()), news or "")
