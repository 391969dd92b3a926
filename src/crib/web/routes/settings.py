"""Who is playing, and their remembered choices. Every change is answered with them all."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.routing import Route

from crib.core.errors import CribError
from crib.live.settings import (
    COUNTING,
    MATCH,
    OPPONENT,
    SCOUTING,
    SETTINGS,
    TABLE,
    Setting,
    check_at_table,
)
from crib.narration.pointing import MATCH_LINES
from crib.narration.rules import COUNTING_LINES, TABLE_LINES
from crib.narration.scouting import SWITCH_LINES
from crib.web.http import RequestError, endpoint
from crib.web.sitting import Sitting


class Chosen(BaseModel, extra="forbid"):
    name: str
    value: str


class Seated(BaseModel, extra="forbid"):
    name: str


@endpoint
def settings(sitting: Sitting, _: Request) -> dict[str, Any]:
    """The players, and each setting with its choices. The terminal shares them."""
    return _everything(sitting)


@endpoint(Chosen)
def choose(sitting: Sitting, _: Request, chosen: Chosen) -> dict[str, Any]:
    """Give one setting a value."""
    named = {setting.name: setting for setting in SETTINGS}
    if chosen.name not in named:
        raise RequestError(f"there is no such setting; choose {', '.join(named)}")
    sitting.session.settings[named[chosen.name]] = chosen.value
    return _everything(sitting)


@endpoint(Seated)
def seat(sitting: Sitting, _: Request, seated: Seated) -> dict[str, Any]:
    """Seat a player, new or known. Each has their own career and their own unfinished game."""
    with sitting.lock:
        sitting.session.choose_player(seated.name)
    return _everything(sitting)


def _everything(sitting: Sitting) -> dict[str, Any]:
    session = sitting.session
    lines: dict[Setting, object] = {
        OPPONENT: session.opponents(),
        TABLE: TABLE_LINES,
        COUNTING: COUNTING_LINES,
        MATCH: MATCH_LINES,
        SCOUTING: SWITCH_LINES,
    }
    terms, notices = session.settings.terms()
    return {
        "terms": terms._asdict(),
        "notices": notices,
        "player": session.player,
        "players": session.players(),
        "settings": [
            {
                "name": setting.name,
                "label": setting.label,
                "value": session.settings[setting],
                "choices": setting.choices,
                "lines": lines.get(setting, {}),
                "refused": _refused(terms.table, setting),
            }
            for setting in SETTINGS
        ],
    }


def _refused(table: str, setting: Setting) -> dict[str, str]:
    """Each choice that the table cannot have, with the reason."""
    refused = {}
    for choice in setting.choices:
        try:
            check_at_table(table, setting, choice)
        except CribError as error:
            refused[choice] = error.sentence
    return refused


ROUTES = [
    Route("/api/settings", settings),
    Route("/api/settings/choose", choose, methods=["POST"]),
    Route("/api/settings/player", seat, methods=["POST"]),
]
