"""The expert's engine: a value for every toss and play. Get one from `loading.engine()`."""

from crib.core.errors import CribError


class EngineError(CribError):
    """The engine's files are damaged, or it failed on a question."""


class NoEngineError(EngineError):
    """The engine's runtime has no library that loads on this computer."""

    def __init__(self) -> None:
        super().__init__(
            "the expert and the coach cannot run here, as wasmtime does not load (it needs a"
            " 64-bit x86 or ARM Python), but you can play the other opponents"
        )
