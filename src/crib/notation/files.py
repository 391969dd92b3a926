"""People's text files, however they were saved, as numbered lines."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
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
_CHUNK = 1 << 18

Chunks = Callable[[], Iterator[bytes]]
"""Yields a file's bytes from the start, as often as it is called."""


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
    return _without_marks(re.sub("\r\n?", "\n", text))


def _without_marks(text: str) -> str:
    return text.replace("\ufeff", "").replace("\x1a", "")


def chunks_of(data: bytes | Chunks) -> Chunks:
    """Return some bytes as chunks, unless they are already."""
    if not isinstance(data, bytes):
        return data
    return lambda: (data[start : start + _CHUNK] for start in range(0, len(data), _CHUNK))


def first_bytes(chunks: Chunks, count: int) -> bytes:
    return bytes(islice(chain.from_iterable(chunks()), count))


def chunks_after(chunks: Chunks, count: int) -> Chunks:
    """Return the same file without its first few bytes."""

    def rest() -> Iterator[bytes]:
        unwanted = count
        for chunk in chunks():
            if kept := chunk[unwanted:]:
                yield kept
            unwanted = max(unwanted - len(chunk), 0)

    return rest


def can_be_read_twice(source: str | Path) -> bool:
    """Return whether it is a real file, and no pipe."""
    try:
        return str(source) != STANDARD_INPUT and Path(source).is_file()
    except OSError:  # Reading it will say why.
        return False


class TextLines:
    """The lines of a file. One in UTF-8, or in UTF-16 with its mark, is never in memory whole."""

    def __init__(self, chunks: Chunks, name: str) -> None:
        self._name = name
        has_mark = first_bytes(chunks, 2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        encoding = "utf_16" if has_mark else "utf_8"
        self._pieces: Callable[[], Iterable[str]] = lambda: _pieces(chunks(), encoding)
        if not (line_ends := _line_ends(self._pieces())):
            text = decoded(b"".join(chunks()), name)
            self._pieces, line_ends = lambda: [text], text.count("\n")
        self.count = line_ends + 1
        """Blank ones too."""

    def __iter__(self) -> Iterator[Line]:
        try:
            yield from _numbered(self._pieces(), self._name)
        except UnicodeError:
            raise UnreadableFileError(f"{self._name} changed while it was being read") from None


def _pieces(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Yield the text in pieces that end where a line does, or where the file does."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    held: list[str] = []
    for chunk in chunks:
        lines, end, rest = _without_marks(decoder.decode(chunk)).rpartition("\n")
        if end:
            yield "".join([*held, lines, end])
            held = []
        held.append(rest)
    yield "".join([*held, decoder.decode(b"", final=True)])


def _line_ends(pieces: Iterable[str]) -> int:
    """Count the line ends, or return 0 if the pieces show that the encoding is the wrong one."""
    count = 0
    try:
        for piece in pieces:
            if "\0" in piece:
                return 0
            count += piece.count("\n")
    except UnicodeError:
        return 0
    return count


def read_text(source: str | Path) -> str:
    """Return a file's whole text. `source` is a path, or `-` for standard input."""
    return decoded(read_bytes(source), file_name(source))


def read_bytes(source: str | Path) -> bytes:
    """Return the whole of such a file, as it is."""
    return b"".join(read_chunks(source))


def read_chunks(source: str | Path) -> Iterator[bytes]:
    """Yield such a file a chunk at a time, unless it is too large."""
    size = 0
    for chunk in _chunks(source):
        size += len(chunk)
        _check_size(size, file_name(source))
        yield chunk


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
            yield from _arriving(cast(io.BufferedIOBase, sys.stdin.buffer))
        elif path.is_dir():
            raise UnreadableFileError(f"{name} is a folder, not a file")
        else:
            with path.open("rb") as stream:
                _check_size(path.stat().st_size, name)
                yield from _arriving(stream)
    except FileNotFoundError:
        raise UnreadableFileError(f"there is no file {name}") from None
    except OSError as error:
        raise UnreadableFileError(f"cannot read {name}: {error.strerror}") from None


def _arriving(stream: io.BufferedIOBase) -> Iterator[bytes]:
    while chunk := stream.read1(_CHUNK):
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
