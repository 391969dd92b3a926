"""People's text files, however they were saved, as numbered lines."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, cast

from crib.core.errors import CribError

STANDARD_INPUT = "-"
MAX_LINE = 10_000
"""Characters."""
LARGEST_FILE = 128_000_000
"""Bytes: room for 20,000 games, even in UTF-16."""

# In order of likelihood. Cards and scores are no language, so the library's own ranking misleads:
# it takes a minus sign in UTF-8 for three letters of Windows-1252.
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
_NOT_BLANK = re.compile(r"\S.*")


class UnreadableFileError(CribError):
    """A file that is missing, is not text, or is too large."""


class Line(NamedTuple):
    """A line that is not blank, numbered from 1 as an editor would number it."""

    number: int
    text: str


def file_name(source: str | Path) -> str:
    """Return what a message calls a file."""
    return "standard input" if str(source) == STANDARD_INPUT else str(source)


def decoded(data: bytes, name: str) -> str:
    """Return the text, with every line ending as a newline."""
    from charset_normalizer import from_bytes  # Most commands read no file, and start sooner.

    _check_size(len(data), name)
    fits = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=100)
    names = sorted(
        (n for fit in fits for n in fit.could_be_from_charset), key=_ENCODINGS.__getitem__
    )
    texts = (data.decode(encoding) for encoding in names)
    # The wrong one leaves zeros, or loses the line ends.
    sound = (text for text in texts if "\0" not in text and ("\n" in text or b"\n" not in data))
    if (text := next(sound, None)) is None:
        raise UnreadableFileError(f"{name} is not plain text: save it as text or CSV")
    return re.sub("\r\n?", "\n", text).replace("\ufeff", "").replace("\x1a", "")


def read_text(source: str | Path) -> str:
    """Return a file's whole text. `source` is a path, or `-` for standard input."""
    return decoded(read_bytes(source), file_name(source))


def read_bytes(source: str | Path) -> bytes:
    """Return the whole of such a file, as it is."""
    data = bytearray()
    for chunk in _chunks(source):
        data += chunk
        _check_size(len(data), file_name(source))
    return bytes(data)


def read_lines(source: str | Path) -> Iterator[Line]:
    """Yield a file's lines. Those of standard input come as soon as they arrive."""
    name = file_name(source)
    if str(source) == STANDARD_INPUT:
        pieces = _whole_lines(_chunks(source), name)
        yield from _numbered((decoded(piece, name) for piece in pieces), name)
    else:
        yield from lines_of(read_text(source), name)


def lines_of(text: str, name: str) -> Iterator[Line]:
    return _numbered([text], name)


def _numbered(pieces: Iterable[str], name: str) -> Iterator[Line]:
    number = 1
    for text in pieces:
        at = 0
        for found in _NOT_BLANK.finditer(text):
            number += text.count("\n", at, found.start())
            start, at = text.rfind("\n", 0, found.start()) + 1, found.end()
            if at - start > MAX_LINE:
                raise UnreadableFileError(
                    f"{name}, line {number}: longer than {MAX_LINE:,} characters"
                )
            # A tab at the start is an empty cell.
            yield Line(number, text[start:at].lstrip(" ").rstrip())
        number += text.count("\n", at)


def _chunks(source: str | Path) -> Iterator[bytes]:
    """Yield the bytes of a file or of standard input, as they arrive."""
    name, path = file_name(source), Path(source)
    try:
        if str(source) == STANDARD_INPUT:
            if sys.stdin is None:
                raise UnreadableFileError("standard input is closed")
            yield from _read_chunks(cast(io.BufferedIOBase, sys.stdin.buffer))
        elif path.is_dir():
            raise UnreadableFileError(f"{name} is a folder, not a file")
        else:
            with path.open("rb") as stream:
                _check_size(path.stat().st_size, name)
                yield from _read_chunks(stream)
    except FileNotFoundError:
        raise UnreadableFileError(f"there is no file {name}") from None
    except OSError as error:
        raise UnreadableFileError(f"cannot read {name}: {error.strerror}") from None


def _read_chunks(stream: io.BufferedIOBase) -> Iterator[bytes]:
    while chunk := stream.read1(1 << 20):
        yield chunk


def _whole_lines(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """Join chunks into pieces that end where a line does, or where the input does."""
    held = bytearray()
    for chunk in chunks:
        held += chunk
        _check_size(len(held), name)
        if held.endswith((b"\n", b"\n\0")):
            yield bytes(held)
            held.clear()
    yield bytes(held)


def _check_size(size: int, name: str) -> None:
    if size > LARGEST_FILE:
        raise UnreadableFileError(f"{name} is larger than the limit of {LARGEST_FILE:,} bytes")
