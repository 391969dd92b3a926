"""Getting the engine without a wait: it loads in the background, and compiles on the first run."""

from __future__ import annotations

import sys
import threading
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING

from crib.core.game import Game
from crib.core.shuffle import routine_action
from crib.core.view import Phase
from crib.engine import EngineUnavailableError

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

_lock = threading.Lock()
_loading: Future[Engine] | None = None


def begin() -> Future[Engine]:
    """Start loading, if nothing has yet."""
    global _loading
    with _lock:
        if _loading is None:
            _loading = Future()
            # A daemon, so that leaving the game need not wait for the compiler.
            threading.Thread(target=_fill, args=(_loading,), name="engine", daemon=True).start()
        return _loading


def busy() -> bool:
    """Whether loading has begun and not yet ended."""
    return _loading is not None and not _loading.done()


def ready(within: float = 0) -> bool:
    """Whether `engine` would return, or fail, within a moment. Waits so many seconds to see."""
    return bool(wait([begin()], within).done)


def engine(*, for_tosses: bool = False) -> Engine:
    """The engine, once it has loaded. Few tosses need its book, so for them that is left shut."""
    while not ready(within=0.2):  # On Windows an endless wait would not hear Ctrl-C.
        continue
    loaded = begin().result()
    if not for_tosses:
        loaded.open_book()
    return loaded


def _fill(future: Future[Engine]) -> None:
    try:
        future.set_result(_load())
    except Exception as error:
        cause = f"{type(error).__name__}: {str(error).strip()}".splitlines()[0]
        future.set_exception(
            EngineUnavailableError(
                f"the expert's engine, which needs Numba, did not load ({cause})"
            )
        )


def _load() -> Engine:
    from crib.engine import jit

    try:
        return _warmed_up()
    except Exception:
        # A cache that is damaged, or on a full disk, should cost only time.
        jit.give_up_cache()
        compiled = ("crib.engine.kernels", "crib.engine.position", "crib.engine.analysis")
        for name in [name for name in sys.modules if name.startswith(compiled)]:
            del sys.modules[name]
        return _warmed_up()


def _warmed_up() -> Engine:
    """Numba compiles or loads a kernel when it is first called, so value a toss and a play."""
    from crib.engine.analysis import Engine
    from crib.engine.book import Book
    from crib.engine.tables import Tables

    tables = Tables.load()
    bookless, game = Engine(tables), Game.new(dealer=0)
    while not game.pegging.plays:
        if game.turn is not None and game.phase in (Phase.TOSS, Phase.PLAY):
            view = game.view(game.turn)
            game, _ = game.apply(view.action(bookless.options(view)[0].cards))
        else:
            game, _ = game.apply(routine_action(game, seed=0))
    bookless.book_odds(view)
    bookless.habits_shown(view)
    return Engine(tables, Book.load)
