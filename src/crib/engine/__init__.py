"""The expert's engine: a value for every toss and play. Get one from `loading.engine()`."""

from crib.core.errors import CribError


class EngineUnavailableError(CribError):
    """The engine cannot run on this computer."""
