"""People's text files, however they were saved, as a stream of numbered lines."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

from crib.core.errors import CribError

STANDARD_INPUT = "-"
MAX_LINE = 10_000
"""Characters."""

_CHUNK = 1 << 16
_END_OF_FILE = "\x1a"
# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class UnreadableFileError(CribError):
    """A file that is missing, is not text, or is too large."""


class Line(NamedTuple):
    """A line without its surrounding space, numbered from 1 as an editor would number it."""

    number: int
    text: str


def file_name(source: str | Path) -> str:
    """What a message calls a file."""
    return "standard input" if str(source) == STANDARD_INPUT else str(source)


def read_lines(source: str | Path, *, max_bytes: int | None = None) -> Iterator[Line]:
    """Each line that is neither blank nor a `#` comment, as soon as it arrives.

    `source` is a path, or `-` for standard input. A `#` later in a line is left to the caller.
    """
    return _lines(_chunks(source, max_bytes), file_name(source))


def lines_of(data: bytes, name: str, *, max_bytes: int | None = None) -> Iterator[Line]:
    """The same for a file that has already been read, such as an upload."""
    _check_size(len(data), name, max_bytes)
    return _lines(_arrivals(io.BytesIO(data), name, None), name)


def _lines(chunks: Iterator[bytes], name: str) -> Iterator[Line]:
    for number, raw in _split(_decoded(chunks, name), name):
        text = _mended(raw).replace("\ufeff", "").strip().rstrip(_END_OF_FILE).rstrip()
        if text and not text.startswith("#"):
            yield Line(number, text)


def _chunks(source: str | Path, max_bytes: int | None) -> Iterator[bytes]:
    name, path = file_name(source), Path(source)
    try:
        if str(source) == STANDARD_INPUT:
            if sys.stdin is None:
                raise UnreadableFileError("standard input is closed")
            yield from _arrivals(cast(io.BufferedIOBase, sys.stdin.buffer), name, max_bytes)
        elif path.is_dir():
            raise UnreadableFileError(f"{name} is a folder, not a file")
        else:
            with path.open("rb") as stream:
                _check_size(path.stat().st_size, name, max_bytes)
                yield from _arrivals(stream, name, max_bytes)
    except FileNotFoundError:
        raise UnreadableFileError(f"there is no file {name}") from None
    except OSError as error:
        raise UnreadableFileError(f"cannot read {name}: {error.strerror}") from None


def _arrivals(stream: io.BufferedIOBase, name: str, max_bytes: int | None) -> Iterator[bytes]:
    size = 0
    while chunk := stream.read1(_CHUNK):
        size += len(chunk)
        _check_size(size, name, max_bytes)
        yield chunk


def _check_size(size: int, name: str, max_bytes: int | None) -> None:
    if max_bytes is not None and size > max_bytes:
        raise UnreadableFileError(f"{name} is larger than the limit of {max_bytes:,} bytes")


def _decoded(chunks: Iterator[bytes], name: str) -> Iterator[str]:
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= len(codecs.BOM_UTF32) or head.endswith((b"\n", b"\r")):
            break
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    try:
        for chunk in chain([head], chunks):
            piece = decoder.decode(chunk)
            if "\0" in piece:
                raise UnreadableFileError(f"{name} is not plain text: save it as text or CSV")
            yield piece
        # DOS tools end even a UTF-16 file with a Ctrl-Z of one byte.
        if decoder.getstate()[0] != _END_OF_FILE.encode():
            yield decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        raise UnreadableFileError(f"{name} is damaged, or is not plain text") from None


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # In UTF-16 without a mark, each Latin letter has a zero byte, always on the same side.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _split(pieces: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Lines end at LF, CRLF or CR. An endless line is refused without waiting for its end."""
    number, rest, after_cr = 1, "", False
    for piece in filter(None, pieces):
        text = rest + (piece.removeprefix("\n") if after_cr else piece)
        after_cr = piece.endswith("\r")
        *lines, rest = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in lines:
            _check_length(line, name, number)
            yield number, line
            number += 1
        _check_length(rest, name, number)
    yield number, rest


def _check_length(line: str, name: str, number: int) -> None:
    if len(line) > MAX_LINE:
        raise UnreadableFileError(f"{name}, line {number}: longer than {MAX_LINE:,} characters")


def _mended(line: str) -> str:
    """A line that is not UTF-8 is taken for Windows-1252. A stream cannot be judged as a whole."""
    try:
        line.encode()
    except UnicodeEncodeError:
        raw = line.encode(errors="surrogateescape").removeprefix(codecs.BOM_UTF8)
        return raw.decode("cp1252", errors="replace")
    return line
