"""What the release gave, and whether it is all still there. New fields are always allowed."""

import json
import math
import os
from collections import defaultdict

from .outside import HERE

RECORDING = os.environ.get("RECORD_RELEASE") == "1"
RE_SIGNING = os.environ.get("RECORD_ENGINE") == "1"
PROSE = {
    *("about", "advice", "coming", "conclusion", "description", "facts", "heading", "judgement"),
    *("lines", "method", "note", "notes", "notice", "notices", "paragraphs", "question", "reason"),
    *("situation", "title", "words", "summary", "result", "label", "columns", "aim", "slow"),
    *("instruction", "misfit", "lesson", "why"),
}
"""Fields of sentences. Their type is pinned, and their wording is not."""
TOLERANCE = 2e-4
"""The engine's sums are in single precision, and their order depends on the processor."""


def kind(value):
    return "null" if value is None else type(value).__name__


def data(value, name=None):
    """A value, with its sentences reduced to their type."""
    if name == "occasion" and " " in str(value):  # A sentence at the table, and a name elsewhere.
        return "<str>"
    if name in PROSE and isinstance(value, (str, list)):
        inside = {kind(item) for item in value} if isinstance(value, list) else set()
        if "dict" not in inside:
            return (
                f"<{kind(value)} of {'|'.join(sorted(inside))}>" if inside else f"<{kind(value)}>"
            )
    if isinstance(value, dict):
        return {key: data(each, key if name not in PROSE else name) for key, each in value.items()}
    if isinstance(value, list):
        return [data(each) for each in value]
    return round(value, 5) if isinstance(value, float) else value


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, each in old.items():
            if key in new:
                yield from differences(each, new[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} has gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{at}]")
    elif kind(old) == "float" and kind(new) in ("float", "int"):
        if not math.isclose(old, new, rel_tol=TOLERANCE, abs_tol=TOLERANCE):
            yield f"{path} was {old} and is {new}"
    elif (kind(old), old) != (kind(new), new):
        yield f"{path} was {old!r:.300} and is {new!r:.300}"


def fields(value, path="$"):
    """Every value inside, by its path."""
    yield path, value
    if isinstance(value, dict):
        for key, each in value.items():
            yield from fields(each, f"{path}.{key}")
    elif isinstance(value, list):
        for each in value:
            yield from fields(each, f"{path}[]")


def shape(values, known=None):
    """The types found at each path, with `absent` where an object lacks the field."""
    types, objects = defaultdict(set), defaultdict(list)
    for value in values:
        for path, each in fields(value):
            types[path].add(kind(each))
            if isinstance(each, dict):
                objects[path].append(each)
    for path in list(known or types):
        parent, _, key = path.rpartition(".")
        if not path.endswith("]") and any(key not in each for each in objects[parent]):
            types[path].add("absent")
    return types


class Pins:
    """One file of `expected`."""

    def __init__(self, name):
        self.file = HERE / "expected" / f"{name}.json"
        self.pinned = {} if RECORDING else json.loads(self.file.read_text("utf-8"))
        self.samples = defaultdict(list)
        self.engine_file = self.file.with_suffix(".engine.json")
        afresh = RECORDING or RE_SIGNING
        self.by_engine = {} if afresh else json.loads(self.engine_file.read_text("utf-8"))

    def save(self):
        file, pins = (self.file, self.pinned) if RECORDING else (self.engine_file, self.by_engine)
        compact = {"ensure_ascii": False, "separators": (",", ":")}
        rows = [f"{json.dumps(k)}: {json.dumps(v, **compact)}" for k, v in pins.items()]
        file.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")

    def same(self, name, value, but=()):
        """The fields, types and values are the release's, or the values are today's engine's.

        `but` has the paths under which a value has rightly changed. A test says what it is now.
        """
        if RECORDING:
            self.pinned.setdefault(name, data(value))
        found = list(differences(self.pinned[name], data(value)))
        if RE_SIGNING and not all(each.startswith(tuple(but)) for each in found):
            self.by_engine[name] = data(value)
        if name in self.by_engine:
            gone = [each for each in found if each.endswith("has gone")]
            found = [*gone, *differences(self.by_engine[name], data(value))]
        found = [each for each in found if not each.startswith(tuple(but))]
        assert not found, f"{name}:\n" + "\n".join(found[:20])

    def alike(self, name, *values):
        """The fields and types are the release's."""
        if RECORDING:
            self.samples[name] += values
            seen = shape(self.samples[name])
            self.pinned[name] = {path: "|".join(sorted(seen[path])) for path in sorted(seen)}
        now = shape(values, self.pinned[name])
        for path, types in self.pinned[name].items():
            allowed = set(types.replace("float", "float|int").split("|"))
            assert now[path] <= allowed, f"{name}: {path} was {types} and is {now[path]}"
