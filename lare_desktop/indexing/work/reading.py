"""Reading a file whole, at a moment when nothing is writing to it."""

import hashlib
import os
import time
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.indexing.scan.listing import is_placeholder, stamp_of
from lare_desktop.store.records import Stamp

LARGEST_IN_MEMORY = 64 * 2**20
_ATTEMPTS = 3


@dataclass(frozen=True)
class FileRead:
    source: bytes | Path  # a very large file is left on disk for the decoder
    stamp: Stamp
    hash: bytes


def read_file(path: str) -> FileRead:
    """Raises OSError, also for a file that keeps changing."""
    for _ in range(_ATTEMPTS):
        info = os.stat(path)
        if is_placeholder(info):
            raise OSError("it is only in the cloud")
        stamp = stamp_of(info)
        _outlast_clock_tick(stamp)
        source: bytes | Path = Path(path)
        with open(path, "rb") as file:
            if stamp.size > LARGEST_IN_MEMORY:
                digest = hashlib.file_digest(file, "sha256")
            else:
                source = file.read()
                digest = hashlib.sha256(source)
        if stamp_of(os.stat(path)) == stamp:
            return FileRead(source, stamp, digest.digest())
    raise OSError("it is still being written")


def confirm_unchanged(read: FileRead) -> None:
    """For after the decoder has read a very large file again."""
    if isinstance(read.source, Path) and stamp_of(read.source.stat()) != read.stamp:
        raise OSError("it is still being written")


def _outlast_clock_tick(stamp: Stamp) -> None:
    """Waits until any further write would show in its times. FAT counts in steps of 2 seconds."""
    tick = 2.0 if stamp.ctime_ns % 10**9 == 0 else 0.02  # two of the kernel's longest ticks
    for time_ns in (stamp.mtime_ns, stamp.ctime_ns):
        age = time.time() - time_ns / 1e9
        if 0 <= age < tick:
            time.sleep(tick - age)
