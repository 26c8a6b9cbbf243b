"""Writing files into a folder, never over a file that is there."""

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

_LONGEST_NAME = 255  # bytes, on every common file system


def export_copy(source: Path, folder: Path) -> None:
    with source.open("rb") as original, new_file(folder, source, source.suffix) as copy:
        shutil.copyfileobj(original, copy)
    with suppress(OSError):  # some shares and memory cards keep no times
        times = source.stat()
        os.utime(copy.name, ns=(times.st_atime_ns, times.st_mtime_ns))


@contextmanager
def new_file(folder: Path, source: Path, ending: str) -> Iterator[BinaryIO]:
    """`a.jpg`, else `a (2).jpg` and so on. A file that could not be finished is removed."""
    stem = source.stem
    mode = source.stat().st_mode & 0o066 | 0o600  # a private photo's copy is private too
    for attempt in itertools.count(1):
        tail = ending if attempt == 1 else f" ({attempt}){ending}"
        while stem and len(os.fsencode(stem + tail)) > _LONGEST_NAME:
            stem = stem[:-1]
        with suppress(FileExistsError):
            file = open(folder / (stem + tail), "xb", opener=partial(os.open, mode=mode))  # noqa: SIM115
            break
    try:
        with file:
            yield file
    except BaseException:
        os.unlink(file.name)
        raise
