"""Compiling with Numba, and where the result is cached."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from platformdirs import user_cache_path

from crib.engine.layout import DESK, FACTS

F = TypeVar("F", bound=Callable[..., Any])

Facts = numba.from_dtype(FACTS)
Desk = numba.from_dtype(DESK)

wide = cast(Callable[[object], int], np.int64)
"""Numba compiles a kernel anew for each width of integer, and each literal, that it is given."""

COMPILED_IN = ("book", "habits", "hands", "jit", "layout", "tables")
"""The modules whose constants the kernels use."""

_caching = True


@cache
def cache_folder() -> Path | None:
    """Named for all the sources, since Numba misses an edit to a function in another file."""
    here = Path(__file__).parent
    sources = [*sorted(here.glob("kernels/*.py")), *(here / f"{name}.py" for name in COMPILED_IN)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    root = os.environ.get("CRIB_CACHE") or user_cache_path("crib-cribbage", appauthor=False)
    folder = Path(root, f"kernels-{digest[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def give_up_cache() -> None:
    """Compile without the cache from now on, and clear it so that the next run starts afresh."""
    global _caching
    _caching = False
    if folder := cache_folder():
        shutil.rmtree(folder, ignore_errors=True)


def kernel(signature: object = None, *, inline: bool = False) -> Callable[[F], F]:
    """Compile a function. Kernels release the GIL, so a review does not hold up a game."""

    def compile_it(function: F) -> F:
        folder = cache_folder() if _caching else None
        # Numba reads this as it decorates. A program that imports us may have its own.
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder or theirs)
        try:
            compiler = numba.njit(
                signature,
                cache=folder is not None,
                nogil=True,
                fastmath=True,
                error_model="numpy",
                forceinline=inline,
            )
            return cast(F, compiler(function))
        finally:
            numba.config.CACHE_DIR = theirs

    return compile_it
