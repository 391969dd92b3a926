"""The remarks as they are here: the built-in ones, with the players' changes on top.

Built-in remarks are not stored, so a release can add to them or mend them.
"""

import builtins
import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from enum import StrEnum
from typing import Any

from crib.core.errors import CribError
from crib.features.remarks.catalogue import Occasion, catalogue
from crib.features.remarks.stored import (
    State,
    add_own_remark,
    change_built_in,
    change_own_remark,
    delete_own_remark,
    stored_remarks,
)
from crib.notation.text import clean_line
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.settings import store_setting, stored_settings

MAX_REMARK = 76

_OWN = "own-"
_SETTING = "remarks"
_MAX_KEY = 40
_TWIN = "this occasion already has a remark in those words"


class NoSuchRemarkError(CribError):
    """An id that names none, perhaps since another window deleted it."""


class NoSuchOccasionError(CribError):
    """A name that is not even near an occasion's."""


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
    """Lists the remarks, and changes them.

    Every change is saved at once, and a mistake raises a `CribError`.
    """

    def __init__(self, db: Database, person: Person | None = None) -> None:
        """Open the book.

        The remarks are everyone's, but each `person` chooses how often to hear them.
        """
        self._db, self._person = db, person

    def occasions(self) -> builtins.list[Occasion]:
        return [*catalogue().values()]

    def list(self, occasion: str | None = None, *, removed: bool = False) -> builtins.list[Remark]:
        """Return the remarks in use, by occasion, and with `removed` the removed ones too."""
        names = [*catalogue()] if occasion is None else [_occasion(occasion)]
        stored = stored_remarks(self._db)
        own = [each for each in stored.values() if each.number and each.state is not State.DELETED]
        found = []
        for name in names:
            for key, original in catalogue()[name].built_in.items():
                if change := stored.get(key):
                    found.append(
                        Remark(key, name, change.text or original, original, change.removed)
                    )
                else:
                    found.append(Remark(key, name, original, original, removed=False))
            found += [
                Remark(f"{_OWN}{each.number}", name, each.text or "", None, each.removed)
                for each in own
                if each.occasion == name
            ]
        return [remark for remark in found if removed or not remark.removed]

    def get(self, remark_id: str) -> Remark:
        key = _key(remark_id, "remark's id")
        for remark in self.list(removed=True):
            if remark.id == key:
                return remark
        if key.startswith(_OWN):
            raise NoSuchRemarkError("there is no such remark of your own; it may have been deleted")
        raise NoSuchRemarkError(f"there is no remark {key}")

    def add(self, occasion: str, text: str) -> Remark:
        """Add a remark of the player's own.

        Words that were removed are put back in use, rather than written twice.
        """
        occasion, text = _occasion(occasion), _clean(text)
        with self._db.transaction():
            for other in self.list(occasion, removed=True):
                if other.removed and _same(other.text, text):
                    return self.restore(other.id, keep_words=True)
            number = add_own_remark(self._db, occasion, self._fresh(text, occasion))
            return self.get(f"{_OWN}{number}")

    def edit(self, remark_id: str, text: str, *, occasion: str | None = None) -> Remark:
        """Reword a remark. One of the player's own can also move to another occasion."""
        with self._db.transaction():
            remark = self.get(remark_id)
            occasion = remark.occasion if occasion is None else _occasion(occasion)
            text = self._fresh(text, occasion, replacing=remark.id)
            if remark.built_in and occasion != remark.occasion:
                raise CribError("a built-in remark keeps its occasion; add one of your own")
            return self._save(replace(remark, occasion=occasion, text=text))

    def remove(self, remark_id: str) -> Remark:
        """Take a remark out of use. It can be restored, whoever wrote it."""
        with self._db.transaction():
            return self._save(replace(self.get(remark_id), removed=True))

    def delete(self, remark_id: str) -> Remark:
        """Be rid of one of the player's own for good, and return it as it was."""
        with self._db.transaction():
            remark = self.deletable(remark_id)
            delete_own_remark(self._db, _number(remark))
        return remark

    def deletable(self, remark_id: str) -> Remark:
        """Return a remark that may be deleted, so that the player can be asked about it first."""
        if (remark := self.get(remark_id)).built_in:
            raise CribError("only your own remarks can be deleted; a built-in one can be removed")
        return remark

    def restore(self, remark_id: str, *, keep_words: bool) -> Remark:
        """Put a remark back in use and, unless `keep_words`, a built-in one in its own words."""
        with self._db.transaction():
            remark = self.get(remark_id)
            text = remark.text if keep_words else remark.original or remark.text
            if any(o.id != remark.id and _same(o.text, text) for o in self.list(remark.occasion)):
                raise CribError(_TWIN)
            return self._save(replace(remark, text=text, removed=False))

    def restore_all(self) -> int:
        """Restore every built-in remark, and return how many needed it."""
        with self._db.transaction():
            changed = [r for r in self.list(removed=True) if r.built_in and (r.edited or r.removed)]
            for remark in changed:
                self._save(replace(remark, text=remark.original or remark.text, removed=False))
                for own in self.list(remark.occasion):
                    if not own.built_in and _same(own.text, remark.original):
                        self.remove(own.id)
        return len(changed)

    def frequency(self) -> Frequency:
        chosen = stored_settings(self._db, self._person).get(_SETTING)
        return next((level for level in Frequency if level == chosen), Frequency.NORMAL)

    def set_frequency(self, frequency: str) -> Frequency:
        key = _key(frequency, "frequency")
        if key not in tuple(Frequency):
            raise CribError(f"there is no frequency {key}; choose from: {', '.join(Frequency)}")
        store_setting(self._db, self._person, _SETTING, key)
        return Frequency(key)

    def _save(self, remark: Remark) -> Remark:
        state = State.REMOVED if remark.removed else State.IN_USE
        if remark.built_in:
            change_built_in(self._db, remark.id, remark.text if remark.edited else None, state)
        else:
            change_own_remark(self._db, _number(remark), remark.occasion, remark.text, state)
        return remark

    def _fresh(self, text: str, occasion: str, replacing: str | None = None) -> str:
        """Return clean text, unless the occasion has it already: a twin would repeat soon."""
        text = _clean(text)
        for other in self.list(occasion, removed=True):
            if other.id != replacing and _same(other.text, text):
                if other.removed:
                    raise CribError(f"{_TWIN}, among the removed; restore it instead")
                raise CribError(_TWIN)
        return text


def _number(own: Remark) -> int:
    return int(own.id.removeprefix(_OWN))


def _clean(text: str) -> str:
    return clean_line(text, what="remark", limit=MAX_REMARK)


def _same(text: str, other: str | None) -> bool:
    return other is not None and text.casefold() == other.casefold()


def _key(typed: str, what: str) -> str:
    """Return the key for a typed name: `Zero hand` and `zero_hand` both name `zero-hand`."""
    return re.sub(r"[ _–—]+", "-", clean_line(typed, what=what, limit=_MAX_KEY).casefold())


def _occasion(typed: str) -> str:
    name = _key(typed, "name of an occasion")
    if name in catalogue():
        return name
    if near := get_close_matches(name, catalogue(), n=1):
        raise CribError(f"there is no occasion {name}; did you mean {near[0]}?")
    raise NoSuchOccasionError(f"there is no occasion {name}")
