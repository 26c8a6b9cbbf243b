"""Readers for the formats that Pillow decodes itself. An animation gives its first frame."""

import io
import re
import struct
import zlib
from dataclasses import replace
from typing import BinaryIO

from PIL import Image, ImageFile, ImageSequence, JpegImagePlugin
from PIL.ExifTags import Base

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.colour import ADOBE_RGB, CodePoints, ColourSpace
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request, check_pixel_limit
from lare_desktop.photos.tags.sources import image_tags

_END_OF_JPEG = b"\xff\xd9"
_HEADER_BYTES = 1 << 16
_EXTENT = re.compile(rb"\0\0\0\x14ispe\0{4}(.{8})", re.DOTALL)
_AVIF_CODE_POINTS = re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL)
_PNG_CODE_POINTS = re.compile(rb"\0\0\0\x04cICP(.)(.)", re.DOTALL)


def read_jpeg(file: BinaryIO, request: Request) -> Stored:
    try:
        return _read_jpeg(file, request, salvage=False)
    except OSError:
        # Given an end marker, libjpeg draws all that it has read, even of a progressive file.
        file.seek(0)
        return _read_jpeg(io.BytesIO(file.read() + _END_OF_JPEG), request, salvage=True)


def _read_jpeg(file: BinaryIO, request: Request, salvage: bool) -> Stored:
    image = JpegImagePlugin.JpegImageFile(file)
    full_size = image.size
    check_pixel_limit(full_size)
    if request.short_side:
        image.draft(None, (request.short_side, request.short_side))
    # A progressive file's coefficients are all held at once, whatever size is asked for.
    coefficients = 2 * len(image.mode) if image.info.get("progressive") else 0
    request.reserve(full_size, coefficients + 4 * (image.width / full_size[0]) ** 2)
    if salvage:
        _load_what_there_is(image)
        _check_something_shows(image)
    else:
        image.load()
    return replace(describe(image, "jpeg"), full_size=full_size)


def read_png(file: BinaryIO, request: Request) -> Stored:
    from PIL import PngImagePlugin

    colour = _code_points(file, _PNG_CODE_POINTS)
    try:
        image = PngImagePlugin.PngImageFile(file)
    except (SyntaxError, ValueError):
        image = PngImagePlugin.PngImageFile(_without_bad_chunks(file))
    stored = _read_whole(image, "png", request, bytes_per_pixel=4)
    return replace(stored, colour=colour or stored.colour)


def read_gif(file: BinaryIO, request: Request) -> Stored:
    from PIL import GifImagePlugin

    return _read_whole(GifImagePlugin.GifImageFile(file), "gif", request, bytes_per_pixel=2)


def read_bmp(file: BinaryIO, request: Request) -> Stored:
    from PIL import BmpImagePlugin

    return _read_whole(BmpImagePlugin.BmpImageFile(file), "bmp", request, bytes_per_pixel=4)


def read_webp(file: BinaryIO, request: Request) -> Stored:
    from PIL import WebPImagePlugin

    class FirstFrame(WebPImagePlugin.WebPImageFile):
        def load_prepare(self) -> None:
            vars(self).pop("_decoder", None)  # it holds two full-size canvases for later frames
            super().load_prepare()

    return _read_whole(FirstFrame(file), "webp", request, bytes_per_pixel=12)


def read_avif(file: BinaryIO, request: Request) -> Stored:
    from PIL import AvifImagePlugin

    check_extents(peek_header(file))
    colour = _code_points(file, _AVIF_CODE_POINTS)
    stored = _read_whole(AvifImagePlugin.AvifImageFile(file), "avif", request, bytes_per_pixel=13)
    return replace(stored, colour=stored.colour or colour)


def read_tiff(file: BinaryIO, request: Request) -> Stored:
    from PIL import TiffImagePlugin

    image = TiffImagePlugin.TiffImageFile(file)
    tags = image_tags(image)  # while the file is open and on its first page
    pages = ImageSequence.Iterator(image)
    if not any(is_full_page(page.getexif()) for page in pages):  # stops on the first such page
        image.seek(0)
    stored = _read_whole(image, "tiff", request, bytes_per_pixel=10)
    return replace(stored, tags=tags, orientation=1)  # Pillow turns a TIFF as it loads it


def is_full_page(directory: Image.Exif) -> bool:
    """False for a TIFF page that is marked as the thumbnail of another."""
    return directory.get(Base.NewSubfileType) != 1


def describe(image: Image.Image, format_name: str) -> Stored:
    tags = image_tags(image)
    profile = image.info.get("icc_profile")
    colour: ColourSpace = ADOBE_RGB if tags.is_adobe_rgb else None
    if profile and isinstance(profile, bytes):
        colour = profile
    return Stored(image, format_name, image.size, tags, tags.orientation, colour)


def peek_header(file: BinaryIO) -> bytes:
    header = file.read(_HEADER_BYTES)
    file.seek(0)
    return header


def check_extents(header: bytes) -> None:
    """The pixel limit for AVIF and HEIF, whose decoders would only call such a file invalid."""
    for extent in _EXTENT.findall(header):
        check_pixel_limit(struct.unpack(">II", extent))


def _read_whole(
    image: ImageFile.ImageFile, format_name: str, request: Request, bytes_per_pixel: int
) -> Stored:
    check_pixel_limit(image.size)
    request.reserve(image.size, bytes_per_pixel)
    if not _load_what_there_is(image):
        _check_something_shows(image)
    return describe(image, format_name)


def _load_what_there_is(image: ImageFile.ImageFile) -> bool:
    """Keeps the rows before any damage, and says whether the picture is whole."""
    try:
        image.load()
    except (OSError, SyntaxError, ValueError, EOFError):
        image.tile = []
        return False
    return True


def _check_something_shows(image: Image.Image) -> None:
    if image.resize((32, 32), Image.Resampling.NEAREST).getcolors(1):
        raise PhotoError("damaged or cut short, with nothing that can be shown")


def _code_points(file: BinaryIO, pattern: re.Pattern[bytes]) -> CodePoints | None:
    """Pillow does not report these."""
    found = pattern.search(peek_header(file))
    return CodePoints(ord(found[1]), ord(found[2])) if found else None


def _without_bad_chunks(png: BinaryIO) -> BinaryIO:
    """Viewers ignore an optional chunk that is damaged or oversized; Pillow refuses the file."""
    png.seek(0)
    kept = [png.read(8)]
    while len(header := png.read(8)) == 8:
        length, name = struct.unpack(">I4s", header)
        body, checksum = png.read(length), png.read(4)
        is_sound = zlib.crc32(name + body) == int.from_bytes(checksum)
        if name[:1].isupper() or (is_sound and name not in (b"zTXt", b"iTXt")):
            kept += [header, body, checksum]
    return io.BytesIO(b"".join(kept))
