"""The player's remembered choices."""

from dataclasses import dataclass
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import TABLES, Counting, rules_for
from crib.notation.match import read_length
from crib.players.roster import DEFAULT_OPPONENT, OPPONENTS, check_opponent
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

    def choice(self, typed: str) -> str:
        if (choice := " ".join(typed.lower().split())) not in self.choices:
            choices = ", ".join(self.choices)
            raise InvalidSettingError(f"{self.name} cannot be {typed!r}; choose {choices}")
        return choice


OPPONENT = Setting("opponent", "Opponent", tuple(OPPONENTS), DEFAULT_OPPONENT)
TABLE = Setting("table", "Table", tuple(TABLES), "standard")
COUNTING = Setting("counting", "Counting", tuple(map(str, Counting)), Counting.AUTO.value)
MATCH = Setting("match", "Match", ("off", "best of 3", "best of 5", "7 points"), "off")
PACE = Setting("pace", "Pace", tuple(PACES), "steady")
THEME = Setting("theme", "Colours", ("dark", "light"), "dark")
CUTS = Setting("cuts", "Cutting", ("ask", "automatic"), "ask")
TUTOR = Setting("tutor", "Tutor", ("off", "on"), "off")
SCOUTING = Setting("scouting", "Scouting", ("on", "off"), "on")

SETTINGS = (OPPONENT, TABLE, COUNTING, MATCH, PACE, THEME, CUTS, TUTOR, SCOUTING)


class Terms(NamedTuple):
    """What a new game is played under."""

    opponent: str
    table: str
    counting: str


def check_at_table(table: str, setting: Setting, choice: str) -> None:
    """Refuse, with the reason, an opponent or a way of counting that a table cannot have."""
    if setting is OPPONENT:
        check_opponent(choice, rules_for(table))
    elif setting is COUNTING:
        rules_for(table, choice)


class Settings:
    def __init__(self, db: Database) -> None:
        self._db = db

    def __getitem__(self, setting: Setting) -> str:
        value = get_setting(self._db, setting.name)
        return value if value in setting.choices else setting.default

    def __setitem__(self, setting: Setting, value: str) -> None:
        """Any table can be chosen, so that no order of changes leaves the player stuck."""
        choice = setting.choice(value)
        check_at_table(self[TABLE], setting, choice)
        set_setting(self._db, setting.name, choice)

    def __contains__(self, setting: Setting) -> bool:
        """Whether the player has ever chosen."""
        return get_setting(self._db, setting.name) is not None

    def match_length(self) -> Length | None:
        return None if self[MATCH] == "off" else read_length(self[MATCH])

    def terms(self, table: str | None = None) -> tuple[Terms, list[str]]:
        """The choices as a table allows them, and a sentence on each that had to give way."""
        table, notices = table or self[TABLE], []

        def allowed(setting: Setting, instead: str) -> str:
            try:
                check_at_table(table, setting, self[setting])
            except CribError:
                if setting in self:
                    notices.append(
                        f"{self[setting].capitalize()} is not for the {table} table,"
                        f" so the {setting.name} here is {instead}."
                    )
                return instead
            return self[setting]

        opponent = allowed(OPPONENT, OPPONENT.default)
        return Terms(opponent, table, allowed(COUNTING, Counting.GENTLE.value)), notices
