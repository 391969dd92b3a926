"""Keeping score for a game with real cards. A kept game belongs to everyone in its folder."""

from dataclasses import dataclass, field
from typing import NamedTuple

from crib.api.routing import Notice, Routes
from crib.core.errors import CribError
from crib.core.rules import rules_for
from crib.core.scoring import points_of, score_hand
from crib.features.corrections.people import everyone
from crib.features.new_game.listing import RivalFace, UnfinishedRow
from crib.features.scorekeeper import keeping, stored
from crib.features.scorekeeper.board import KeptBoard, board_of, side_names
from crib.features.scorekeeper.tally import Tap
from crib.notation.cards import parse_cards
from crib.storage.people import NOBODY, WhoAreYouError, person_with_id
from crib.table.frames import Combination
from crib.table.scores import combinations
from crib.table.session import Session
from crib.text.counting import count_aloud

ROUTES = Routes()
_HAND_AND_STARTER = 5


class KeptTable(NamedTuple):
    name: str
    label: str
    seats: int


class KeptPerson(NamedTuple):
    id: str
    label: str


class KeptChoices(NamedTuple):
    tables: list[KeptTable]
    table: str
    """Last time's."""
    people: list[KeptPerson]
    """Everyone here, with last time's company first."""
    company: list[str]
    """Last time's by seat, or else whoever is asking. Each is an id, or empty if they have none."""


class KeptRow(NamedTuple):
    id: str
    row: UnfinishedRow


class CountedHand(NamedTuple):
    points: int
    combinations: tuple[Combination, ...]
    aloud: str


@dataclass(frozen=True)
class SettingOut:
    table: str = "standard"
    people: list[str] = field(default_factory=list)
    """By seat: an id, or a name."""
    dealer: int | None = None


@dataclass(frozen=True)
class Taps:
    id: str
    taps: list[Tap] = field(default_factory=list)


def kept_rows(session: Session) -> list[KeptRow]:
    """Return a row for Play on each game whose score is being kept."""
    rows = []
    for kept in stored.unfinished_kept_games(session.db):
        people, tally = stored.people_now(session.db, kept), kept.tally()
        rival = next(person for person in people if not person.is_same(session.person))
        row = UnfinishedRow(
            game=0,
            between_games=False,
            rival=RivalFace(rival.name, "person"),
            title=" against ".join(side_names(kept.rules, people)),
            occasion="With real cards",
            turn=f"{people[tally.dealer].name}'s crib",
            yours=False,
            scores=list(tally.scores),
            target=kept.rules.target,
        )
        rows.append(KeptRow(kept.uid, row))
    return rows


@ROUTES.add("GET", "/api/scorekeeper")
def choices(session: Session, against: str = "") -> KeptChoices:
    """Offer last time's game again, or a game for two `against` the person with that id."""
    db, last = session.db, stored.latest_kept_game(session.db)
    labels = {each.id: each.name for kind in everyone(db).values() for each in kind}
    sitting = stored.people_now(db, last) if last else (session.person,)
    table = last.table if last else "standard"
    rival = person_with_id(db, against)
    if rival and not rival.is_same(session.person):
        sitting = session.person, rival
        if rules_for(table).seats != len(sitting):
            table = "standard"
    company = [person.uid if person.uid in labels else "" for person in sitting]
    in_order = dict.fromkeys(filter(None, [*company, *labels]))
    tables = keeping.KEPT_TABLES
    return KeptChoices(
        tables=[KeptTable(name, label, rules_for(name).seats) for name, label in tables.items()],
        table=table,
        people=[KeptPerson(uid, labels[uid]) for uid in in_order],
        company=company,
    )


@ROUTES.add("POST", "/api/scorekeeper/start")
def start(session: Session, request: SettingOut) -> KeptBoard:
    if session.person == NOBODY:
        raise WhoAreYouError
    kept = keeping.set_out(session.db, request.table, request.people, request.dealer)
    return board_of(session.db, kept)


@ROUTES.add("POST", "/api/scorekeeper/taps")
def take_taps(session: Session, request: Taps) -> KeptBoard:
    """Save any taps, and give the board as it then stands."""
    kept = keeping.take_taps(session.db, request.id, request.taps)
    return board_of(session.db, kept)


@ROUTES.add("POST", "/api/scorekeeper/again")
def play_again(session: Session, id: str) -> KeptBoard:
    return board_of(session.db, keeping.play_again(session.db, id))


@ROUTES.add("POST", "/api/scorekeeper/give-up")
def give_up(session: Session, id: str) -> Notice:
    keeping.give_up(session.db, id)
    return Notice("The game is given up. It is in nobody's career.")


@ROUTES.add("POST", "/api/scorekeeper/count")
def count(_: Session, text: str, crib: bool = False) -> CountedHand:
    """Count four cards, with the starter after them."""
    cards = parse_cards(text)
    if len(cards) != _HAND_AND_STARTER:
        raise CribError("give the four cards, and then the starter")
    items = score_hand(cards[:-1], cards[-1], crib=crib)
    return CountedHand(points_of(items), combinations(items), count_aloud(items))
