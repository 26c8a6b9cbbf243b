"""A decoded photo, and the views of it that the model and the window need."""

import hashlib
import io
import math

import numpy as np
from PIL import Image

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Metadata, Told

_THUMBNAIL_PIXELS = 480 * 360  # sharp in a grid's tile on a dense screen, and enough for the model
_THUMBNAIL_QUALITY = 65  # thumbnails are most of a library's size, and blocks show below this
_LONGEST = 2048  # of a thumbnail's sides: the texture size that every graphics card takes
_WORTH_SHRINKING = 0.93  # shrinking by less would blur more than it saves
_CROP_QUALITY = 92  # an exported crop is kept, so it should show no loss
_JPEG_LIMIT = 65_500  # the longest side that the format allows


class Photo:
    """Upright sRGB pixels, often fewer than the file holds."""

    def __init__(
        self, image: Image.Image, metadata: Metadata, told: Told | None = None, frames: bytes = b""
    ) -> None:
        self._image = image
        self._frames = frames  # a fingerprint of the file's frames, if it has more than this one
        self.metadata = metadata
        self.told = told or Told()
        self.size: tuple[int, int] = image.size

    def view(self, box: Box, size: tuple[int, int]) -> Pixels:
        """The box, squashed to (width, height)."""
        return np.asarray(self._crop(box).resize(size, Image.Resampling.BICUBIC))

    def pixels(self) -> Pixels:
        return np.asarray(self._image)

    def pixel_hash(self) -> bytes:
        """Libraries store it, so an ordinary file's must never change."""
        digest = hashlib.sha256(repr(self.size).encode())
        digest.update(self._image.tobytes())
        digest.update(self._frames)
        return digest.digest()

    def thumbnail(self) -> bytes:
        """Sized by area, so that a panorama keeps as much detail as any other photo."""
        width, height = self.size
        scale = min(math.sqrt(_THUMBNAIL_PIXELS / (width * height)), _LONGEST / max(self.size))
        image = _scaled(self._image, scale) if scale < _WORTH_SHRINKING else self._image
        return _jpeg(image, _THUMBNAIL_QUALITY)

    def crop_jpeg(self, box: Box, longest: int | None = None) -> bytes:
        crop = self._crop(box)
        scale = min(longest or _JPEG_LIMIT, _JPEG_LIMIT) / max(crop.size)
        return _jpeg(_scaled(crop, scale) if scale < 1 else crop, _CROP_QUALITY)

    def _crop(self, box: Box) -> Image.Image:
        width, height = self.size
        left, right = _span(box.x0, box.x1, width)
        top, bottom = _span(box.y0, box.y1, height)
        if (right - left, bottom - top) == self.size:
            return self._image
        return self._image.crop((left, top, right, bottom))


def _span(start: float, end: float, length: int) -> tuple[int, int]:
    """Whole pixels, at least one, inside the photo."""
    first = min(max(round(start * length), 0), length - 1)
    return first, min(max(round(end * length), first + 1), length)


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    size = (max(round(image.width * scale), 1), max(round(image.height * scale), 1))
    return image.resize(size, Image.Resampling.HAMMING, reducing_gap=3)


def _jpeg(image: Image.Image, quality: int) -> bytes:
    output = io.BytesIO()
    # Optimising holds every coefficient in memory, which only a small picture can afford.
    is_small = image.width * image.height <= 2 * _THUMBNAIL_PIXELS
    image.save(output, "JPEG", quality=quality, optimize=is_small)
    return output.getvalue()
