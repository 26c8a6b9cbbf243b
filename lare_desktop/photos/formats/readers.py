"""Chooses a reader by what a file holds, whatever its name. Decoders load when first needed."""

import re
from contextlib import suppress
from typing import BinaryIO

from PIL.ExifTags import Base

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.formats import common
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request
from lare_desktop.photos.tags.sources import tiff_directory

_SIGNATURE_BYTES = 64
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}.\0\0\0",
    "WebP": rb"RIFF....WEBP",
    "JPEG XL": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "RAW": rb"....ftypcrx |FUJIFILM|IIR[OS]|MMOR|IIU\0|\0MRM|FOVb|.{6}HEAPCCDR"
    rb"|II\*\0....(?:CR\x02|IIII)|MM\0\*....MMMM",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "AVIF": rb"....ftyp(?:avi[fs]|m[is]f1(?:....){1,8}avi[fs])",
    "HEIF": rb"....ftyp(?:he[iv][cxms]|m[is]f[12])",
}
_SENSOR_DATA = (32803, 34892)  # TIFF's photometric codes for a mosaic, and for linear RAW
_LARGEST_RAW_THUMBNAIL = 1024


def kind_of(file: BinaryIO) -> str | None:
    """The format's name, as a message would give it."""
    start = file.read(_SIGNATURE_BYTES)
    file.seek(0)
    if not start:
        raise PhotoError("an empty file")
    kinds = (kind for kind, pattern in _SIGNATURES.items() if re.match(pattern, start, re.DOTALL))
    return next(kinds, None)


def read(file: BinaryIO, kind: str | None, request: Request) -> Stored:
    match kind:
        case "JPEG":
            return common.read_jpeg(file, request)
        case "PNG":
            return common.read_png(file, request)
        case "GIF":
            return common.read_gif(file, request)
        case "BMP":
            return common.read_bmp(file, request)
        case "WebP":
            return common.read_webp(file, request)
        case "AVIF":
            return common.read_avif(file, request)
        case "HEIF":
            from lare_desktop.photos.formats.heif import read_heif

            return read_heif(file, request)
        case "JPEG XL":
            from lare_desktop.photos.formats.jpeg_xl import read_jpeg_xl

            return read_jpeg_xl(file, request)
        case "TIFF":
            return _read_tiff_or_raw(file, request)
        case "RAW":
            return _read_known_raw(file, request)
    if stored := _try_raw(file, request):  # LibRaw knows many rarer containers
        return stored
    raise PhotoError("not a photo, or in a format that cannot be read")


def _read_tiff_or_raw(file: BinaryIO, request: Request) -> Stored:
    """Most RAW files are TIFFs whose first page, if it can be shown at all, is a thumbnail."""
    page = tiff_directory(file)
    width, height = page.get(Base.ImageWidth, 0), page.get(Base.ImageLength, 0)
    is_sensor_data = page.get(Base.PhotometricInterpretation) in _SENSOR_DATA
    has_camera = Base.Make in page
    is_thumbnail = not (width and height and common.is_full_page(page))
    has_sensor_page = has_camera and is_thumbnail and Base.SubIFDs in page
    if Base.DNGVersion in page or is_sensor_data or has_sensor_page:
        return _read_known_raw(file, request)
    if is_thumbnail or (has_camera and max(width, height) <= _LARGEST_RAW_THUMBNAIL):
        stored = _try_raw(file, request)
        # LibRaw takes some plain TIFFs for sensor data, but then finds nothing larger in them.
        if stored and stored.full_size[0] * stored.full_size[1] > width * height:
            return stored
    file.seek(0)
    return common.read_tiff(file, request)


def _read_known_raw(file: BinaryIO, request: Request) -> Stored:
    from lare_desktop.photos.formats import raw

    try:
        file.seek(0)
        return raw.read_raw(file, request)
    except PhotoError:
        file.seek(0)
        if preview := raw.read_any_preview(file, request):
            return preview
        raise


def _try_raw(file: BinaryIO, request: Request) -> Stored | None:
    from lare_desktop.photos.formats import raw

    file.seek(0)
    with suppress(PhotoError):
        return raw.read_raw(file, request)
    return None
