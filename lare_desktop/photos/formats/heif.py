"""The reader for HEIC, HEIF and HIF."""

import io
from dataclasses import replace
from typing import BinaryIO

import numpy as np
import pillow_heif
from PIL.ExifTags import Base
from pillow_heif.as_plugin import HeifImageFile

from lare_desktop.photos.colour import CodePoints
from lare_desktop.photos.formats.boxes import check_extents, media_fingerprint
from lare_desktop.photos.formats.common import describe, peek_header
from lare_desktop.photos.formats.stored import Raster, Stored
from lare_desktop.photos.memory import Request, check_pixel_limit


def read(file: BinaryIO, request: Request) -> Stored:
    check_extents(peek_header(file))
    request.reserve_file(file)
    data = file.read()
    image = HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]
    check_pixel_limit(image.size)
    stored = describe(image, "heic")
    if not stored.colour and (nclx := image.info.get("nclx_profile")):
        colour = CodePoints(nclx["color_primaries"], nclx["transfer_characteristics"])
        stored = replace(stored, colour=colour)
    # libheif applies the container's rotation, which EXIF normally repeats. Some camera apps write
    # EXIF's alone: that counts if the picture still lies as a sensor does, wider than tall.
    orientation = stored.tags.main[Base.Orientation] = image.info["original_orientation"]
    if orientation not in range(2, 9) or image.width < image.height or _container_turns(data):
        orientation = 1
    if image.is_animated:  # a burst, or another collection of pictures
        frames = media_fingerprint(data, image.info.get("exif"), image.info.get("xmp"))
        stored = replace(stored, frames=frames)
    raster = None if request.tags_only else _raster(image, data, request)
    return replace(stored, raster=raster, orientation=orientation)


def _container_turns(data: bytes) -> bool:
    """Samsung's phones put these boxes after the pixels, so the header is not enough."""
    return b"\0\0\0\x09irot" in data or b"\0\0\0\x09imir" in data


def _raster(image: HeifImageFile, data: bytes, request: Request) -> Raster:
    side = request.short_side
    # `draft` picks an embedded thumbnail, if one is a true copy and at least that large.
    if not (side and image.draft(None, (side, side))):
        request.reserve(image.size, bytes_per_pixel=5 if image.info["bit_depth"] <= 8 else 10)
        try:
            whole = pillow_heif.open_heif(io.BytesIO(data))
            return np.asarray(whole) if whole.mode == "RGB" else whole.to_pillow()
        except (EOFError, ValueError, RuntimeError):
            if not image.draft(None, (1, 1)):  # a damaged file may still have a sound thumbnail
                raise
    image.load()  # type: ignore[no-untyped-call]
    return image
