"""Pixels as plain samples, for the layouts of TIFF and Photoshop that Pillow has no mode for."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lare_desktop.photos.memory import Size


@dataclass(frozen=True)
class Samples:
    values: NDArray[np.uint8]  # rows, columns, and then the colours followed by any alpha
    mode: str  # Pillow's name for the colours: L, RGB, CMYK or LAB
    alpha: Literal["straight", "premultiplied"] | None = None
    is_negative: bool = False  # zero is white

    @property
    def size(self) -> Size:
        return self.values.shape[1], self.values.shape[0]

    def rows(self, top: int, bottom: int) -> Image.Image:
        """Opaque. What was transparent is white."""
        values = self.values[top:bottom]
        size, count = (values.shape[1], values.shape[0]), Image.getmodebands(self.mode)
        colours = values[..., :count]
        opacity = values[..., count : count + 1]
        if self.alpha == "premultiplied":
            colours = (colours * np.uint16(255) // opacity.clip(min=1)).clip(max=255)
        if self.is_negative:
            colours = 255 - colours
        image = Image.frombytes(self.mode, size, colours.astype(np.uint8, copy=False).tobytes())
        if self.mode == "LAB":
            image = image.convert("RGB")
        if not self.alpha:
            return image
        paper = Image.new(image.mode, size, 0 if self.mode == "CMYK" else "white")
        paper.paste(image, mask=Image.frombytes("L", size, opacity.tobytes()))
        return paper


def to_8_bits(values: NDArray[Any], bits: int, is_grey: bool) -> NDArray[np.uint8]:
    """Rounds grey and cuts colours, as Pillow does, so that either way gives one pixel hash."""
    if values.dtype.kind == "f":
        return np.asarray((np.nan_to_num(values).clip(0, 1) * 255).round(), np.uint8)
    if values.dtype.kind == "i":
        values, bits = values.clip(min=0), bits - 1
    if bits == 8 or (bits > 8 and not is_grey):
        return np.asarray(values >> (bits - 8), np.uint8)
    return np.asarray((values.astype(np.float32) * (255 / (2**bits - 1))).round(), np.uint8)
