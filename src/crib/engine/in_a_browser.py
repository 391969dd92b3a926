"""The engine in a browser, which runs it itself: see `worker/engine.js` in `pocket`."""

from browser_engine import instantiate
from pyodide.ffi import JsException

from crib.engine.interface import COMPILED, QuestionKind

FAULTS = (JsException,)


class BrowserInstance:
    def __init__(self) -> None:
        self._ask = instantiate(COMPILED.read_bytes())

    def ask(self, kind: QuestionKind, question: bytes) -> bytes:
        answer: bytes = self._ask(int(kind), question).to_bytes()
        return answer
