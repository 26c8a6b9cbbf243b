"""The container of boxes that HEIF, AVIF and JPEG XL share."""

import re
import struct
from collections.abc import Iterator

from lare_desktop.photos.formats.frames import fingerprint
from lare_desktop.photos.memory import check_pixel_limit

_EXTENT = re.compile(rb"\0\0\0\x14ispe\0{4}(.{8})", re.DOTALL)
_BEFORE_EXIF = (b"\0\0\0\x06Exif\0\0", b"\0\0\0\0")


def boxes(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """The name and the contents of each outermost box."""
    start = 0
    while start + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, start)
        header = 8
        if length == 1:  # a longer number follows
            length, header = int.from_bytes(data[start + 8 : start + 16]), 16
        length = max(length or len(data) - start, header)
        yield name, memoryview(data)[start + header : start + length]
        start += length


def check_extents(header: bytes) -> None:
    """The pixel limit for AVIF and HEIF, whose decoders would only call such a file invalid."""
    for extent in _EXTENT.findall(header):
        check_pixel_limit(struct.unpack(">II", extent))


def media_fingerprint(data: bytes, exif: bytes | None, xmp: bytes | None) -> bytes:
    """Of every picture in an AVIF or a HEIF, whose tags lie among them."""
    media = b"".join(contents for name, contents in boxes(data) if name == b"mdat")
    if exif:
        for prefix in _BEFORE_EXIF:
            media = media.replace(prefix + exif.removeprefix(b"Exif\0\0"), b"")
    return fingerprint([media.replace(xmp or b"", b"")])
