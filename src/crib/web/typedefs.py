"""Writes the page's JSDoc typedefs from the types that routes answer with. `make types` runs it."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from json import dumps
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from crib.api.routes import ROUTES
from crib.api.routing import Download, Tagged, tag_of
from crib.core.cards import Card
from crib.features.friends.hall import TableChange

FILE = Path(__file__).with_name("answers.js")
"""It is outside `static`, so no browser fetches it. package.json names it "#answers"."""
HEADER = """\
// Made by `make types` from what the routes in crib.api return. Do not edit it.
// Each typedef has the name of its Python class, which explains the fields.
"""
_SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Card: "string",
    Download: "string",
}


class _Writer:
    """Spells types for JSDoc, and collects each class that they name."""

    def __init__(self) -> None:
        self.classes: dict[type, dict[str, str]] = {}
        """Each with the JSDoc type of each field."""

    def spell(self, kind: Any) -> str:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is None:
            return self._spell_class(kind)
        if origin in (Union, UnionType):
            return " | ".join(map(self.spell, arguments))
        if origin is Literal:
            return " | ".join(map(dumps, arguments))
        if origin is Generator:  # `Work`, whose answer is what it returns.
            return self.spell(arguments[-1])
        if origin is Tagged:
            return " | ".join(
                f'({{kind: "{tag_of(each)}"}} & {self.spell(each)})'
                for each in get_args(arguments[0])
            )
        if origin is tuple and arguments[-1] is not Ellipsis:
            return f"[{', '.join(map(self.spell, arguments))}]"
        if origin in (tuple, list, Sequence):
            item = self.spell(arguments[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.spell(arguments[1])}>"
        raise TypeError(f"{kind} cannot be part of an answer")

    def _spell_class(self, kind: Any) -> str:
        if kind in _SIMPLE:
            return _SIMPLE[kind]
        if isinstance(kind, type) and issubclass(kind, Enum):
            return " | ".join(dumps(member.value) for member in kind)
        if not (is_dataclass(kind) or hasattr(kind, "_fields")) or not isinstance(kind, type):
            raise TypeError(f"{kind} cannot be part of an answer")
        if kind not in self.classes:
            fields = self.classes[kind] = {}
            for name, hint in get_type_hints(kind).items():
                fields[name] = self.spell(hint)
        return kind.__name__

    def answers(self, method: str) -> dict[str, str]:
        """Return the JSDoc type of each route's answer, by path."""
        return {
            path: self.spell(get_type_hints(route.function)["return"])
            for (its_method, path), route in ROUTES.items()
            if its_method == method
        }


def typedefs() -> str:
    """Return the text of the file."""
    writer = _Writer()
    by_name = {"Gets": writer.answers("GET"), "Posts": writer.answers("POST")}
    writer.spell(TableChange)  # What /api/events sends.
    for kind, fields in writer.classes.items():
        if kind.__name__ in by_name:
            raise TypeError(f"two classes in the answers are called {kind.__name__}; rename one")
        by_name[kind.__name__] = fields
    parts = [_typedef(name, by_name[name]) for name in sorted(by_name)]
    return "\n".join([HEADER, *parts, "export {};\n"])


def _typedef(name: str, fields: Mapping[str, str]) -> str:
    lines = ["/**", " * @typedef {{"]
    for field, kind in fields.items():
        key = field if field.isidentifier() else dumps(field)
        lines.append(f" *   {key}: {kind},")
    return "\n".join([*lines, f" * }}}} {name}", " */\n"])


if __name__ == "__main__":
    FILE.write_text(typedefs(), "utf-8", newline="\n")
