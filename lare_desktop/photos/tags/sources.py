"""Finds the tags in each kind of file. Damaged tags never cost a photo: what was read is kept."""

import io
import re
import struct
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, BinaryIO

from PIL import Image, JpegImagePlugin
from PIL.ExifTags import Base

from lare_desktop.photos.tags import photoshop
from lare_desktop.photos.tags.values import Tags

_RAW_HEADER_BYTES = 1 << 18  # a CR3's tags and XMP come before its previews, within 100 kB
_RAF_PREVIEW_POINTER = 84
_MORE_XMP = b"http://ns.adobe.com/xmp/extension/\0"
_MORE_XMP_HEADER = len(_MORE_XMP) + 40  # a checksum, a length and an offset
_TOLD_XMP = (b":subject", b":Region", b":description")
_PNG_TEXTS = {"Title": "dc:title", "Description": "dc:description", "Software": "xmp:CreatorTool"}
_OLYMPUS_TIME = re.compile(rb"\[picture info\].*?TimeDate=(\d{1,10})", re.DOTALL)
_CIFF_MAKE_AND_MODEL, _CIFF_TIME, _CIFF_DIRECTORIES = 0x080A, 0x180E, (0x2800, 0x3000)
_CIFF_DEPTH = 4  # cameras nest three deep; a damaged file could for ever


def image_tags(image: Image.Image) -> Tags:
    info = image.info
    tags = Tags(other_date=info.get("Creation Time"))
    if image.format == "PNG":
        tags.properties = {name: info[key] for key, name in _PNG_TEXTS.items() if key in info}
        with suppress(ValueError):
            _add_raw_profiles(tags, info)
    if image.format != "TIFF":  # whose XMP is among its EXIF
        tags.add_xmp(info.get("xmp"))
    if isinstance(resources := info.get("photoshop"), dict):
        tags.add_iptc(resources.get(photoshop.IPTC))
    tags.add_iptc(info.get("iptc"))
    with suppress(Exception):
        # A PNG's own getexif would decode a damaged picture again, looking for tags at its end.
        tags.add_exif(Image.Image.getexif(image))
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        with suppress(Exception):
            _add_more_xmp(tags, image)
            if Base.DateTimeOriginal not in tags.exif:
                _add_older_tags(tags, image)
    return tags


def raw_tags(data: bytes) -> Tags:
    """Empty where the tags are in the preview instead, as in Sigma's files."""
    tags = Tags()
    with suppress(Exception):
        if data[4:12] == b"ftypcrx ":
            _add_cr3_tags(tags, data[:_RAW_HEADER_BYTES])
        elif data[6:14] == b"HEAPCCDR":
            _add_ciff_tags(tags, data)
        elif data.startswith(b"FUJIFILM"):
            start, length = struct.unpack_from(">II", data, _RAF_PREVIEW_POINTER)
            return image_tags(
                JpegImagePlugin.JpegImageFile(io.BytesIO(data[start : start + length]))
            )
        elif data.startswith(b"\0MRM"):
            tags.add_exif(tiff_directory(io.BytesIO(data[data.index(b"\0TTW") + 8 :])))
        elif data.startswith((b"II", b"MM")):
            tags.add_exif(tiff_directory(io.BytesIO(data)))
    return tags


def tiff_directory(file: BinaryIO) -> Image.Exif:
    """The first directory of a TIFF, or of an ORF or RW2, which differ only in their signature."""
    header = file.read(16)
    exif = Image.Exif()
    exif.endian = _byte_order(header)
    exif.bigtiff = b"+" in header[2:4]
    (offset,) = struct.unpack_from(exif.endian + ("8xQ" if exif.bigtiff else "4xI"), header)
    exif.load_from_fp(file, offset)
    return exif


def _byte_order(data: bytes) -> str:
    return "<" if data.startswith(b"II") else ">"


def _add_cr3_tags(tags: Tags, header: bytes) -> None:
    """CR3 keeps each EXIF directory as a small TIFF, in a box of its own."""

    def directory(box: bytes) -> dict[int, Any]:
        start = header.find(box + b"II")
        return dict(tiff_directory(io.BytesIO(header[start + 4 :]))) if start >= 0 else {}

    tags.main = directory(b"CMT1")
    tags.exif = directory(b"CMT2")
    tags.gps = directory(b"CMT4")
    tags.add_xmp(header[header.index(b"<x:xmpmeta") : header.index(b"</x:xmpmeta>")])


def _add_raw_profiles(tags: Tags, info: dict[Any, Any]) -> None:
    """ImageMagick and older editors put tags in a PNG's text: a name, a length, then hex digits."""
    for kind in ("xmp", "APP1", "iptc", "8bim"):
        if text := info.get(f"Raw profile type {kind}"):
            block = bytes.fromhex("".join(text.split()[2:]))
            if kind in ("iptc", "8bim"):
                tags.add_iptc(photoshop.resources(block).get(photoshop.IPTC, block))
            elif not block.startswith(b"Exif"):
                tags.add_xmp(block.removeprefix(b"http://ns.adobe.com/xap/1.0/\0"))
            else:
                with suppress(Exception):
                    tags.add_exif(tiff_directory(io.BytesIO(block[6:])))
                    tags.main.pop(Base.Orientation, None)  # no viewer turns a PNG by this one


def _add_more_xmp(tags: Tags, jpeg: JpegImagePlugin.JpegImageFile) -> None:
    """XMP over 64 kB goes on in more segments. Phones' depth maps there are skipped."""
    parts = (part for _, part in jpeg.applist if part.startswith(_MORE_XMP))
    packet = b"".join(part[_MORE_XMP_HEADER:] for part in parts)
    if any(name in packet for name in _TOLD_XMP):
        tags.add_xmp(packet)


def _add_older_tags(tags: Tags, jpeg: JpegImagePlugin.JpegImageFile) -> None:
    """What Canon and Olympus cameras wrote before EXIF."""
    for marker, segment in jpeg.applist:
        if marker == "APP0" and segment[6:14] == b"HEAPJPGM":
            _add_ciff_tags(tags, segment)
        elif marker == "APP12" and (seconds := _OLYMPUS_TIME.search(segment)):
            tags.other_date = _clock_time(int(seconds[1]))


def _add_ciff_tags(tags: Tags, data: bytes) -> None:
    """CIFF is nested heaps, each ending in a table of its records."""
    order = _byte_order(data)

    def read(heap: memoryview, depth: int) -> None:
        (table,) = struct.unpack(order + "I", heap[-4:])
        (count,) = struct.unpack_from(order + "H", heap, table)
        for tag, size, start in struct.iter_unpack(order + "HII", heap[table + 2 :][: 10 * count]):
            record = heap[start : start + size]
            if tag == _CIFF_MAKE_AND_MODEL:
                tags.main[Base.Make], tags.main[Base.Model], *_ = bytes(record).split(b"\0")
            elif tag == _CIFF_TIME:
                tags.other_date = _clock_time(*struct.unpack_from(order + "I", record))
            elif tag & 0xF800 in _CIFF_DIRECTORIES and depth < _CIFF_DEPTH:
                read(record, depth + 1)

    (header_size,) = struct.unpack_from(order + "I", data, 2)
    read(memoryview(data)[header_size:], 0)


def _clock_time(seconds: int) -> str:
    return (datetime(1970, 1, 1) + timedelta(seconds=seconds)).isoformat()
