"""The one decoder behind the model, the thumbnails and the viewer."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.formats import HEADER_BYTES, MAX_PIXELS, RAW, check_header
from lare_desktop.core.metadata import Metadata, Told
from lare_desktop.photos import colour
from lare_desktop.photos.files import opened, size_of
from lare_desktop.photos.formats import readers
from lare_desktop.photos.formats.samples import Samples
from lare_desktop.photos.formats.stored import Raster, Stored
from lare_desktop.photos.memory import TOO_LARGE, Request
from lare_desktop.photos.photo import Photo
from lare_desktop.photos.tags.told import told_by

__all__ = ["INDEX_SIDE", "FileTags", "Photo", "decode", "read_tags"]

# For the first vectors, the pixel hash and thumbnails: above the models' 224 to 256 pixels, and
# within the eighth at which a camera's JPEG decodes fastest. Stored pixel hashes depend on it.
INDEX_SIDE = 320

_STRIP_PIXELS = 1_000_000  # a few megabytes at a time, in few enough steps to cost nothing
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Image.MAX_IMAGE_PIXELS = MAX_PIXELS  # Pillow's default refuses a 200-megapixel phone photo
# The C allocator keeps freed blocks of up to 32 MB for each thread; larger ones it gives back.
Image.core.set_block_size(64 << 20)  # type: ignore[attr-defined]
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")  # about untidy tags
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # we refuse those


class FileTags(NamedTuple):
    metadata: Metadata
    told: Told
    has_frames: bool  # more than one frame or page


def read_tags(source: bytes | Path) -> FileTags:
    """What `decode` would tell of the file, without decoding its pixels. Raises as it does."""
    with _reading(source, Request(INDEX_SIDE, tags_only=True)) as read:
        return _file_tags(read())


def decode(source: bytes | Path, short_side: int | None) -> Photo:
    """The upright sRGB photo, reduced by a whole factor that leaves at least `short_side` pixels.

    None asks for full size. Any thread may call this. Raises PhotoError, with the reason alone.
    If the drive failed, its cause is an OSError with an errno.
    """
    with _reading(source, Request(short_side)) as read:
        stored = read()
        assert stored.raster is not None
        tags, space, orientation = _file_tags(stored), stored.colour, stored.orientation
        image, frames = _reduced(stored.raster, short_side), stored.frames
        del stored  # frees the full-size pixels before the next copy is made
        image = colour.to_srgb(image, space)
        if orientation in _TURNS:
            image = image.transpose(_TURNS[orientation])
    image.info = {}  # or saving would copy the original's comment into thumbnails
    return Photo(image, tags.metadata, tags.told, frames)


@contextmanager
def _reading(source: bytes | Path, request: Request) -> Iterator[Callable[[], Stored]]:
    """Gives what reads the file, holds the request's memory, and explains every failure."""
    with opened(source) as file:
        size = size_of(file)
        kind = check_header(file.read(HEADER_BYTES), size)
        try:
            yield lambda: readers.read(file, kind, request)
        except PhotoError:
            raise
        except Image.DecompressionBombError as error:
            raise PhotoError(TOO_LARGE) from error
        except MemoryError as error:
            raise PhotoError("too large for the free memory") from error
        except Exception as error:  # decoders raise almost anything on damaged input
            if isinstance(error, OSError) and error.errno:  # the system failed, not the file
                raise
            raise PhotoError(f"a damaged or unsupported {(kind or RAW).title} file") from error
        finally:
            request.release()


def _file_tags(stored: Stored) -> FileTags:
    width, height = stored.full_size
    if stored.orientation > 4:
        width, height = height, width
    tags = stored.tags
    latitude, longitude = tags.position or (None, None)
    metadata = Metadata(width, height, stored.format, tags.taken, tags.camera, latitude, longitude)
    return FileTags(metadata, told_by(tags, (width, height)), bool(stored.frames))


def _reduced(raster: Raster, short_side: int | None) -> Image.Image:
    """Flattens and reduces strip by strip, so that no second full-size copy is ever made."""
    width, height = raster.shape[1::-1] if isinstance(raster, np.ndarray) else raster.size
    factor = max(min(width, height) // short_side, 1) if short_side else 1
    if isinstance(raster, Image.Image) and raster.format == "JPEG":  # flat, and the usual case
        return raster.reduce(factor) if factor > 1 else raster

    def strip(top: int, bottom: int) -> Image.Image:
        if isinstance(raster, Image.Image):
            rows = raster.crop((0, top, width, min(bottom, height)))
        elif isinstance(raster, Samples):
            rows = raster.rows(top, bottom)
        else:
            rows = Image.fromarray(raster[top:bottom])
        return colour.flatten(rows).reduce(factor)

    step = factor * max(_STRIP_PIXELS // (width * factor), 1)
    first = strip(0, step)
    reduced = Image.new(first.mode, (first.width, -(-height // factor)))
    reduced.paste(first)
    for top in range(step, height, step):
        reduced.paste(strip(top, top + step), (0, top // factor))
    return reduced
