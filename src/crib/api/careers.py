"""Me, People and each rivalry, as the page opens on them."""

from dataclasses import replace
from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.report_routes import ShownReport, shown
from crib.api.routing import Routes
from crib.features import Query
from crib.features.career import me_report
from crib.features.career.rivalry import Rivalry, load_rivalry
from crib.features.career.rivalry_picture import RivalryPicture, rivalry_picture
from crib.features.career.rivalry_report import rivalry_report
from crib.features.career.rivalry_words import VENUE_LABELS, venue_named
from crib.features.career.rivals import Rival, find_rival, load_rivals
from crib.features.career.rivals_report import record_words
from crib.players.roster import OPPONENTS
from crib.storage.people import Person, plays_here
from crib.table.session import Session
from crib.text.report import Links
from crib.text.words import capital

ROUTES = Routes()


class MySummary(NamedTuple):
    name: str | None
    """None if Crib does not know who is asking."""
    report: ShownReport | None
    """None until they have finished a game."""


class ListedRival(NamedTuple):
    id: str
    """A person's id, or a computer's name."""
    name: str
    kind: str
    """Either "person" or "computer"."""
    wins: int
    losses: int
    record: str
    """The same in words."""


class Rivals(NamedTuple):
    rivals: list[ListedRival]
    """The last to be played is first."""


class VenueChoice(NamedTuple):
    value: str
    """Empty for all of them."""
    label: str
    games: str


class RivalryPage(NamedTuple):
    rival: ListedRival
    report: ShownReport
    can_sit: bool
    """Whether they can be dealt in at this screen: a known computer, or one who plays here."""
    venue: str
    """The one that the report and the picture are narrowed to, if any."""
    venues: list[VenueChoice]
    """Empty if there is nothing to choose between."""
    picture: RivalryPicture | None


@ROUTES.add("GET", "/api/me", slow=True)
def me(session: Session) -> MySummary:
    found = me_report.report(session, Query())
    # The page has rows of its own that lead to the other reports.
    blocks = [block for block in found.blocks if not isinstance(block, Links)]
    report = shown(replace(found, blocks=blocks)) if found.data["games"] else None
    return MySummary(label_of(session), report)


@ROUTES.add("GET", "/api/rivals", slow=True)
def rivals(session: Session) -> Rivals:
    return Rivals([_listed(rival) for rival in load_rivals(session.db, session.person)])


@ROUTES.add("GET", "/api/rivalry", slow=True)
def rivalry(session: Session, against: str = "", venue: str = "") -> RivalryPage:
    rival = find_rival(session.db, session.person, against)
    if rival.computer:
        can_sit = rival.id in OPPONENTS
    else:
        can_sit = plays_here(session.db, Person(rival.label, rival.id))
    found = load_rivalry(session.db, session.person, rival, venue_named(venue))
    return RivalryPage(
        rival=_listed(rival),
        report=shown(rivalry_report(found)),
        can_sit=can_sit,
        venue=found.venue.value if found.venue else "",
        venues=_venue_choices(found),
        picture=rivalry_picture(found),
    )


def _venue_choices(found: Rivalry) -> list[VenueChoice]:
    choices = [
        VenueChoice(venue.value, VENUE_LABELS[venue], f"{games:,}")
        for venue, games in found.venues.items()
        if games or venue is found.venue
    ]
    if len(choices) < 2 and not found.venue:
        return []
    return [VenueChoice("", "All games", f"{sum(found.venues.values()):,}"), *choices]


def _listed(rival: Rival) -> ListedRival:
    name, kind = capital(rival.label), "computer" if rival.computer else "person"
    return ListedRival(rival.id, name, kind, rival.wins, rival.losses, record_words(rival))
