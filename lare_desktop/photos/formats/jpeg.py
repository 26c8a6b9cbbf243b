"""The reader for JPEG. Of an MPO or a motion photo, it gives the main picture."""

from dataclasses import replace
from typing import BinaryIO

from PIL.JpegImagePlugin import JpegImageFile

from lare_desktop.photos.formats.common import check_something_shows, describe, load_what_there_is
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request, check_pixel_limit


class _Unfinished(JpegImageFile):
    """Given an end marker, libjpeg draws all that it has read, even of a progressive file."""

    _ending = b"\xff\xd9"

    def load_read(self, read_bytes: int) -> bytes:
        if not (data := super().load_read(read_bytes)):
            data, self._ending = self._ending, b""
        return data


def read(file: BinaryIO, request: Request) -> Stored:
    try:
        return _read(JpegImageFile(file), request)
    except OSError:
        file.seek(0)
    return _read(_Unfinished(file), request)


def _read(image: JpegImageFile, request: Request) -> Stored:
    full_size = image.size
    check_pixel_limit(full_size)
    if not request.tags_only:
        if request.short_side:
            image.draft(None, (request.short_side, request.short_side))
        # A progressive file's coefficients are all held at once, whatever size is asked for.
        coefficients = 2 * len(image.mode) if image.info.get("progressive") else 0
        request.reserve(full_size, coefficients + 4 * (image.width / full_size[0]) ** 2)
        if isinstance(image, _Unfinished):
            load_what_there_is(image)
            check_something_shows(image)
        else:
            image.load()
    return replace(describe(image, "jpeg"), full_size=full_size)
