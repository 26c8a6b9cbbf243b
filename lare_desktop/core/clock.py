"""Wall-clock times as the library stores them: seconds since 1970-01-01T00:00:00, with no zone."""

import time
from datetime import datetime, timedelta

_EPOCH = datetime(1970, 1, 1)


def to_seconds(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(seconds=1)


def from_seconds(seconds: int) -> datetime:
    return _EPOCH + timedelta(seconds=seconds)


def local_seconds(mtime_ns: int) -> int:
    """A file's time, as this computer's clock showed it."""
    seconds = mtime_ns // 10**9
    return seconds + time.localtime(max(seconds, 0)).tm_gmtoff  # Windows knows no earlier time
