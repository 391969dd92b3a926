"""What a person has been taught, and so which lessons are due."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.rules import Rules
from crib.features.guide.topics import LESSONS, topics_in
from crib.storage.people import numbers_of
from crib.storage.settings import store_setting, stored_settings
from crib.table.frames import Frame
from crib.table.session import Session
from crib.table.settings import PAR

_GUIDE, _TAUGHT = "guide", "taught"


class Lesson(NamedTuple):
    frame: int
    """Which of the view's frames it follows, from 0."""
    topic: str
    title: str
    text: str


class Guide(NamedTuple):
    on: bool
    lessons: list[Lesson]
    """Each comes again until it is marked as taught."""


def guide_for(session: Session, rules: Rules, frames: Sequence[Frame]) -> Guide:
    """Return a lesson on each new thing in some frames, at the first that has it."""
    if stored_settings(session.db, session.person).get(_GUIDE) != "on":
        return Guide(on=False, lessons=[])
    passed, lessons = _taught(session), []
    if session.settings[PAR] == "off":
        passed.add("par")
    for at, frame in enumerate(frames):
        for topic in topics_in(frame, rules):
            if topic not in passed:
                passed.add(topic)
                title, text = LESSONS[topic]
                words = text.format(target=rules.target, skunk=max(rules.skunk_lines))
                lessons.append(Lesson(at, topic, title, words))
    return Guide(on=True, lessons=lessons)


def begin(session: Session) -> None:
    """Switch the guide on, with everything still to be taught."""
    with session.db.transaction():
        _store(session, _TAUGHT, "")
        switch(session, on=True)


def switch(session: Session, *, on: bool) -> None:
    """Turn the guide on or off. It remembers what it has taught."""
    _store(session, _GUIDE, "on" if on else "off")


def mark_taught(session: Session, topic: str) -> None:
    if topic not in LESSONS:
        raise CribError(f"there is no lesson on {topic!r}")
    with session.db.transaction():
        _store(session, _TAUGHT, " ".join(sorted(_taught(session) | {topic})))


def _taught(session: Session) -> set[str]:
    return set(stored_settings(session.db, session.person).get(_TAUGHT, "").split())


def _store(session: Session, name: str, value: str) -> None:
    # For somebody who is not yet stored, it would become everyone's setting.
    if not numbers_of(session.db, session.person):
        raise CribError("sit down at a game first, so that the guide knows whom it is teaching")
    store_setting(session.db, session.person, name, value)
