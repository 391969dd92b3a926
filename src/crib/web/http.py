"""Turns a plain function into a route, and a fault into a status and one sentence."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from http import HTTPStatus
from typing import Any, TypeVar, overload

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from crib.core.errors import CribError
from crib.live.records import LARGEST_IMPORT
from crib.storage.database import StorageError
from crib.storage.games import GameMovedOnError
from crib.web.sitting import Sitting

JSON_LIMIT = 64_000
FILE_LIMIT = LARGEST_IMPORT
LONGEST_FIELD = 40
LONGEST_CAUSE = 400

Body = TypeVar("Body", bound=BaseModel | bytes)
Endpoint = Callable[[Request], Awaitable[Response]]


class RequestError(CribError):
    """A request that is refused with a status of its own."""

    def __init__(self, cause: str, status: int = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(cause)
        self.status = status


@overload
def endpoint(  # type: ignore[overload-overlap]
    given: type[Body], /, *, limit: int | None = None
) -> Callable[[Callable[[Sitting, Request, Body], object]], Endpoint]: ...
@overload
def endpoint(given: Callable[[Sitting, Request], object], /) -> Endpoint: ...
def endpoint(given: Any, /, *, limit: int | None = None) -> Any:
    """Run a function in a thread, and send what it returns: a `Response`, or data for JSON.

    `@endpoint` passes it the sitting and the request. `@endpoint(Model)` adds the body as that
    model, and `@endpoint(bytes)` adds it as it came. `limit` is the body's most bytes.
    """
    if not isinstance(given, type):
        return _route(given, None, JSON_LIMIT)
    return partial(
        _route, kind=given, limit=limit or (FILE_LIMIT if given is bytes else JSON_LIMIT)
    )


def refusal(error: CribError) -> Response:
    status: int
    match error:
        case RequestError():
            status = error.status
        case GameMovedOnError():
            status = HTTPStatus.CONFLICT
        case StorageError():
            status = HTTPStatus.SERVICE_UNAVAILABLE
        case _:
            status = HTTPStatus.BAD_REQUEST
    sentence, half = error.sentence, LONGEST_CAUSE // 2
    if len(sentence) > LONGEST_CAUSE:
        # It quotes something pasted by mistake. The cause is at the start, and the cure at the end.
        sentence = f"{sentence[:half]}…{sentence[1 - half :]}"
    return JSONResponse({"error": sentence}, status)


def _route(handle: Callable[..., object], kind: type | None, limit: int) -> Endpoint:
    def answer(request: Request, raw: bytes) -> Response:
        body = () if kind is None else (_parse(raw, kind),)
        result = handle(request.app.state.sitting, request, *body)
        if isinstance(result, Response):
            return result
        return Response(to_json(result, inf_nan_mode="null"), media_type="application/json")

    @wraps(handle)
    async def route(request: Request) -> Response:
        try:
            return await run_in_threadpool(answer, request, await _read(request, limit))
        except CribError as error:
            return refusal(error)

    return route


async def _read(request: Request, limit: int) -> bytes:
    """The stated length allows a quick refusal, but a chunked body states none."""
    too_large = RequestError(f"that is too large; the most is {_size(limit)}", 413)
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and int(stated) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise RequestError("the request was cut short") from None
    return bytes(body)


def _size(limit: int) -> str:
    return f"{limit / 1e6:g} MB" if limit >= 1e6 else f"{limit / 1e3:g} kB"


def _parse(raw: bytes, kind: type) -> object:
    if not issubclass(kind, BaseModel):
        return raw
    try:
        return kind.model_validate_json(raw or b"{}")
    except ValidationError as error:
        raise _in_words(error) from None


def _in_words(error: ValidationError) -> RequestError:
    fault = error.errors()[0]
    field = ".".join(str(part) for part in fault["loc"])[:LONGEST_FIELD]
    detail = fault["msg"].removeprefix("Value error, ")
    match fault["type"]:
        case "json_invalid":
            return RequestError(f"the request is not JSON: {fault['ctx']['error']}")
        case "missing":
            cause = f'the request needs "{field}"'
        case "extra_forbidden":
            cause = f'the request has an unknown field, "{field}"'
        case _:
            subject = f'the field "{field}"' if field else "the request"
            cause = f"{subject} is wrong: {detail[:1].lower()}{detail[1:]}"
    return RequestError(cause, HTTPStatus.UNPROCESSABLE_ENTITY)
