"""Moments as they are stored for sorting: in microseconds since 1970."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


def ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK


def ticks_now() -> int:
    return ticks(datetime.now(UTC))


def moment_of(count: int) -> datetime:
    return _EPOCH + count * _TICK
