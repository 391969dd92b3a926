"""Room for more than should be held in memory, in a temporary file."""

import weakref
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile

from crib.notation.files import Chunks, can_be_read_twice, read_chunks
from crib.storage.database import StorageError

_IN_MEMORY = 1 << 17
"""Bytes. A spool that stays smaller needs no file."""
_CHUNK = 1 << 16


class Spool:
    """Bytes that are added in turn and read back later. Its file goes when it does."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._size = 0

    def add(self, data: bytes) -> int:
        """Add some bytes, and return where they begin."""
        start = self._size
        try:
            self._file.seek(start)
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise StorageError(f"a temporary file cannot be written ({error.strerror})") from error
        self._size += len(data)
        return start

    def read(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)

    def chunks(self) -> Iterator[bytes]:
        """Yield everything that was added."""
        for start in range(0, self._size, _CHUNK):
            yield self.read(start, _CHUNK)


def file_chunks(source: str | Path) -> Chunks:
    """Return the chunks of a file. A pipe can be read only once, so it goes into a spool."""
    if can_be_read_twice(source):
        return partial(read_chunks, source)
    spool = Spool()
    for chunk in read_chunks(source):
        spool.add(chunk)
    return spool.chunks
