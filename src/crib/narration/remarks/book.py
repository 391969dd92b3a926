"""The remarks as this player has them: the built-in ones, with the player's changes on top."""

import builtins
import re
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from typing import Any

from crib.core.errors import CribError
from crib.narration.remarks.catalogue import Occasion, catalogue
from crib.notation.text import clean_line
from crib.storage import remarks as stored
from crib.storage.database import Database
from crib.storage.settings import get_setting, set_setting

MAX_REMARK = 76

_OWN = "own-"
_SETTING = "remarks"
_MAX_KEY = 40


class RemarkError(CribError, ValueError):
    """A change that cannot be made to the remarks."""


class Frequency(StrEnum):
    OFF = "off"
    RARE = "rare"
    NORMAL = "normal"
    OFTEN = "often"


@dataclass(frozen=True, slots=True)
class Remark:
    id: str
    occasion: str
    text: str
    original: str | None
    """The built-in wording, or None for a remark of the player's own."""
    removed: bool

    @property
    def built_in(self) -> bool:
        return self.original is not None

    @property
    def edited(self) -> bool:
        return self.built_in and self.text != self.original

    def as_json(self) -> dict[str, Any]:
        names = ("id", "occasion", "text", "built_in", "edited", "removed")
        return {name: getattr(self, name) for name in names}


class RemarkBook:
    """Every change is saved at once, and a mistake raises a `CribError`."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def occasions(self) -> builtins.list[Occasion]:
        return [*catalogue().values()]

    def list(self, occasion: str | None = None, *, removed: bool = False) -> builtins.list[Remark]:
        """The remarks in use, by occasion, and with `removed` the removed ones among them."""
        names = [*catalogue()] if occasion is None else [_occasion(occasion)]
        edits, gone = stored.edits(self._db), stored.removed(self._db)
        own = [(f"{_OWN}{row.number}", row) for row in stored.own_remarks(self._db)]
        found = []
        for name in names:
            for key, text in catalogue()[name].built_in.items():
                found.append(Remark(key, name, edits.get(key, text), text, key in gone))
            for key, row in own:
                if row.occasion == name:
                    found.append(Remark(key, name, row.text, None, key in gone))
        return [remark for remark in found if removed or not remark.removed]

    def get(self, remark_id: str) -> Remark:
        key = _key(remark_id, "remark's id")
        for remark in self.list(removed=True):
            if remark.id == key:
                return remark
        raise RemarkError(f"there is no remark {key}; `crib remarks list` shows their ids")

    def add(self, occasion: str, text: str) -> Remark:
        occasion = _occasion(occasion)
        with self._db.transaction():
            number = stored.add_own(self._db, occasion, self._fresh(text, occasion))
            return self.get(f"{_OWN}{number}")

    def edit(self, remark_id: str, text: str, *, occasion: str | None = None) -> Remark:
        """Reword a remark. One of the player's own can also move to another occasion."""
        with self._db.transaction():
            remark = self.get(remark_id)
            occasion = remark.occasion if occasion is None else _occasion(occasion)
            text = self._fresh(text, occasion, replacing=remark.id)
            if not remark.built_in:
                stored.change_own(self._db, int(remark.id.removeprefix(_OWN)), occasion, text)
            elif occasion == remark.occasion:
                stored.set_edit(self._db, remark.id, None if text == remark.original else text)
            else:
                raise RemarkError("a built-in remark keeps its occasion; add one of your own")
            return self.get(remark.id)

    def remove(self, remark_id: str) -> Remark:
        """Take a remark out of use. It can be restored, whoever wrote it."""
        with self._db.transaction():
            stored.set_removed(self._db, self.get(remark_id).id, True)
            return self.get(remark_id)

    def restore(self, remark_id: str) -> Remark:
        """Put a remark back in use, and a built-in one back to its original words."""
        with self._db.transaction():
            key = self.get(remark_id).id
            stored.set_removed(self._db, key, False)
            stored.set_edit(self._db, key, None)
            return self.get(key)

    def restore_all(self) -> int:
        """Restore every built-in remark, and return how many needed it."""
        with self._db.transaction():
            changed = [r for r in self.list(removed=True) if r.built_in and (r.edited or r.removed)]
            for remark in changed:
                self.restore(remark.id)
        return len(changed)

    def frequency(self) -> Frequency:
        chosen = get_setting(self._db, _SETTING)
        return next((level for level in Frequency if level == chosen), Frequency.NORMAL)

    def set_frequency(self, frequency: str) -> Frequency:
        key = _key(frequency, "frequency")
        if key not in tuple(Frequency):
            raise RemarkError(f"there is no frequency {key}; choose from: {', '.join(Frequency)}")
        set_setting(self._db, _SETTING, key)
        return Frequency(key)

    def _fresh(self, text: str, occasion: str, replacing: str | None = None) -> str:
        """Clean text that the occasion does not have already, since a twin would repeat soon."""
        text = clean_line(text, what="remark", limit=MAX_REMARK)
        for other in self.list(occasion):
            if other.id != replacing and other.text.casefold() == text.casefold():
                raise RemarkError(f"that is already remark {other.id}")
        return text


def _key(typed: str, what: str) -> str:
    """`Zero hand` and `zero_hand` both name `zero-hand`."""
    return re.sub(r"[ _–—]+", "-", clean_line(typed, what=what, limit=_MAX_KEY).casefold())


def _occasion(typed: str) -> str:
    name = _key(typed, "name of an occasion")
    if name in catalogue():
        return name
    near = get_close_matches(name, catalogue(), n=1)
    help_ = f"did you mean {near[0]}?" if near else "`crib remarks occasions` lists them"
    raise RemarkError(f"there is no occasion {name}; {help_}")
