"""Carries the page's request to its function in `api`, as `web/http.py` does for a server."""

import json
import traceback
from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from typing import NamedTuple
from urllib.parse import parse_qsl

from dacite import Config, DaciteError, from_dict

from crib.api.asking import FIRST_VISIT, session_asking
from crib.api.queries import from_query
from crib.api.refusals import RequestError, check_size, in_brief, status_of
from crib.api.routes import ROUTES
from crib.api.routing import Download, Route
from crib.core.errors import CribError
from crib.table.home import Home
from crib.table.people import last_person
from crib.table.session import Session
from crib.table.work import Work

_GONE_WRONG = "Crib has gone wrong, but your game is not lost"


class Request(NamedTuple):
    method: str
    address: str
    person: str | None
    """What a server would find in the header that says who is asking."""
    size: int = 0
    read: Callable[[], bytes] = bytes
    """Gives the body, which is not read if it is too large."""

    @property
    def route(self) -> Route | None:
        return ROUTES.get((self.method, self.address.partition("?")[0]))


class WorkerResponse(NamedTuple):
    status: int
    content: str | bytes
    media_type: str = "application/json"
    file_name: str = ""


def answer(home: Callable[[], Home], request: Request) -> Work[WorkerResponse]:
    try:
        if (route := request.route) is None:
            raise RequestError("there is nothing at that address", 404)
        check_size(request.size, route.most_bytes)
        found = yield from route.work(_session(home(), request.person), _parsed(route, request))
        if isinstance(found, Download):
            content = (
                found.content if isinstance(found.content, str | bytes) else b"".join(found.content)
            )
            return WorkerResponse(200, content, found.media_type, found.name)
        return WorkerResponse(200, json.dumps(found, allow_nan=False))
    except CribError as error:
        return _refusal(error)
    except Exception:
        traceback.print_exc()
        return _refusal(RequestError(_GONE_WRONG, 500))


def _session(home: Home, named: str | None) -> Session:
    """Return who is asking. Only this browser has played here, so it is offered its last player."""
    last = last_person(home.db) if named == FIRST_VISIT else None
    return session_asking(home, named, last.uid if last else None)


def _refusal(error: CribError) -> WorkerResponse:
    return WorkerResponse(status_of(error), json.dumps({"error": in_brief(error.sentence)}))


def _parsed(route: Route, request: Request) -> object:
    """Read a request's fields, with dacite. Pydantic would add half to the start."""
    if (kind := route.takes) is None or kind is bytes:
        return request.read()
    try:
        if request.method == "GET":
            given = _query(kind, dict(parse_qsl(request.address.partition("?")[2])))
        else:
            given = json.loads(request.read() or b"{}")
            json.dumps(given, ensure_ascii=False).encode()  # Half an emoji cannot be stored.
        return from_dict(kind, given, Config(cast=[Enum], strict=True))
    except (DaciteError, ValueError) as error:
        raise RequestError(f"that request is not understood: {error}") from None


def _query(kind: type, query: dict[str, str]) -> dict[str, object]:
    flags = {field.name for field in fields(kind) if field.type is bool}
    given = from_query(kind, query)
    return given | {name: given[name] == "true" for name in flags & given.keys()}
