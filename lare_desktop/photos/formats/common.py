"""What the readers of the formats that Pillow decodes have in common."""

import re
from dataclasses import replace
from typing import BinaryIO

from PIL import Image, ImageFile

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.colour import ADOBE_RGB, CodePoints, ColourSpace
from lare_desktop.photos.formats.frames import telling_frame
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request, check_pixel_limit
from lare_desktop.photos.tags.sources import image_tags

_HEADER_BYTES = 1 << 16  # sizes and code points come first, after a thumbnail's index at most
_GLANCE = (32, 32)  # enough points to tell that a few rows of a damaged picture were drawn


def read_whole(
    image: ImageFile.ImageFile, format_name: str, request: Request, bytes_per_pixel: int
) -> Stored:
    """`bytes_per_pixel` is the decoder's measured peak."""
    check_pixel_limit(image.size)
    if request.tags_only:
        return describe(image, format_name)
    # Pillow lays each later frame on a full-colour copy of the one before.
    has_frames = getattr(image, "is_animated", False)
    request.reserve(image.size, bytes_per_pixel + (12 if has_frames else 0))
    if not load_what_there_is(image):
        check_something_shows(image)
        return describe(image, format_name)
    stored = describe(image, format_name)
    return replace(stored, raster=telling_frame(image)) if has_frames else stored


def describe(image: Image.Image, format_name: str) -> Stored:
    tags = image_tags(image)
    profile = image.info.get("icc_profile")
    colour: ColourSpace = ADOBE_RGB if tags.is_adobe_rgb else None
    if profile and isinstance(profile, bytes):
        colour = profile
    return Stored(image, format_name, image.size, tags, tags.orientation, colour)


def describe_blocks(format_name: str, **blocks: bytes | None) -> Stored:
    """For a file that Pillow does not open. The blocks have the names of Pillow's `info`."""
    carrier = Image.Image()
    carrier.info = {name: block for name, block in blocks.items() if block}
    return describe(carrier, format_name)


def peek_header(file: BinaryIO) -> bytes:
    header = file.read(_HEADER_BYTES)
    file.seek(0)
    return header


def code_points(file: BinaryIO, pattern: re.Pattern[bytes]) -> CodePoints | None:
    """Pillow does not report these."""
    found = pattern.search(peek_header(file))
    return CodePoints(ord(found[1]), ord(found[2])) if found else None


def load_what_there_is(image: ImageFile.ImageFile) -> bool:
    """Keeps the rows before any damage, and says whether the picture is whole."""
    try:
        image.load()
    except (OSError, SyntaxError, ValueError, EOFError):
        image.tile = []
        return False
    return True


def check_something_shows(image: Image.Image) -> None:
    if image.resize(_GLANCE, Image.Resampling.NEAREST).getcolors(1):
        raise PhotoError("damaged or cut short, with nothing that can be shown")
