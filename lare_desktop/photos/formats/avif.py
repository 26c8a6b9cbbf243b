"""The reader for AVIF."""

import re
from dataclasses import replace
from typing import BinaryIO

from PIL.AvifImagePlugin import AvifImageFile

from lare_desktop.photos.files import read_at
from lare_desktop.photos.formats.boxes import check_extents, media_fingerprint
from lare_desktop.photos.formats.common import code_points, peek_header, read_whole
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request

_CODE_POINTS = re.compile(rb"colrnclx\0(.)\0(.)", re.DOTALL)


def read(file: BinaryIO, request: Request) -> Stored:
    check_extents(peek_header(file))
    colour = code_points(file, _CODE_POINTS)
    request.reserve_file(file)
    image = AvifImageFile(file)
    stored = read_whole(image, "avif", request, bytes_per_pixel=13)
    if image.is_animated:
        frames = media_fingerprint(read_at(file, 0), image.info.get("exif"), image.info.get("xmp"))
        stored = replace(stored, frames=frames)
    return replace(stored, colour=stored.colour or colour)
