"""What a guest is told of the other people at their table, with each view of it."""

from typing import NamedTuple

from crib.features.friends import leaving, letting_back, talk
from crib.features.friends.guests import HallSession
from crib.features.friends.hall import Hall
from crib.features.friends.rematch import can_play_again, following_table, match_goes_on
from crib.storage.guest_seats import SeatState
from crib.storage.stored_game import Status
from crib.table import absence
from crib.table.by_link import TableByLink
from crib.text.words import listed


class OtherPlayer(NamedTuple):
    seat: int
    name: str
    holding: SeatState
    here: bool
    """False once they have kept the table waiting for a while, whatever they have open."""
    awaited: bool
    has_left: bool
    """Whether this guest may give their seat to the computer."""
    absence: list[str]
    """If they are away, sentences on what can be done, and on what it would cost."""
    can_let_back: bool
    """Whether this guest may let them back into their seat."""
    remark: str
    """Their latest, unless it is muted."""
    remarks: int


class ByLink(NamedTuple):
    """What goes with a view of such a table."""

    begun: bool
    offered: bool
    """Whether it is a rematch that this seat has yet to accept."""
    timing: str
    """Whether it is live, and how long a move may take."""
    others: list[OtherPlayer]
    presence: str
    muted: bool
    remarks: list[talk.HeardRemark]
    departures: list[str]
    """A sentence for each seat that the computer has taken."""
    news: str
    """On anyone who resigned, left or offers a rematch."""
    again: str
    """What to call going on, once it is over. It is empty if there is nobody to go on with."""
    resigning: str
    """What that would mean."""
    leaving: list[str]
    """What it would mean to give the computer this seat, where that is not to resign."""


def link(session: HallSession, *, afresh: bool) -> ByLink:
    """Return what a guest is told of the others. A view that is `afresh` has every remark."""
    hall, table, seat = session.hall, session.table, session.seat
    with table.lock:
        mine = table.guest_seats[seat]
        others = [
            _friend(hall, table, other, seat)
            for other in table.guest_seats
            if other != seat and other in table.people
        ]
        playing = table.stored.status is Status.PLAYING
        offer, again = ("", "") if playing else _rematch(hall, table, seat)
        departures = absence.stand_ins(table.stored)
        return ByLink(
            begun=table.is_full,
            offered=mine.state is SeatState.OFFERED,
            timing=absence.timing_words(table.stored),
            others=others,
            presence=_presence(table, others),
            muted=bool(mine.muted),
            remarks=talk.heard_by(table, seat, afresh=afresh),
            departures=departures,
            news=" ".join(filter(None, [*departures, _who_resigned(table, seat), offer])),
            again=again,
            resigning=leaving.cost_of_resigning(table, seat) if playing else "",
            leaving=leaving.cost_of_leaving(table) if playing else [],
        )


def rematch(session: HallSession) -> tuple[str, str]:
    """Return a sentence on any rematch or its lack, and what to call going on."""
    with session.locked() as table:
        return _rematch(session.hall, table, session.seat)


def _friend(hall: Hall, table: TableByLink, seat: int, asker: int) -> OtherPlayer:
    awaited = seat in table.awaited
    away = awaited and table.waited >= absence.AWAY_AFTER
    said = [remark.text for remark in table.remarks if remark.seat == seat]
    return OtherPlayer(
        seat=seat,
        name=table.people[seat],
        holding=table.guest_seats[seat].state,
        here=not away,
        awaited=awaited,
        has_left=away and not leaving.reason_to_wait(hall, table, seat, asker),
        absence=leaving.absence_words(hall, table, seat, asker) if away else [],
        can_let_back=letting_back.may_let_back(table, seat, asker),
        remark=said[-1] if said and not table.guest_seats[asker].muted else "",
        remarks=len(said),
    )


def _presence(table: TableByLink, others: list[OtherPlayer]) -> str:
    if away := [person.name for person in others if not person.here]:
        return f"{listed(away)} {'is' if len(away) == 1 else 'are'} away"
    if gone := [each.name or "a friend" for each in table.stored.seats_given_up]:
        return f"The computer plays for {listed(gone)}"
    return ""


def _who_resigned(table: TableByLink, seat: int) -> str:
    if (resignation := table.stored.resignation) is None:
        return ""
    return f"{table.stage_for((seat,)).narrator.name(resignation.seat)} resigned."


def _rematch(hall: Hall, table: TableByLink, seat: int) -> tuple[str, str]:
    if not can_play_again(hall, table.stored):
        return _nobody_to_play(table), ""
    names = table.stored.seats
    following, news, again = following_table(hall, table), "", "Offer a rematch"
    if match_goes_on(hall, table.stored) or (following and not following.empty):
        again = "Next game"
    elif following:
        keen = [
            at
            for at, guest_seat in following.guest_seats.items()
            if guest_seat.state is SeatState.SEATED
        ]
        again = "See your offer" if seat in keen else "Accept the rematch"
        if others := [names[at].name for at in keen if at != seat]:
            news = f"{listed(others)} would like a rematch."
    return news, again


def _nobody_to_play(table: TableByLink) -> str:
    """Say who has left the host since the game ended."""
    if gone := [name for at, name in table.people.items() if at not in table.guest_seats]:
        return f"{listed(gone)} {'has' if len(gone) == 1 else 'have'} left this host."
    return ""
