"""A player's remembered choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import Counting, rules_for
from crib.notation.match import read_length
from crib.players.roster import DEFAULT_OPPONENT, OPPONENTS, check_opponent, opponents_at
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.settings import store_setting, stored_settings

PACES = {"slow": 1.6, "steady": 0.8, "brisk": 0.35, "instant": 0.0}
"""Seconds between one thing happening on the table and the next."""


class InvalidSettingError(CribError, ValueError):
    """A value that a setting cannot take."""


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    label: str
    lines: Mapping[str, str] = field(compare=False)
    """Each choice, with a line to choose by."""
    default: str

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self.lines)

    def choice(self, typed: str) -> str:
        if (choice := " ".join(typed.lower().split())) not in self.lines:
            choices = ", ".join(self.lines)
            raise InvalidSettingError(f"{self.name} cannot be {typed!r}; choose {choices}")
        return choice


_TABLES = {
    "standard": "Two players, six cards, to 121.",
    "short": "Two players, six cards, once round the board to 61.",
    "three": "Three players, each for themselves, to 121.",
    "partners": "You and a partner against two more, to 121.",
    "five-card": "The old game: five cards, one count, to 61.",
    "lowball": "Score as little as you can: the first to 121 loses.",
}
_COUNTINGS = {
    "auto": "Crib counts for you.",
    "gentle": "You count, and are told what you missed. You lose nothing.",
    "muggins": "You count, and your opponent takes what you miss.",
}
_MATCHES = {
    "off": "One game at a time.",
    "best of 3": "The first to win two games.",
    "best of 5": "The first to win three games.",
    "7 points": "A win is 2 points, and a skunk 3.",
}
_PACES = {
    "slow": "Plenty of time to follow each card.",
    "steady": "About as quick as a friendly game.",
    "brisk": "As quick as a club night.",
    "instant": "No pauses at all.",
}
_THEMES = {"dark": "Light words on a dark table.", "light": "Dark words on a light table."}
_CUTS = {"ask": "You choose where to cut the pack.", "automatic": "The pack is cut for you."}
_TUTORS = {
    "off": "Nobody checks your tosses and plays before you make them.",
    "on": "Stops you before a mistake, and says why. That marks the game as assisted.",
}
_COACHES = {
    "usual": "Hints and grades suit the opponent you are playing.",
    "strict": "Hints and grades treat every opponent as an expert.",
}
_PARS = {
    "on": "The board marks where each player should be at the start of the deal.",
    "off": "The board shows only the pegs.",
}
_SCOUTINGS = {
    "on": "The expert learns your habits, and plays to them.",
    "off": "The expert plays as if it had never met you.",
}

OPPONENT = Setting("opponent", "Opponent", OPPONENTS, DEFAULT_OPPONENT)
TABLE = Setting("table", "Table", _TABLES, "standard")
COUNTING = Setting("counting", "Counting", _COUNTINGS, "auto")
MATCH = Setting("match", "Match", _MATCHES, "off")
PACE = Setting("pace", "Pace", _PACES, "steady")
THEME = Setting("theme", "Colours", _THEMES, "dark")
CUTS = Setting("cuts", "Cutting", _CUTS, "ask")
TUTOR = Setting("tutor", "Tutor", _TUTORS, "off")
COACH = Setting("coach", "Coach", _COACHES, "usual")
PAR = Setting("par", "Par", _PARS, "on")
SCOUTING = Setting("scouting", "Scouting", _SCOUTINGS, "on")

SETTINGS = (OPPONENT, TABLE, COUNTING, MATCH, PACE, THEME, CUTS, TUTOR, COACH, SCOUTING, PAR)


def setting_named(name: str) -> Setting:
    if found := next((setting for setting in SETTINGS if setting.name == name), None):
        return found
    names = ", ".join(setting.name for setting in SETTINGS)
    raise InvalidSettingError(f"there is no setting {name!r}; choose {names}")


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
    """One player's settings. They are read once, as drawing must never wait for a locked file."""

    def __init__(self, db: Database, person: Person | None) -> None:
        """Read a player's settings or, with no person, everyone's."""
        self._db, self._person = db, person
        self._values = stored_settings(db, person)

    def __getitem__(self, setting: Setting) -> str:
        value = self._values.get(setting.name, "")
        return value if value in setting.lines else setting.default

    def __setitem__(self, setting: Setting, value: str) -> None:
        """Check and save a choice. Any table is allowed, so no order of changes gets stuck."""
        choice = setting.choice(value)
        check_at_table(self[TABLE], setting, choice)
        self.remember({setting: choice})

    def remember(self, choices: Mapping[Setting, str]) -> None:
        """Take choices that have been checked. They hold here, even if they cannot be saved."""
        for setting, choice in choices.items():
            self._values[setting.name] = choice
            store_setting(self._db, self._person, setting.name, choice)

    def __contains__(self, setting: Setting) -> bool:
        """Return whether it has ever been chosen."""
        return setting.name in self._values

    def lines(self, setting: Setting) -> Mapping[str, str]:
        """Return each choice with a line that is true at the chosen table."""
        if setting is not OPPONENT:
            return setting.lines
        away = dict.fromkeys(OPPONENTS, "Does not play at this table.")
        return away | opponents_at(rules_for(self[TABLE]))

    def match_length(self) -> Length | None:
        return None if self[MATCH] == "off" else read_length(self[MATCH])

    def terms(self, table: str | None = None) -> tuple[Terms, list[str]]:
        """Return the choices as a table allows them, and a sentence on each that gave way."""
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
