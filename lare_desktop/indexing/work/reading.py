"""Reading a file whole, at a moment when nothing is writing to it."""

import errno
import hashlib
import os
import time
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path

from lare_desktop.core.cloud import is_placeholder
from lare_desktop.core.formats import HEADER_BYTES, check_header, is_photo_name
from lare_desktop.indexing.scan.listing import stamp_of
from lare_desktop.store.records import Stamp

LARGEST_IN_MEMORY = 64 * 2**20  # holds most RAW files, and each worker thread may have one
_ATTEMPTS = 3  # outlasts an editor's save; a long copy is left to the next scan


@dataclass(frozen=True)
class FileRead:
    source: bytes | Path  # a very large file is left on disk for the decoder
    stamp: Stamp
    hash: bytes


def read_file(path: str) -> FileRead:
    """Raises OSError, also for a file that keeps changing, and PhotoError for a large non-photo."""
    for _ in range(_ATTEMPTS):
        info = os.stat(path)
        if is_placeholder(info):
            raise OSError("it is only in the cloud")
        stamp = stamp_of(info)
        _outlast_clock_tick(stamp)
        with open(path, "rb") as file:
            source, digest = _read(file, path, stamp.size)
            is_whole = file.tell() == stamp.size
        if stamp_of(os.stat(path)) == stamp:
            if not is_whole:
                raise OSError(errno.EIO, "the drive gave only a part of it")
            return FileRead(source, stamp, digest)
    raise OSError("it is still being written")


def _read(file: BufferedReader, path: str, size: int) -> tuple[bytes | Path, bytes]:
    """Its source and its hash."""
    if size <= LARGEST_IN_MEMORY:
        data = file.read(size)
        return data, hashlib.sha256(data).digest()
    header = file.read(HEADER_BYTES)
    if is_photo_name(path) and len(header) == min(size, HEADER_BYTES):
        check_header(header, size)
    file.seek(0)
    return Path(path), hashlib.file_digest(file, "sha256").digest()


def confirm_unchanged(read: FileRead) -> None:
    """For after the decoder has read a very large file again."""
    if isinstance(read.source, Path) and stamp_of(read.source.stat()) != read.stamp:
        raise OSError("it is still being written")


def _outlast_clock_tick(stamp: Stamp) -> None:
    """Waits until any further write would show in its times. FAT counts in steps of 2 seconds."""
    for time_ns in (stamp.mtime_ns, stamp.ctime_ns):
        tick = 2.0 if time_ns % 10**9 == 0 else 0.02  # two of the kernel's longest ticks
        age = time.time() - time_ns / 1e9
        if 0 <= age < tick:
            time.sleep(tick - age)
