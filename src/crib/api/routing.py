"""How a function becomes a route, and its answer plain data."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, make_dataclass
from enum import Enum
from functools import partial
from inspect import Parameter, signature
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from crib.core.cards import Card
from crib.core.errors import CribError
from crib.notation.files import Chunks
from crib.table.session import Session
from crib.table.work import Work, as_work, finish

Function = TypeVar("Function", bound=Callable[..., object])
T = TypeVar("T")

SentFile = bytes | Chunks
"""A request that is read a chunk at a time. A server leaves it in a temporary file."""

JSON_LIMIT = 64_000
_PLAIN = frozenset({str, int, float, bool, type(None)})


class ConflictError(CribError):
    """A request that was made for another player, or another game, than is there now."""


@dataclass(frozen=True)
class Exact:
    """A request whose fields are not converted: "3" will not do for 3."""


class Empty(NamedTuple):
    """The answer of a route that has nothing to tell."""


class Notice(NamedTuple):
    """An answer of one sentence, for the player."""

    notice: str


@dataclass(frozen=True)
class Tagged(Generic[T]):
    """One of a union. In JSON it gains a `kind`, which is the name of its class in lower case."""

    value: T


class Download(NamedTuple):
    """An answer that is a file."""

    content: str | bytes | Iterator[bytes]
    """A long one comes in chunks."""
    name: str
    media_type: str = "text/plain"


class Route(NamedTuple):
    """A function that answers requests, and how they are to be carried to it."""

    function: Callable[..., object]
    takes: type | None
    """The request's dataclass, or `bytes` for a file."""
    most_bytes: int
    by_field: bool = False
    """Whether the function is given the request's fields, and not the request."""
    slow: bool = False
    """Whether it may keep the engine or the disk busy, and so should give way to a move."""
    admits: Callable[..., None] | None = None
    """If the route makes a host's stranger a guest: the check that their request must pass first.

    It takes what the function takes, stores nothing, and raises if the request would be refused.
    """
    in_chunks: bool = False
    """Whether it takes a `SentFile`, which need not be in memory."""

    def call(self, session: Session, request: object = None) -> Any:
        """Return JSON data, or a `Download`."""
        return finish(self.work(session, request))

    def work(self, session: Session, request: object = None) -> Work[Any]:
        """Do what `answer` does, a step at a time."""
        found = yield from as_work(self._call(self.function, session, request))
        return found if isinstance(found, Download) else as_data(found)

    def check_admission(self, session: Session, request: object) -> None:
        assert self.admits is not None
        self._call(self.admits, session, request)

    def _call(self, function: Callable[..., object], session: Session, request: object) -> object:
        if self.by_field:
            return function(session, **vars(request))
        if self.takes:
            return function(session, request)
        return function(session)


class Routes(dict[tuple[str, str], Route]):
    """Routes, by method and path."""

    def add(
        self,
        method: str,
        path: str,
        most_bytes: int = JSON_LIMIT,
        *,
        exact: bool = False,
        slow: bool = False,
        admits: Callable[..., None] | None = None,
    ) -> Callable[[Function], Function]:
        """Register a function of the session, and of a `request` or else of each field of one."""

        def register(function: Function) -> Function:
            _, *wanted = signature(function).parameters.values()
            takes = wanted[0].annotation if wanted else None
            by_field = bool(wanted) and wanted[0].name != "request"
            if by_field:
                bases = (Exact,) if exact else ()
                takes = make_dataclass("Request", map(_field, wanted), bases=bases, frozen=True)
            if in_chunks := takes == SentFile:
                takes = bytes
            route = Route(function, takes, most_bytes, by_field, slow, admits, in_chunks)
            self[method, path] = route
            return function

        return register


def _field(parameter: Parameter) -> tuple[str, Any, Any]:
    default = field() if parameter.default is Parameter.empty else parameter.default
    return parameter.name, parameter.annotation, default


def as_data(value: Any) -> Any:
    """Turn an answer into JSON data: field for field, a card as its code, an enum as its value."""
    return _CONVERTERS[type(value)](value)


def _each(values: Iterable[Any]) -> list[Any]:
    # Most of a frame is plain already, and a call for each part would double the time.
    return [v if type(v) in _PLAIN else _CONVERTERS[type(v)](v) for v in values]


def _named(names: Iterable[str], values: Iterable[Any]) -> dict[str, Any]:
    return {
        name: v if type(v) in _PLAIN else _CONVERTERS[type(v)](v)
        for name, v in zip(names, values, strict=True)
    }


class _Converters(dict[type, Callable[[Any], Any]]):
    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        return self.setdefault(kind, _converter(kind))


def _converter(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, Card):
        return attrgetter("code")
    if issubclass(kind, Enum):
        return attrgetter("value")
    if kind is Tagged:
        return lambda tagged: {"kind": tag_of(type(tagged.value)), **as_data(tagged.value)}
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return partial(_named, kind._fields)
    if issubclass(kind, tuple | list):
        return _each
    if issubclass(kind, Mapping):
        return lambda value: dict(zip(_each(value), _each(value.values()), strict=True))
    if is_dataclass(kind):
        parts = [part.name for part in fields(kind)]
        return lambda value: _named(parts, [getattr(value, part) for part in parts])
    return lambda value: value


def tag_of(kind: type) -> str:
    return kind.__name__.lower()


_CONVERTERS = _Converters()
