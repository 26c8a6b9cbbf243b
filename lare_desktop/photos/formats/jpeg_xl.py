"""The reader for JPEG XL."""

import io
import re
import struct
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

import brotli  # type: ignore[import-untyped]
import numpy as np
import pillow_jxl
from PIL import Image

from lare_desktop.photos.formats.common import describe, read_jpeg
from lare_desktop.photos.formats.stored import Raster, Stored
from lare_desktop.photos.memory import Request, Size, check_pixel_limit

_CODESTREAM = b"\xff\x0a"
_TIFF = re.compile(rb"(?:II\*\0|MM\0\*).*", re.DOTALL)
_LARGEST_TAGS = 1 << 22
_ASPECT_RATIOS = ((1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1))


def read_jpeg_xl(file: BinaryIO, request: Request) -> Stored:
    data = file.read()
    size = _claimed_size(data)
    check_pixel_limit(size)
    request.reserve(size, bytes_per_pixel=12)
    is_jpeg, info, decoded, profile, boxes = pillow_jxl.Decoder()(data)
    if is_jpeg:  # a recompressed JPEG comes back as the original file
        return replace(read_jpeg(io.BytesIO(decoded), request), format="jxl")
    size = (info.width, info.height)
    contents = dict(_unpacked(bytes(box.box_type), bytes(box.data)) for box in boxes)
    carrier = Image.Image()
    carrier.info = {"icc_profile": profile, "xmp": contents.get(b"xml ")}
    if exif := _TIFF.search(contents.get(b"Exif", b"")):
        carrier.info["exif"] = exif[0]
    raster: Raster
    if info.mode in ("RGB", "RGBA"):
        raster = np.frombuffer(decoded, np.uint8).reshape(info.height, info.width, -1)
    else:
        raster = Image.frombytes(info.mode.replace("F;16", "F"), size, decoded)
    # libjxl applies the codestream's orientation, which EXIF only repeats.
    return replace(describe(carrier, "jxl"), raster=raster, full_size=size, orientation=1)


def _unpacked(name: bytes, data: bytes) -> tuple[bytes, bytes]:
    """The reference encoder compresses the boxes that hold tags."""
    if name == b"brob":
        with suppress(brotli.error):
            tags = brotli.Decompressor().process(data[4:], output_buffer_limit=_LARGEST_TAGS)
            return data[:4], tags
    return name, data


def _claimed_size(data: bytes) -> Size:
    """Reads the size header, since the decoder tells the size only after decoding every pixel."""
    start = _codestream_start(data) + len(_CODESTREAM)
    bits = int.from_bytes(data[start : start + 9], "little")

    def take(count: int) -> int:
        nonlocal bits
        bits, value = divmod(bits, 1 << count)
        return value

    def side() -> int:
        return 8 * (take(5) + 1) if is_small else take((9, 13, 18, 30)[take(2)]) + 1

    is_small = take(1)
    height = side()
    if ratio := take(3):
        across, down = _ASPECT_RATIOS[ratio - 1]
        return height * across // down, height
    return side(), height


def _codestream_start(data: bytes) -> int:
    if data.startswith(_CODESTREAM):
        return 0
    box = 0
    while True:
        length, name = struct.unpack_from(">I4s", data, box)
        if name in (b"jxlc", b"jxlp"):
            return data.index(_CODESTREAM, box + (16 if length == 1 else 8))
        box += max(length, 8)
