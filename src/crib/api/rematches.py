"""The friends whom a guest has played by link, and playing one again."""

from typing import NamedTuple

from crib.api.friends import GameNumber
from crib.api.routing import Routes
from crib.features.friends import friend_list
from crib.features.friends.friend_list import Friend
from crib.features.friends.guests import Guest, as_guest
from crib.table.session import Session

ROUTES = Routes()


class FriendsByLink(NamedTuple):
    friends: list[Friend]
    """The last to be played is first. Without a host there are none."""


@ROUTES.add("GET", "/api/friends")
def friends(session: Session) -> FriendsByLink:
    if not isinstance(session, Guest):
        return FriendsByLink([])
    return FriendsByLink(friend_list.friends_of(session))


@ROUTES.add("POST", "/api/friends/rematch", exact=True)
def rematch(session: Session, friend: str) -> GameNumber:
    return GameNumber(friend_list.play(as_guest(session), friend))
