"""The one decoder behind the model, the thumbnails and the viewer."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.metadata import Metadata
from lare_desktop.photos.photo import Photo

__all__ = ["INDEX_SIDE", "Photo", "decode"]

INDEX_SIDE = 320  # for stage one, the pixel hash and thumbnails


def decode(source: bytes | Path, short_side: int | None) -> Photo:
    try:
        file = io.BytesIO(source) if isinstance(source, bytes) else source
        with Image.open(file, formats=["JPEG", "PNG"]) as opened:
            width, height = opened.size
            if opened.getexif().get(0x0112, 1) > 4:
                width, height = height, width
            metadata = Metadata(width, height, "png" if opened.format == "PNG" else "jpeg")
            if short_side:
                opened.draft("RGB", (short_side, short_side))
            image = ImageOps.exif_transpose(opened).convert("RGB")
    except (OSError, ValueError) as error:
        raise PhotoError("not a photo in a format that can be read") from error
    if short_side and min(image.size) >= 2 * short_side:
        image = image.reduce(min(image.size) // short_side)
    return Photo(image, metadata)
