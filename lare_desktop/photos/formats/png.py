"""The reader for PNG and APNG."""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from PIL.PngImagePlugin import PngImageFile

from lare_desktop.photos.files import read_at
from lare_desktop.photos.formats.common import code_points, read_whole
from lare_desktop.photos.formats.frames import fingerprint
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request

_CODE_POINTS = re.compile(rb"\0\0\0\x04cICP(.)(.)", re.DOTALL)
_SIGNATURE_BYTES = 8
_FRAMES = (b"IDAT", b"fdAT", b"fcTL")


def read(file: BinaryIO, request: Request) -> Stored:
    colour = code_points(file, _CODE_POINTS)
    source = _without_pixels(file) if request.tags_only else file
    try:
        image = PngImageFile(source)
    except (SyntaxError, ValueError):
        image = PngImageFile(_without_bad_chunks(source))
    stored = read_whole(image, "png", request, bytes_per_pixel=4)
    if image.is_animated:
        parts = (read_at(file, *span) for name, *span in _chunks(file) if name in _FRAMES)
        stored = replace(stored, frames=fingerprint(parts))
    return replace(stored, colour=colour or stored.colour)


def _chunks(png: BinaryIO) -> Iterator[tuple[bytes, int, int]]:
    """Each one's name, start and length, with its header and checksum."""
    start = _SIGNATURE_BYTES
    while len(header := read_at(png, start, 8)) == 8 and any(header):
        length, name = struct.unpack(">I4s", header)
        yield name, start, length + 12
        if name == b"IEND":
            return
        start += length + 12


def _without_pixels(png: BinaryIO) -> BinaryIO:
    """Pillow reaches the tags that follow the pixels only by decoding those."""
    kept = [read_at(png, *span) for name, *span in _chunks(png) if name not in (*_FRAMES, b"IEND")]
    whole = (chunk for chunk in kept if len(chunk) == int.from_bytes(chunk[:4]) + 12)
    return io.BytesIO(b"".join([read_at(png, 0, _SIGNATURE_BYTES), *whole, b"\0\0\0\0IDAT"]))


def _without_bad_chunks(png: BinaryIO) -> BinaryIO:
    """Viewers ignore an optional chunk that is damaged or oversized; Pillow refuses the file."""
    kept = [read_at(png, 0, _SIGNATURE_BYTES)]
    for name, start, length in _chunks(png):
        chunk = read_at(png, start, length)
        is_sound = zlib.crc32(chunk[4:-4]) == int.from_bytes(chunk[-4:])
        if name[:1].isupper() or (is_sound and name not in (b"zTXt", b"iTXt")):
            kept.append(chunk)
    return io.BytesIO(b"".join(kept))
