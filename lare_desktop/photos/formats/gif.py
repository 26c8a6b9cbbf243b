"""The reader for GIF."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from PIL.GifImagePlugin import GifImageFile

from lare_desktop.photos.files import read_at
from lare_desktop.photos.formats.common import read_whole
from lare_desktop.photos.formats.frames import fingerprint
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request

_FRAME, _EXTENSION = b",", b"!"
_PALETTE_FLAGS = 10  # where the header tells of the shared palette, which starts 3 bytes on


def read(file: BinaryIO, request: Request) -> Stored:
    try:
        image = GifImageFile(file)
        has_frames = image.is_animated
    except (IndexError, struct.error):  # cut within the second frame's header
        file.seek(0)
        image = GifImageFile(file)
        has_frames = vars(image)["is_animated"] = False
    stored = read_whole(image, "gif", request, bytes_per_pixel=2)
    return replace(stored, frames=fingerprint(_frames(file))) if has_frames else stored


def _frames(gif: BinaryIO) -> Iterator[bytes]:
    """The palettes and the pixels. Tags are in extensions, which are left out."""
    yield _palette(gif, read_at(gif, _PALETTE_FLAGS, 3)[:1])
    while (block := gif.read(1)) in (_FRAME, _EXTENSION):
        if block == _FRAME:
            position = gif.read(9)
            yield position + _palette(gif, position[8:])
        gif.read(1)  # the size of a frame's codes, or the kind of an extension
        while length := int.from_bytes(gif.read(1)):
            data = gif.read(length)
            if block == _FRAME:
                yield data


def _palette(gif: BinaryIO, flags: bytes) -> bytes:
    has_one, bits = divmod(int.from_bytes(flags), 0x80)
    return gif.read(3 << (bits % 8 + 1)) if has_one else b""
