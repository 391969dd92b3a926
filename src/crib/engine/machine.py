"""The compiled loops in `engine.wasm`. Bytes go in and bytes come out."""

import sys
import threading
from collections.abc import Callable

from crib.engine import EngineError
from crib.engine.interface import QuestionKind

if sys.platform == "emscripten":
    from crib.engine.in_a_browser import FAULTS
    from crib.engine.in_a_browser import BrowserInstance as Instance
else:
    from crib.engine.in_wasmtime import FAULTS
    from crib.engine.in_wasmtime import WasmtimeInstance as Instance

Reader = Callable[[], bytes]


class Machine:
    """An instance that threads may share. After a trap, the next question gets a fresh one."""

    def __init__(
        self, tables: bytes, read_book: Reader | None, read_last_holes: Reader | None = None
    ) -> None:
        self._tables = tables
        self._readers = {
            QuestionKind.LOAD_BOOK: read_book,
            QuestionKind.LOAD_LAST_HOLES: read_last_holes,
        }
        self._lock = threading.Lock()
        self._instance: Instance | None = None
        self._loaded: set[QuestionKind] = set()
        self._knowledge: bytes | None = None
        self._spare: Machine | None = None

    def add_spare(self) -> None:
        """Have one more instance, which is loaded if a question finds all the others busy."""
        if self._spare:
            self._spare.add_spare()
        else:
            self._spare = Machine(self._tables, *self._readers.values())

    def ask(
        self,
        kind: QuestionKind,
        question: bytes,
        *,
        book: bool = False,
        last_holes: bool = False,
        knowledge: bytes | None = None,
    ) -> bytes:
        """Return the engine's answer to a question.

        With `book`, the book is read first if it has not been, and likewise with `last_holes`. A
        question that is answered by sampling needs the `knowledge` of its table.
        """
        if self._spare and self._lock.locked():
            return self._spare.ask(
                kind, question, book=book, last_holes=last_holes, knowledge=knowledge
            )
        wanted = {QuestionKind.LOAD_BOOK: book, QuestionKind.LOAD_LAST_HOLES: last_holes}
        with self._lock:
            # It is put back only after a whole answer: Ctrl-C can leave it half loaded too.
            instance, self._instance = self._instance, None
            try:
                if instance is None:
                    instance, self._loaded, self._knowledge = Instance(), set(), None
                    instance.ask(QuestionKind.LOAD_TABLES, self._tables)
                for load, read in self._readers.items():
                    if wanted[load] and read and load not in self._loaded:
                        instance.ask(load, read())
                        self._loaded.add(load)
                if knowledge and knowledge is not self._knowledge:
                    instance.ask(QuestionKind.LOAD_KNOWLEDGE, knowledge)
                    self._knowledge = knowledge
                answer = instance.ask(kind, question)
            except FAULTS as error:
                cause = str(error).strip().splitlines()[-1].strip()
                raise EngineError(f"the engine failed ({cause}); nothing is lost") from error
            self._instance = instance
            return answer
