"""The reader for JPEG XL."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO, NamedTuple

import brotli  # type: ignore[import-untyped]
import numpy as np
import pillow_jxl
from PIL import Image

from lare_desktop.photos.formats import jpeg
from lare_desktop.photos.formats.boxes import boxes
from lare_desktop.photos.formats.common import describe_blocks
from lare_desktop.photos.formats.frames import fingerprint
from lare_desktop.photos.formats.stored import Raster, Stored
from lare_desktop.photos.memory import Request, Size, check_pixel_limit

_CODESTREAM = b"\xff\x0a"
_TIFF = re.compile(rb"(?:II\*\0|MM\0\*).*", re.DOTALL)
_LARGEST_TAGS = 1 << 22  # a few bytes can unpack to gigabytes; real tags take under a megabyte
_HEADER_BYTES = 40  # the fields that are read take at most 32
_ASPECT_RATIOS = ((1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1))


class _Header(NamedTuple):
    size: Size  # upright
    is_animated: bool


def read(file: BinaryIO, request: Request) -> Stored:
    request.reserve_file(file)
    data = file.read()
    codestream = _codestream(data)
    size, is_animated = _header(b"".join(part[:_HEADER_BYTES] for part in codestream))
    check_pixel_limit(size)
    contents = {} if data.startswith(_CODESTREAM) else dict(_unpacked(*box) for box in boxes(data))
    exif = _TIFF.search(contents.get(b"Exif", b""))
    stored = replace(
        describe_blocks(
            "jxl", exif=exif[0] if exif else None, xmp=bytes(contents.get(b"xml ", b""))
        ),
        full_size=size,
        orientation=1,  # libjxl applies the codestream's, which EXIF only repeats
        frames=fingerprint(map(bytes, codestream)) if is_animated else b"",
    )
    if request.tags_only:
        return stored
    request.reserve(size, bytes_per_pixel=12)
    is_jpeg, info, decoded, profile, _ = pillow_jxl.Decoder()(data)
    if is_jpeg:  # a recompressed JPEG comes back as the original file
        return replace(jpeg.read(io.BytesIO(decoded), request), format="jxl")
    size = (info.width, info.height)
    raster: Raster
    if info.mode in ("RGB", "RGBA"):
        raster = np.frombuffer(decoded, np.uint8).reshape(info.height, info.width, -1)
    else:
        raster = Image.frombytes(info.mode.replace("F;16", "F"), size, decoded)
    colour = profile if profile and isinstance(profile, bytes) else stored.colour
    return replace(stored, raster=raster, full_size=size, colour=colour)


def _unpacked(name: bytes, data: memoryview) -> tuple[bytes, bytes | memoryview]:
    """The reference encoder compresses the boxes that hold tags."""
    if name == b"brob":
        with suppress(brotli.error):
            tags = brotli.Decompressor().process(data[4:], output_buffer_limit=_LARGEST_TAGS)
            return bytes(data[:4]), tags
    return name, data


def _codestream(data: bytes) -> list[memoryview]:
    """In one piece, or in numbered parts."""
    if data.startswith(_CODESTREAM):
        return [memoryview(data)]
    parts = ((name, part) for name, part in boxes(data) if name in (b"jxlc", b"jxlp"))
    return [part[4:] if name == b"jxlp" else part for name, part in parts]


def _header(codestream: bytes) -> _Header:
    """The decoder tells these only after decoding every pixel. The layout is ISO 18181-1's."""
    if not codestream.startswith(_CODESTREAM):
        raise ValueError("no codestream")
    bits = int.from_bytes(codestream[len(_CODESTREAM) : _HEADER_BYTES], "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, value = divmod(bits, 1 << count)
        return value

    def size(if_in_eighths: tuple[int, ...], otherwise: tuple[int, ...]) -> Size:
        def side() -> int:
            widths = if_in_eighths if in_eighths else otherwise
            return (8 if in_eighths else 1) * (take(widths[take(2) if widths[1:] else 0]) + 1)

        in_eighths = take(1)
        height = side()
        if ratio := take(3):
            across, down = _ASPECT_RATIOS[ratio - 1]
            return height * across // down, height
        return side(), height

    width, height = size((5,), (9, 13, 18, 30))
    if take(1) or not take(1):  # all is default, or there are no extra fields
        return _Header((width, height), is_animated=False)
    if take(3) + 1 > 4:  # the orientation
        width, height = height, width
    if take(1):  # a size at which to show it
        size((5,), (9, 13, 18, 30))
    if take(1):  # a preview's size
        size((0, 0, 5, 9), (6, 8, 10, 12))
    return _Header((width, height), is_animated=bool(take(1)))
