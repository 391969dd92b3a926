"""The player's remembered choices."""

from dataclasses import dataclass

from crib.core.errors import CribError
from crib.players.roster import DEFAULT_OPPONENT, OPPONENTS
from crib.storage.database import Database
from crib.storage.settings import get_setting, set_setting

PACES = {"slow": 1.6, "steady": 0.8, "brisk": 0.35, "instant": 0.0}
"""Seconds between one thing happening on the table and the next."""


class InvalidSettingError(CribError, ValueError):
    """A value that a setting cannot take."""


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    label: str
    choices: tuple[str, ...]
    default: str


OPPONENT = Setting("opponent", "Opponent", tuple(OPPONENTS), DEFAULT_OPPONENT)
PACE = Setting("pace", "Pace", tuple(PACES), "steady")
THEME = Setting("theme", "Colours", ("dark", "light"), "dark")
CUTS = Setting("cuts", "Cutting the pack", ("ask", "automatic"), "ask")
TUTOR = Setting("tutor", "Tutor", ("off", "on"), "off")

SETTINGS = (OPPONENT, PACE, THEME, CUTS, TUTOR)


class Settings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def __getitem__(self, setting: Setting) -> str:
        value = get_setting(self._db, setting.name)
        return value if value in setting.choices else setting.default

    def __setitem__(self, setting: Setting, value: str) -> None:
        if (choice := value.strip().lower()) not in setting.choices:
            choices = ", ".join(setting.choices)
            raise InvalidSettingError(f"{setting.name} cannot be {value!r}; choose {choices}")
        set_setting(self._db, setting.name, choice)

    def __contains__(self, setting: Setting) -> bool:
        """Whether the player has ever chosen."""
        return get_setting(self._db, setting.name) is not None
