"""The remarks manager. Every change is answered with the whole book."""

from crib.api.routing import Data, Routes
from crib.features.remarks import MAX_REMARK, Frequency, remark_book
from crib.table.session import Session

ROUTES = Routes()


@ROUTES.add("GET", "/api/remarks")
def remarks(session: Session) -> Data:
    book = remark_book(session)
    every = book.list(removed=True)
    return {
        "changed": None,
        "frequency": book.frequency(),
        "frequencies": list(Frequency),
        "longest": MAX_REMARK,
        "occasions": [
            {
                "name": occasion.name,
                "description": occasion.description,
                "remarks": [each.as_json() for each in every if each.occasion == occasion.name],
            }
            for occasion in book.occasions()
        ],
    }


@ROUTES.add("POST", "/api/remarks/add")
def add(session: Session, occasion: str, text: str) -> Data:
    return _changed(session, remark_book(session).add(occasion, text).id)


@ROUTES.add("POST", "/api/remarks/edit")
def edit(session: Session, id: str, text: str) -> Data:
    return _changed(session, remark_book(session).edit(id, text).id)


@ROUTES.add("POST", "/api/remarks/remove")
def remove(session: Session, id: str) -> Data:
    return _changed(session, remark_book(session).remove(id).id)


@ROUTES.add("POST", "/api/remarks/restore")
def restore(session: Session, id: str, keep_words: bool = False) -> Data:
    return _changed(session, remark_book(session).restore(id, keep_words=keep_words).id)


@ROUTES.add("POST", "/api/remarks/delete")
def delete(session: Session, id: str) -> Data:
    return _changed(session, remark_book(session).delete(id).id)


@ROUTES.add("POST", "/api/remarks/restore-all")
def restore_all(session: Session) -> Data:
    remark_book(session).restore_all()
    return remarks(session)


@ROUTES.add("POST", "/api/remarks/frequency")
def set_frequency(session: Session, frequency: str) -> Data:
    remark_book(session).set_frequency(frequency)
    return remarks(session)


def _changed(session: Session, remark: str) -> Data:
    return remarks(session) | {"changed": remark}
