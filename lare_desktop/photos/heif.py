"""The reader for HEIC, HEIF and HIF."""

from dataclasses import replace
from typing import BinaryIO

import numpy as np
import pillow_heif
from pillow_heif.as_plugin import HeifImageFile

from lare_desktop.photos.colour import CodePoints
from lare_desktop.photos.common_formats import describe
from lare_desktop.photos.memory import Request, check_pixel_limit
from lare_desktop.photos.stored import Raster, Stored


def read_heif(file: BinaryIO, request: Request) -> Stored:
    image = HeifImageFile(file)
    check_pixel_limit(image.size)
    stored = describe(image, "heic")
    if not stored.colour and (nclx := image.info.get("nclx_profile")):
        colour = CodePoints(nclx["color_primaries"], nclx["transfer_characteristics"])
        stored = replace(stored, colour=colour)
    # libheif applies the container's rotation, which EXIF only repeats.
    return replace(stored, raster=_raster(image, file, request), orientation=1)


def _raster(image: HeifImageFile, file: BinaryIO, request: Request) -> Raster:
    side = request.short_side
    # `draft` picks an embedded thumbnail, if one is a true copy and at least that large.
    if not (side and image.draft(None, (side, side))):
        request.reserve(image.size, bytes_per_pixel=5 if image.info["bit_depth"] <= 8 else 10)
        try:
            whole = pillow_heif.open_heif(file)
            return np.asarray(whole) if whole.mode == "RGB" else whole.to_pillow()
        except (EOFError, ValueError, RuntimeError):
            if not image.draft(None, (1, 1)):  # a damaged file may still have a sound thumbnail
                raise
    image.load()
    return image
