"""The reader for TIFF, which is also the container of most RAW files."""

import struct
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

from PIL import Image, ImageSequence
from PIL.ExifTags import Base
from PIL.TiffImagePlugin import TiffImageFile

from lare_desktop.photos.files import read_at, size_of
from lare_desktop.photos.formats import raw, tiff_layouts
from lare_desktop.photos.formats.common import read_whole
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request
from lare_desktop.photos.tags.sources import image_tags, tiff_directory

_SENSOR_DATA = (32803, 34892)  # TIFF's photometric codes for a mosaic, and for linear RAW
_LARGEST_RAW_THUMBNAIL = 1024  # an unmarked first page up to this size may stand before a sensor's
_BIG_ENDIAN_BIGTIFF = b"MM\0+"  # Pillow misreads even its directories
# Pillow holds a compressed file whole, with all its layers. This is half of the memory budget.
_LARGEST_HELD_WHOLE = 225_000_000
_PILLOW_ALONE = ("raw", "jpeg", "tiff_jpeg")  # read in pieces, or rounded in a way of its own


def read(file: BinaryIO, request: Request) -> Stored:
    if read_at(file, 0, 4) == _BIG_ENDIAN_BIGTIFF:
        return tiff_layouts.read(file, request)
    if stored := _read_if_raw(file, request):
        return stored
    image = None
    with suppress(SyntaxError, KeyError, struct.error):  # a layout that Pillow refuses
        file.seek(0)
        first = TiffImageFile(file)
        tags = image_tags(first)  # while the file is open and on its first page
        pages = ImageSequence.Iterator(first)
        if not any(_is_full_page(page.getexif()) for page in pages):  # stops on the first such page
            first.seek(0)
        image = first
    if image is None or _is_garbled(image) or _is_too_large(image, file):
        return tiff_layouts.read(file, request)
    if image.info["compression"] != "raw":
        request.reserve_file(file)
    stored = read_whole(image, "tiff", request, bytes_per_pixel=10)
    frames = tiff_layouts.pages_fingerprint(file) if image.is_animated else b""
    return replace(stored, tags=tags, orientation=1, frames=frames)  # Pillow turns it as it loads


def _read_if_raw(file: BinaryIO, request: Request) -> Stored | None:
    """Most RAW files are TIFFs whose first page, if it can be shown at all, is a thumbnail."""
    file.seek(0)
    page = tiff_directory(file)
    width, height = page.get(Base.ImageWidth, 0), page.get(Base.ImageLength, 0)
    is_sensor_data = page.get(Base.PhotometricInterpretation) in _SENSOR_DATA
    has_camera = Base.Make in page
    is_thumbnail = not (width and height and _is_full_page(page))
    has_sensor_page = has_camera and is_thumbnail and Base.SubIFDs in page
    if Base.DNGVersion in page or is_sensor_data or has_sensor_page:
        return raw.read(file, request)
    if is_thumbnail or (has_camera and max(width, height) <= _LARGEST_RAW_THUMBNAIL):
        stored = raw.read_if_known(file, request)
        # LibRaw takes some plain TIFFs for sensor data, but then finds nothing larger in them.
        if stored and stored.full_size[0] * stored.full_size[1] > width * height:
            return stored
    return None


def _is_full_page(directory: Image.Exif) -> bool:
    """False for a page that is marked as the thumbnail of another."""
    return directory.get(Base.NewSubfileType) != 1


def _is_garbled(image: TiffImageFile) -> bool:
    """The layouts that Pillow opens, and then shows as noise, as a negative or at a wrong scale."""
    tags = image.tag_v2
    bits = tags.get(Base.BitsPerSample, (1,))[0]
    is_planar = tags.get(Base.PlanarConfiguration) == 2
    is_negative = tags.get(Base.PhotometricInterpretation) == 0
    is_plain = bits == 8 and not is_negative and image.mode in ("L", "RGB", "CMYK")
    if is_planar and not is_plain and image.mode not in ("1", "P"):
        return True
    is_swapped = tags.prefix == b"MM" and image.mode == "F"  # if compressed, once too often
    return image.mode in ("I", "La") or bits == 12 or (bits > 8 and is_negative) or is_swapped


def _is_too_large(image: TiffImageFile, file: BinaryIO) -> bool:
    return image.info["compression"] not in _PILLOW_ALONE and size_of(file) > _LARGEST_HELD_WHOLE
