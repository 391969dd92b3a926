"""The tables that the coach knows. Its figures would be wrong at any other."""

from crib.core.errors import CribError
from crib.core.rules import Rules
from crib.engine.options import covers


class NotCoveredError(CribError):
    """The engine's figures were asked for at a table that it does not know."""


def not_covered(what: str) -> str:
    return f"{what} needs the expert's engine, which knows only the standard and short games"


def require_covered(rules: Rules, what: str) -> None:
    if not covers(rules):
        raise NotCoveredError(not_covered(what))
