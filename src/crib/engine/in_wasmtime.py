"""The engine on a computer. No address in its memory leaves here."""

import sys
from collections.abc import Callable
from functools import cache
from struct import Struct

from crib.engine import EngineError, NoEngineError
from crib.engine.interface import COMPILED, QuestionKind

try:
    import wasmtime
except (ImportError, OSError, RuntimeError) as error:  # It loads its library as it is imported.
    raise NoEngineError from error

FAULTS = (wasmtime.Trap, wasmtime.WasmtimeError)
HEADER = Struct("<2I")
"""Of the mailbox: the kind of question, and the size of the question or of its answer."""


class _LeftAtExit:
    """Frees nothing once Python is ending.

    As Python ends, wasmtime's own module may be gone before what it would free.
    """

    def __del__(self, ending: Callable[[], bool] = sys.is_finalizing) -> None:
        if not ending():
            super().__del__()  # type: ignore[misc]


class _Runtime(_LeftAtExit, wasmtime.Engine): ...


class _Module(_LeftAtExit, wasmtime.Module): ...


class _Store(_LeftAtExit, wasmtime.Store): ...


@cache
def _compiled() -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    config.parallel_compilation = False  # Its threads would not survive a fork.
    runtime = _Runtime(config)
    try:
        return runtime, _Module(runtime, COMPILED.read_bytes())
    except (OSError, wasmtime.WasmtimeError) as error:
        raise EngineError(f"the engine, {COMPILED}, cannot be read; install Crib again") from error


class WasmtimeInstance:
    """One copy of the engine and its memory, for one thread at a time."""

    def __init__(self) -> None:
        runtime, module = _compiled()
        self._store = store = _Store(runtime)
        exports = wasmtime.Instance(store, module, []).exports(store)
        memory, reserve, ask, box = (exports[n] for n in ("memory", "reserve", "ask", "mailbox"))
        assert isinstance(memory, wasmtime.Memory) and isinstance(box, wasmtime.Func)
        assert isinstance(reserve, wasmtime.Func) and isinstance(ask, wasmtime.Func)
        self._memory, self._reserve, self._ask, self._box_at = memory, reserve, ask, box(store)
        self._inbox = self._mailbox = memoryview(b"")

    def ask(self, kind: QuestionKind, question: bytes) -> bytes:
        store, size = self._store, len(question)
        if size > len(self._inbox):
            start = self._reserve(store, size)
            whole = memoryview(self._memory.get_buffer_ptr(store)).cast("B")
            self._inbox, self._mailbox = whole[start : start + size], whole[self._box_at :]
        self._inbox[:size] = question
        if kind in (QuestionKind.LOAD_TABLES, QuestionKind.LOAD_BOOK, QuestionKind.LOAD_LAST_HOLES):
            self._inbox = memoryview(b"")  # The engine keeps it.
        HEADER.pack_into(self._mailbox, 0, kind, size)
        self._ask(store)
        return bytes(self._mailbox[HEADER.size :][: HEADER.unpack_from(self._mailbox)[1]])
