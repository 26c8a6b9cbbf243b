"""Hands a file to the decoders in such a way that a failing drive never passes for a short file."""

import errno
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from lare_desktop.core.errors import PhotoError

# Some decoders take a file whole. With its pixels, a larger one would not fit in 2 GB.
LARGEST_READ = 1_000_000_000
# Pillow steps over junk in a header byte by byte, which takes minutes in a gigabyte of it.
_LONGEST_JUNK = 1_000_000


@contextmanager
def opened(source: bytes | Path) -> Iterator[BinaryIO]:
    """If any read failed, ends in a PhotoError caused by an OSError with an errno.

    That holds whatever the decoder made of it: most keep the rows they have, or blame the file.
    """
    try:
        if isinstance(source, bytes):
            yield io.BytesIO(source)
            return
        with source.open("rb") as file:
            checked = _CheckedFile(file)
            try:
                yield cast(BinaryIO, checked)
            finally:
                if checked.failure:
                    raise checked.failure
    except OSError as error:
        raise PhotoError(f"cannot be read: {error.strerror or error}") from error


def size_of(file: BinaryIO) -> int:
    """Leaves the file at its start."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    return size


def read_at(file: BinaryIO, start: int, length: int = -1) -> bytes:
    file.seek(start)
    return file.read(length)


class _CheckedFile(io.BufferedIOBase):
    """Remembers a failed or short read. It has no `fileno`, so C libraries cannot go around it."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._size = size_of(file)
        self._position = 0
        self._single_bytes = 0
        self.failure: OSError | None = None

    def read(self, size: int | None = -1) -> bytes:
        left = max(self._size - self._position, 0)
        wanted = left if size is None or size < 0 else min(size, left)
        if wanted > LARGEST_READ:
            raise PhotoError(f"too large: a file of its kind may have {LARGEST_READ // 10**9} GB")
        self._single_bytes = self._single_bytes + 1 if wanted == 1 else 0
        if self._single_bytes > _LONGEST_JUNK:
            raise PhotoError("damaged: no picture follows its header")
        if self.failure:  # a failing drive can take half a minute over each try
            raise self.failure
        if not wanted:
            return b""
        try:
            self._file.seek(self._position)
            data = self._file.read(wanted)
            if len(data) < wanted:
                raise OSError(errno.EIO, "the drive gave only a part of it")
        except OSError as error:
            self.failure = error if error.errno else OSError(errno.EIO, str(error))
            raise
        self._position += wanted
        return data

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Never asks the system, whose refusal of a damaged offset would look like a read error."""
        position = (0, self._position, self._size)[whence] + offset
        if position < 0:
            raise ValueError("a position before the file's start")
        self._position = position
        return position

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
