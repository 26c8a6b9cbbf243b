"""The reader for WebP."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from PIL.WebPImagePlugin import WebPImageFile

from lare_desktop.photos.files import read_at
from lare_desktop.photos.formats.common import read_whole
from lare_desktop.photos.formats.frames import fingerprint
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request

_FIRST_CHUNK = 12


class _Frugal(WebPImageFile):
    def load_prepare(self) -> None:
        if not self.is_animated:
            vars(self).pop("_decoder", None)  # it holds two full-size canvases for later frames
        super().load_prepare()


def read(file: BinaryIO, request: Request) -> Stored:
    request.reserve_file(file)
    image = _Frugal(file)
    stored = read_whole(image, "webp", request, bytes_per_pixel=12)
    return replace(stored, frames=fingerprint(_frames(file))) if image.is_animated else stored


def _frames(webp: BinaryIO) -> Iterator[bytes]:
    start = _FIRST_CHUNK
    while len(header := read_at(webp, start, 8)) == 8 and any(header):
        name, length = struct.unpack("<4sI", header)
        if name == b"ANMF":
            yield webp.read(length)
        start += 8 + length + length % 2
