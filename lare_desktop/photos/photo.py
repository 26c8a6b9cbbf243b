"""A decoded photo, and the views of it that the model and the window need."""

import hashlib
import io
import math

import numpy as np
from PIL import Image

from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Metadata
from lare_desktop.core.vectors import Pixels


class Photo:
    """Upright sRGB pixels, often fewer than the file holds."""

    def __init__(self, image: Image.Image, metadata: Metadata) -> None:
        self._image = image
        self.metadata = metadata
        self.size: tuple[int, int] = image.size

    def view(self, box: Box, size: tuple[int, int]) -> Pixels:
        """The box, squashed to (width, height)."""
        return np.asarray(self._crop(box).resize(size, Image.Resampling.BICUBIC))

    def pixels(self) -> Pixels:
        return np.asarray(self._image)

    def pixel_hash(self) -> bytes:
        digest = hashlib.sha256(repr(self.size).encode())
        digest.update(self._image.tobytes())
        return digest.digest()

    def thumbnail(self) -> bytes:
        return _jpeg(_fit(self._image, 480), quality=72)

    def crop_jpeg(self, box: Box, longest: int | None = None) -> bytes:
        crop = self._crop(box)
        return _jpeg(_fit(crop, longest) if longest else crop, quality=92)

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


def _fit(image: Image.Image, longest: int) -> Image.Image:
    scale = longest / max(image.size)
    if scale >= 1:
        return image
    size = (math.ceil(image.width * scale), math.ceil(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC)


def _jpeg(image: Image.Image, quality: int) -> bytes:
    output = io.BytesIO()
    image.save(output, "JPEG", quality=quality)
    return output.getvalue()
