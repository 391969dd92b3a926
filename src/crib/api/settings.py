"""The player's settings, and changing who is playing."""

from collections.abc import Mapping
from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.routing import Routes
from crib.core.errors import CribError
from crib.notation.text import clean_name
from crib.storage.people import NOBODY, WhoAreYouError, player_names
from crib.table.people import sign_in_notices
from crib.table.session import Session, sign_in
from crib.table.settings import SETTINGS, Setting, Terms, check_at_table, setting_named

ROUTES = Routes()


class ShownSetting(NamedTuple):
    name: str
    label: str
    value: str
    choices: tuple[str, ...]
    lines: Mapping[str, str]
    """Each choice, with a line to choose by."""
    refused: dict[str, str]
    """Each choice that the next game's table cannot have, with the reason."""


class AllSettings(NamedTuple):
    terms: Terms
    """What the next game will be played under."""
    notices: list[str]
    player: str | None
    person: str | None
    """The player's id."""
    players: list[str]
    settings: list[ShownSetting]


@ROUTES.add("GET", "/api/settings")
def settings(session: Session) -> AllSettings:
    chosen = session.settings
    terms, notices = chosen.terms()
    shown = [
        ShownSetting(
            name=setting.name,
            label=setting.label,
            value=chosen[setting],
            choices=setting.choices,
            lines=chosen.lines(setting),
            refused=refused_at(terms.table, setting),
        )
        for setting in SETTINGS
    ]
    player = label_of(session)
    person = session.person.uid if player else None
    return AllSettings(terms, notices, player, person, player_names(session.db), shown)


@ROUTES.add("POST", "/api/settings/choose")
def choose(session: Session, name: str, value: str) -> AllSettings:
    if session.person == NOBODY:
        raise WhoAreYouError
    session.settings[setting_named(name)] = value
    return settings(session)


def _check_name(_: Session, name: str) -> None:
    clean_name(name)


@ROUTES.add("POST", "/api/settings/player", admits=_check_name)
def change_player(session: Session, name: str) -> AllSettings:
    notices = sign_in_notices(session.db, name)
    found = settings(sign_in(session.home, name))
    return found._replace(notices=[*notices, *found.notices])


def refused_at(table: str, setting: Setting) -> dict[str, str]:
    """Return each choice that the table cannot have, with the reason."""
    refused = {}
    for choice in setting.choices:
        try:
            check_at_table(table, setting, choice)
        except CribError as error:
            refused[choice] = error.sentence
    return refused
