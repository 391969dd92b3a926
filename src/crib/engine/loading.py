"""The engine with the shipped tables. Commands that never ask for it do not pay to import it."""

from __future__ import annotations

import threading
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crib.core.rules import Rules
    from crib.engine.analysis import Engine
    from crib.engine.evaluator import Evaluator

_lock = threading.Lock()
_spares = 0


def keep_spares(count: int) -> None:
    """Let so many more threads ask the engine at once. Call this before it is first asked."""
    global _spares
    _spares = count


def require_runtime() -> None:
    """Raise `NoEngineError` if the engine cannot run on this computer. No table is read."""
    import_module("crib.engine.machine")


def evaluator(rules: Rules) -> Evaluator:
    """Return the evaluator for a table."""
    if rules.is_six_card_for_two:
        return engine()
    from crib.engine.knowledge import table_like

    with _lock:
        return _sampler(table_like(rules))


def engine() -> Engine:
    """Return the evaluator for two players with six cards, which can also learn an opponent."""
    with _lock:
        return _shipped()


@cache
def _shipped() -> Engine:
    from crib.engine.analysis import Engine
    from crib.engine.tables import BOOK, SOLUTIONS, TABLES, Tables, read

    shipped = Engine(Tables(read(TABLES)), partial(read, BOOK), partial(read, SOLUTIONS))
    for _ in range(_spares):
        shipped.machine.add_spare()
    return shipped


@cache
def _sampler(table: str) -> Evaluator:
    from crib.engine.knowledge import knowledge_file
    from crib.engine.sampler import Sampler
    from crib.engine.tables import read

    return Sampler(_shipped().machine, read(knowledge_file(table)))
