"""Writing copies and crops into a folder, never over a file that is there."""

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lare_desktop.core.geometry import Box

_LONGEST_NAME = 255  # bytes, on every common file system


def export_copy(source: Path, folder: Path) -> None:
    with source.open("rb") as original, _new_file(folder, source.stem, source.suffix) as copy:
        shutil.copyfileobj(original, copy)
    with suppress(OSError):  # some shares and memory cards keep no times
        times = source.stat()
        os.utime(copy.name, ns=(times.st_atime_ns, times.st_mtime_ns))


def export_crop(source: Path, box: Box, folder: Path) -> None:
    from lare_desktop.photos.decode import decode

    jpeg = decode(source, None).crop_jpeg(box)
    with _new_file(folder, source.stem, " crop.jpg") as crop:
        crop.write(jpeg)


@contextmanager
def _new_file(folder: Path, stem: str, ending: str) -> Iterator[BinaryIO]:
    """`a.jpg`, else `a (2).jpg` and so on. A file that could not be finished is removed."""
    for attempt in itertools.count(1):
        tail = ending if attempt == 1 else f" ({attempt}){ending}"
        while stem and len(os.fsencode(stem + tail)) > _LONGEST_NAME:
            stem = stem[:-1]
        with suppress(FileExistsError):
            file = (folder / (stem + tail)).open("xb")
            break
    try:
        with file:
            yield file
    except BaseException:
        os.unlink(file.name)
        raise
