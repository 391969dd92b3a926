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


class Machine:
    """An instance that threads may share. After a trap, the next question gets a fresh one."""

    def __init__(self, tables: bytes, read_book: Callable[[], bytes] | None) -> None:
        self._tables, self._read_book = tables, read_book
        self._lock = threading.Lock()
        self._instance: Instance | None = None
        self._has_book = False
        self._knowledge: bytes | None = None

    def ask(
        self,
        kind: QuestionKind,
        question: bytes,
        *,
        book: bool = False,
        knowledge: bytes | None = None,
    ) -> bytes:
        """Return the engine's answer to a question.

        With `book`, the book is read first if it has not been. A question that is answered by
        sampling needs the `knowledge` of its table.
        """
        with self._lock:
            # It is put back only after a whole answer: Ctrl-C can leave it half loaded too.
            instance, self._instance = self._instance, None
            try:
                if instance is None:
                    instance, self._has_book, self._knowledge = Instance(), False, None
                    instance.ask(QuestionKind.LOAD_TABLES, self._tables)
                if book and self._read_book and not self._has_book:
                    instance.ask(QuestionKind.LOAD_BOOK, self._read_book())
                    self._has_book = True
                if knowledge and knowledge is not self._knowledge:
                    instance.ask(QuestionKind.LOAD_KNOWLEDGE, knowledge)
                    self._knowledge = knowledge
                answer = instance.ask(kind, question)
            except FAULTS as error:
                cause = str(error).strip().splitlines()[-1].strip()
                raise EngineError(f"the engine failed ({cause}); nothing is lost") from error
            self._instance = instance
            return answer
