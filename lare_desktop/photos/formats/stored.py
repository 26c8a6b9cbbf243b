"""What each format's reader gives the decoder."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from lare_desktop.photos.colour import ColourSpace
from lare_desktop.photos.formats.samples import Samples
from lare_desktop.photos.memory import Size
from lare_desktop.photos.tags.values import Tags

# A decoder's own buffer comes as an array, which spares a full-size copy.
Raster = Image.Image | NDArray[np.uint8] | Samples


@dataclass(frozen=True)
class Stored:
    """A picture as its file stores it: not yet upright or sRGB, and perhaps a reduced copy."""

    raster: Raster | None  # to be ignored if only the tags were asked for
    format: str
    full_size: Size  # before the orientation is applied
    tags: Tags
    orientation: int = 1  # as in EXIF; what is still to be applied
    colour: ColourSpace = None
    frames: bytes = b""  # a fingerprint of all its frames or pages, if it has more than one
