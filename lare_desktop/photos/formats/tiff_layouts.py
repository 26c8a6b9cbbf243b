"""Reads, with tifffile, the TIFFs that Pillow refuses, garbles or would hold in memory whole."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL.ExifTags import GPS, Base
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.files import read_at
from lare_desktop.photos.formats.frames import fingerprint
from lare_desktop.photos.formats.samples import Samples, to_8_bits
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request, check_pixel_limit
from lare_desktop.photos.tags.sources import tiff_directory
from lare_desktop.photos.tags.values import Tags

_MODES: dict[int, tuple[str, int]] = {  # Pillow's name, and the samples that hold colour
    PHOTOMETRIC.MINISWHITE: ("L", 1),
    PHOTOMETRIC.MINISBLACK: ("L", 1),
    PHOTOMETRIC.PALETTE: ("RGB", 3),
    PHOTOMETRIC.RGB: ("RGB", 3),
    PHOTOMETRIC.YCBCR: ("RGB", 3),  # as JPEG's decoder gives it
    PHOTOMETRIC.SEPARATED: ("CMYK", 4),
    PHOTOMETRIC.CIELAB: ("LAB", 3),
}
_READ_AT_ONCE = 1 << 24  # tifffile's own 256 MB is over half of the memory budget
_ROWS_AT_ONCE = 256  # converting takes floats, and one strip may be the whole picture
_THUMBNAIL_SIDE = 256  # cameras add one of 160 pixels as a second page, and do not mark it

logging.getLogger("tifffile").setLevel(logging.CRITICAL)  # it reports every untidy tag


def read(file: BinaryIO, request: Request) -> Stored:
    pages = _pages(file)
    page = pages[0]
    size = (page.imagewidth, page.imagelength)
    check_pixel_limit(size)
    tags = _tags(page, file)
    frames = _fingerprint(pages, file)
    stored = Stored(None, "tiff", size, tags, tags.orientation, page.iccprofile, frames)
    if request.tags_only:
        return stored
    strip_bytes = np.prod(page.chunks, dtype=float) * page.bitspersample / 8
    request.reserve(size, page.samplesperpixel + 3 * strip_bytes / (size[0] * size[1]))
    samples = _samples(page)
    # Turned before it is reduced, as Pillow does it, so that either way gives one pixel hash.
    upright = replace(samples, values=_upright(samples.values, tags.orientation))
    return replace(stored, raster=upright, full_size=upright.size, orientation=1)


def pages_fingerprint(file: BinaryIO) -> bytes:
    """Empty if there is only one page, besides thumbnails and masks."""
    with suppress(ValueError, IndexError):  # Pillow reads some damaged files that tifffile does not
        return _fingerprint(_pages(file), file)
    return b""


def _pages(file: BinaryIO) -> list[TiffPage]:
    file.seek(0)
    tiff = TiffFile(file, is_ome=False)  # which would open the files that its tags name
    pages = [page for page in tiff.pages if isinstance(page, TiffPage) and page.imagewidth]
    first, *others = [page for page in pages if not (page.is_reduced or page.is_mask)] or pages[:1]
    smallest = min(_THUMBNAIL_SIDE, max(first.imagewidth, first.imagelength) // 4)
    return [first, *(page for page in others if max(page.imagewidth, page.imagelength) > smallest)]


def _fingerprint(pages: list[TiffPage], file: BinaryIO) -> bytes:
    def strips() -> Iterator[bytes]:
        for page in pages:
            for start, length in zip(page.dataoffsets, page.databytecounts, strict=False):
                yield read_at(file, start, length)

    return fingerprint(strips()) if len(pages) > 1 else b""


def _samples(page: TiffPage) -> Samples:
    is_jpeg = page.compression == COMPRESSION.JPEG
    if page.photometric not in _MODES or (page.photometric == PHOTOMETRIC.YCBCR and not is_jpeg):
        raise PhotoError("a TIFF file whose kind of colour cannot be read")
    mode, count = _MODES[page.photometric]
    samples = Samples(_values(page), mode, is_negative=page.photometric == PHOTOMETRIC.MINISWHITE)
    extra = page.extrasamples[:1]
    if samples.values.shape[2] <= count or extra == (EXTRASAMPLE.UNSPECIFIED,):  # a saved selection
        return samples
    return replace(
        samples, alpha="premultiplied" if EXTRASAMPLE.ASSOCALPHA in extra else "straight"
    )


def _values(page: TiffPage) -> NDArray[np.uint8]:
    """Eight bits a sample, converted strip by strip or tile by tile."""
    palette = page.colormap if page.photometric == PHOTOMETRIC.PALETTE else None
    count = page.samplesperpixel if palette is None else 3
    values = np.zeros((page.imagelength, page.imagewidth, count), np.uint8)
    for part, (plane, depth, top, left, _), _ in page.segments(
        maxworkers=1, buffersize=_READ_AT_ONCE
    ):
        if part is None or depth:
            continue
        _, height, width, samples = part.shape
        for row in range(0, height, _ROWS_AT_ONCE):
            rows = part[0, row : row + _ROWS_AT_ONCE]
            if palette is None:
                rows = to_8_bits(rows, page.bitspersample, is_grey=count == 1)
            elif not plane:
                rows, samples = palette.T[rows[..., 0].astype(np.uint16)] >> 8, count
            target = values[top + row :, left:, plane:][: len(rows), :width, :samples]
            target[:] = rows[: target.shape[0], : target.shape[1]]  # tiles overhang the edges
    return values


def _upright(values: NDArray[np.uint8], orientation: int) -> NDArray[np.uint8]:
    down, across = ((1, 1), (1, -1), (-1, -1), (-1, 1))[(orientation - 1) % 4]
    return (values.swapaxes(0, 1) if orientation > 4 else values)[::down, ::across]


def _tags(page: TiffPage, file: BinaryIO) -> Tags:
    tags = Tags()
    with suppress(Exception):  # damaged tags never cost a photo
        if page.parent.is_bigtiff and page.parent.byteorder == ">":
            tags.main = {tag.code: tag.value for tag in page.tags.values()}
            tags.add_xmp(tags.main.get(Base.XMLPacket))
            tags.add_iptc(tags.main.get(Base.IPTCNAA))
            tags.exif = _by_number(tags.main.get(Base.ExifOffset, {}), Base)
            tags.gps = _by_number(tags.main.get(Base.GPSInfo, {}), GPS)
            for angle in tags.gps.keys() & {GPS.GPSLatitude, GPS.GPSLongitude}:
                parts = tags.gps[angle]
                tags.gps[angle] = tuple(np.divide(parts[::2], np.maximum(parts[1::2], 1)))
        else:
            file.seek(0)
            tags.add_exif(tiff_directory(file))
    return tags


def _by_number(named: dict[str, Any], names: type[Base] | type[GPS]) -> dict[int, Any]:
    return {names[name]: value for name, value in named.items() if name in names.__members__}
