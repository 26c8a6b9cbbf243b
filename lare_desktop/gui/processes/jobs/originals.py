"""Decoding the user's own files, in a process that a bad one may crash."""

from __future__ import annotations

import math
import os
import pickle
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.core.results import Result
from lare_desktop.gui.processes.serving import library

if TYPE_CHECKING:
    from lare_desktop.photos.decode import Photo

_PREVIEW_SIDE = 128  # for a chip's 22 px square, of an oblong picture, on a dense screen


def render(tile: Result, region: Box, longest: int) -> bytes:
    """A JPEG of that region, `longest` pixels long if the original has so many."""
    available = max(region.width * tile.width, region.height * tile.height)
    # Decoders reduce by powers of two, and in such steps panning finds the photo decoded already.
    reduction = 2 ** max(math.floor(math.log2(available / longest)), 0)
    short_side = min(tile.width, tile.height) // reduction if reduction > 1 else None
    photo = _decoded(tile.path, os.stat(tile.path).st_mtime_ns, short_side)
    return photo.crop_jpeg(region, longest)


def example_from_file(path: Path, box: Box | None = None) -> tuple[bytes, bytes]:
    return _example(path, box)


def example_from_library(tile: Result, box: Box | None) -> tuple[bytes, bytes]:
    """An offline photo's path may now be another drive's file."""
    return _example(tile.path if tile.online else library().thumbnail(tile.picture) or b"", box)


def _example(source: Path | bytes, box: Box | None) -> tuple[bytes, bytes]:
    """The pickled Example, and a small JPEG of what it shows."""
    from lare_desktop.photos.decode import INDEX_SIDE, decode

    preview = decode(source, INDEX_SIDE).crop_jpeg(box or WHOLE, _PREVIEW_SIDE)
    return pickle.dumps(library().encode_example(source, box)), preview


@lru_cache(maxsize=1)
def _decoded(path: Path, modified: int, short_side: int | None) -> Photo:
    from lare_desktop.photos.decode import decode

    return decode(path, short_side)
