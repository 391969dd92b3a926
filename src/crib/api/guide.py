"""The guided game. Sitting down as `guided` begins it, and its lessons come with each view."""

from crib.api.routing import Empty, Routes
from crib.features.guide import progress
from crib.table.session import Session

ROUTES = Routes()


@ROUTES.add("POST", "/api/guide/switch")
def switch(session: Session, on: bool) -> Empty:
    progress.switch(session, on=on)
    return Empty()


@ROUTES.add("POST", "/api/guide/read")
def read(session: Session, topic: str) -> Empty:
    progress.mark_taught(session, topic)
    return Empty()
