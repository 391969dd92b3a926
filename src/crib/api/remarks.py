"""The remarks manager. Every change is answered with the whole book."""

from typing import NamedTuple

from crib.api.routing import Routes
from crib.features.remarks import MAX_REMARK, Frequency, remark_book
from crib.table.session import Session

ROUTES = Routes()


class ShownRemark(NamedTuple):
    id: str
    occasion: str
    text: str
    built_in: bool
    edited: bool
    removed: bool


class ShownOccasion(NamedTuple):
    name: str
    description: str
    remarks: list[ShownRemark]


class AllRemarks(NamedTuple):
    changed: str | None
    """The id of the remark that the request changed."""
    frequency: Frequency
    frequencies: list[Frequency]
    longest: int
    occasions: list[ShownOccasion]


@ROUTES.add("GET", "/api/remarks")
def remarks(session: Session) -> AllRemarks:
    book = remark_book(session)
    every = [ShownRemark(**each.as_json()) for each in book.list(removed=True)]
    occasions = [
        ShownOccasion(
            occasion.name,
            occasion.description,
            [each for each in every if each.occasion == occasion.name],
        )
        for occasion in book.occasions()
    ]
    return AllRemarks(None, book.frequency(), list(Frequency), MAX_REMARK, occasions)


@ROUTES.add("POST", "/api/remarks/add")
def add(session: Session, occasion: str, text: str) -> AllRemarks:
    return _changed(session, remark_book(session).add(occasion, text).id)


@ROUTES.add("POST", "/api/remarks/edit")
def edit(session: Session, id: str, text: str) -> AllRemarks:
    return _changed(session, remark_book(session).edit(id, text).id)


@ROUTES.add("POST", "/api/remarks/remove")
def remove(session: Session, id: str) -> AllRemarks:
    return _changed(session, remark_book(session).remove(id).id)


@ROUTES.add("POST", "/api/remarks/restore")
def restore(session: Session, id: str, keep_words: bool = False) -> AllRemarks:
    return _changed(session, remark_book(session).restore(id, keep_words=keep_words).id)


@ROUTES.add("POST", "/api/remarks/delete")
def delete(session: Session, id: str) -> AllRemarks:
    return _changed(session, remark_book(session).delete(id).id)


@ROUTES.add("POST", "/api/remarks/restore-all")
def restore_all(session: Session) -> AllRemarks:
    remark_book(session).restore_all()
    return remarks(session)


@ROUTES.add("POST", "/api/remarks/frequency")
def set_frequency(session: Session, frequency: str) -> AllRemarks:
    remark_book(session).set_frequency(frequency)
    return remarks(session)


def _changed(session: Session, remark: str) -> AllRemarks:
    return remarks(session)._replace(changed=remark)
