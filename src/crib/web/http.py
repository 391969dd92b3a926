"""Carries a request to its function in `api`, and turns a fault into a status and one sentence."""

import asyncio
import time
from collections.abc import AsyncIterator
from functools import cache
from http import HTTPStatus

from pydantic import ConfigDict, TypeAdapter, ValidationError, with_config
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from crib.api.asking import HEADER, session_asking
from crib.api.queries import from_query
from crib.api.refusals import RequestError, check_size, in_brief, status_of
from crib.api.routing import Download, Exact, Route, SentFile
from crib.core.errors import CribError
from crib.table.home import Home
from crib.table.spool import Spool

LONGEST_FIELD = 40
STALLED_SECONDS = 20
"""A body is given up when none of it has come for this long."""
ARRIVING_SECONDS = 600
"""So is one that trickles for this long."""

Sent = SentFile | QueryParams


async def respond(home: Home, suggested: str | None, route: Route, request: Request) -> Response:
    try:
        given = await (_spooled if route.in_chunks else sent)(request, route.most_bytes)
        named = request.headers.get(HEADER)
        return await run_in_threadpool(call_route, home, route, given, named, suggested)
    except CribError as error:
        return refusal(error)


def call_route(
    home: Home, route: Route, given: Sent, named: str | None = None, suggested: str | None = None
) -> Response:
    asked = parsed(route, given)
    return response(route.call(session_asking(home, named, suggested), asked))


async def sent(request: Request, limit: int) -> Sent:
    body = b"".join([chunk async for chunk in chunks(request, limit)])
    return body if request.method == "POST" else request.query_params


async def _spooled(request: Request, limit: int) -> Sent:
    spool = Spool()
    async for chunk in chunks(request, limit):
        spool.add(chunk)
    return spool.chunks


def parsed(route: Route, given: Sent) -> object:
    if (kind := route.takes) and kind is not bytes:
        if isinstance(given, QueryParams):
            return _query(kind, given)
        assert isinstance(given, bytes)
        return _body(kind, given)
    return given


def response(found: object) -> Response:
    if isinstance(found, Download):
        disposition = {"Content-Disposition": f'attachment; filename="{found.name}"'}
        if isinstance(found.content, str | bytes):
            return Response(found.content, media_type=found.media_type, headers=disposition)
        return StreamingResponse(found.content, media_type=found.media_type, headers=disposition)
    return Response(to_json(found, inf_nan_mode="null"), media_type="application/json")


def refusal(error: CribError, *, hosted: bool = False, hidden: str = "") -> Response:
    """Turn an error into a response. `hidden` is a path that it must not give away."""
    sentence = in_brief(error.sentence.replace(hidden, "") if hidden else error.sentence)
    return JSONResponse({"error": sentence}, status_of(error, hosted=hosted))


async def chunks(request: Request, limit: int, advice: str = "") -> AsyncIterator[bytes]:
    """Yield a body of up to `limit` bytes. A chunked one states no length, so it is counted."""
    stated = request.headers.get("content-length", "")
    check_size(int(stated) if stated.isdecimal() else 0, limit, advice)
    stream, size, deadline = request.stream(), 0, time.monotonic() + ARRIVING_SECONDS
    while True:
        try:
            async with asyncio.timeout(min(STALLED_SECONDS, deadline - time.monotonic())):
                chunk = await anext(stream, b"")
        except ClientDisconnect:
            raise RequestError("the request was cut short") from None
        except TimeoutError:
            cause = "that took too long to arrive; check your connection, and try again"
            raise RequestError(cause, HTTPStatus.REQUEST_TIMEOUT) from None
        if not chunk:
            return
        size += len(chunk)
        check_size(size, limit, advice)
        yield chunk


@cache
def _adapter(kind: type) -> TypeAdapter[object]:
    config = ConfigDict(extra="forbid", strict=issubclass(kind, Exact))
    return TypeAdapter(with_config(config)(kind))


def _body(kind: type, body: bytes) -> object:
    try:
        return _adapter(kind).validate_json(body or b"{}")
    except ValidationError as error:
        raise _in_words(error, HTTPStatus.UNPROCESSABLE_ENTITY) from None


def _query(kind: type, query: QueryParams) -> object:
    try:
        return _adapter(kind).validate_python(from_query(kind, query))
    except ValidationError as error:
        raise _in_words(error, HTTPStatus.BAD_REQUEST) from None


def _in_words(error: ValidationError, status: int) -> RequestError:
    fault = error.errors()[0]
    field = ".".join(str(part) for part in fault["loc"])[:LONGEST_FIELD]
    detail = fault["msg"]
    match fault["type"]:
        case "json_invalid":
            return RequestError(f"the request is not JSON: {fault['ctx']['error']}")
        case "missing":
            cause = f'the request needs "{field}"'
        case "unexpected_keyword_argument":
            cause = f'the request has an unknown field, "{field}"'
        case _:
            subject = f'the field "{field}"' if field else "the request"
            cause = f"{subject} is wrong: {detail[:1].lower()}{detail[1:]}"
    return RequestError(cause, status)
