"""The reader for camera RAW: the embedded preview where it serves, or else LibRaw's development."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from typing import BinaryIO

import numpy as np
import rawpy
from PIL import Image, JpegImagePlugin

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.files import read_at
from lare_desktop.photos.formats import jpeg
from lare_desktop.photos.formats.common import describe
from lare_desktop.photos.formats.stored import Raster, Stored
from lare_desktop.photos.memory import Request, Size, check_pixel_limit
from lare_desktop.photos.tags.sources import raw_tags
from lare_desktop.photos.tags.values import Tags

_ORIENTATION_BY_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)  # from LibRaw's numbers to EXIF's
_JPEG_START = re.compile(rb"\xff\xd8\xff[\xc4\xdb\xe0-\xef]")
_JPEG_HEADER_BYTES = 1 << 18  # four segments of tags, at their largest, before the size
_NEARLY_FULL = 0.9  # a preview of this share of the sensor's side counts as full size
_SAME_SHAPE = 0.03  # a sensor's masked margins change its shape by less; 3:2 to 16:10 by more
_THUMBNAIL_SIDE = 300  # a smaller preview may be padded, so its shape says nothing

Preview = bytes | Image.Image  # a JPEG file, or pixels


def read(file: BinaryIO, request: Request) -> Stored:
    request.reserve_file(file)
    data = read_at(file, 0)
    try:
        return _read_with_libraw(data, request)
    except PhotoError:
        if preview := _read_any_preview(data, request):
            return preview
        raise


def read_if_known(file: BinaryIO, request: Request) -> Stored | None:
    """For a file that may well be something else."""
    with suppress(PhotoError):
        request.reserve_file(file)
        return _read_with_libraw(read_at(file, 0), request)
    return None


def _read_with_libraw(data: bytes, request: Request) -> Stored:
    try:
        with rawpy.imread(io.BytesIO(data)) as raw:
            return _read(raw, data, request)
    except rawpy.LibRawError as error:
        raise PhotoError("a RAW file that is damaged, or from a camera not yet known") from error


def _read_any_preview(data: bytes, request: Request) -> Stored | None:
    """The largest JPEG inside a RAW file that LibRaw cannot read, such as a very new camera's."""
    pixels_at = {}
    for found in _JPEG_START.finditer(data):
        with suppress(SyntaxError, OSError):
            width, height = _size(data[found.start() : found.start() + _JPEG_HEADER_BYTES])
            pixels_at[found.start()] = width * height
    for start in sorted(pixels_at, key=pixels_at.__getitem__, reverse=True):
        with suppress(PhotoError):
            preview = jpeg.read(io.BytesIO(data[start:]), request)
            tags = _best_tags(raw_tags(data), preview.tags)
            return replace(preview, format="raw", tags=tags, orientation=tags.orientation)
    return None


def _read(raw: rawpy.RawPy, data: bytes, request: Request) -> Stored:
    sizes = raw.sizes
    sensor = (round(sizes.width * sizes.pixel_aspect), sizes.height)
    check_pixel_limit(sensor)
    orientation = _ORIENTATION_BY_FLIP[sizes.flip % 8]
    tags = raw_tags(data)
    preview = _preview(raw)
    if preview is None or not _serves(_size(preview), sensor, request.short_side):
        try:
            if isinstance(preview, bytes):
                tags = _best_tags(tags, describe(_open(preview), "raw").tags)
            raster = None if request.tags_only else _develop(raw, sensor, tags, request)
            return Stored(raster, "raw", sensor, tags, orientation)
        except rawpy.LibRawError:  # such as a compression that LibRaw lacks
            if preview is None:
                raise
    if isinstance(preview, bytes):
        stored = jpeg.read(io.BytesIO(preview), request)
    else:
        stored = describe(preview, "raw")
    if orientation > 4 and _is_wide(stored.full_size) != _is_wide(sensor):
        orientation, sensor = 1, (sensor[1], sensor[0])  # this preview is upright already
    return replace(
        stored,
        format="raw",
        full_size=_framed(sensor, stored.full_size),
        tags=_best_tags(tags, stored.tags),
        orientation=orientation,
    )


def _preview(raw: rawpy.RawPy) -> Preview | None:
    with suppress(rawpy.LibRawError, NotImplementedError, SyntaxError, OSError):
        thumbnail = raw.extract_thumb().data
        if not isinstance(thumbnail, bytes):
            return Image.fromarray(thumbnail.squeeze())
        _open(thumbnail)
        return thumbnail
    return None


def _serves(preview: Size, sensor: Size, short_side: int | None) -> bool:
    """A cropped preview serves at any size, so that a box frames the same thing at every size."""
    wanted = min(short_side or min(sensor), _NEARLY_FULL * min(sensor))
    return min(preview) >= wanted or _is_cropped(preview, sensor)


def _is_cropped(preview: Size, sensor: Size) -> bool:
    change = (max(preview) / min(preview)) / (max(sensor) / min(sensor))
    return min(preview) >= _THUMBNAIL_SIDE and abs(change - 1) > _SAME_SHAPE


def _framed(sensor: Size, preview: Size) -> Size:
    """The full size of what the preview shows."""
    if _is_wide(preview) == _is_wide(sensor) and not _is_cropped(preview, sensor):
        return sensor
    scale = min(sensor[0] / preview[0], sensor[1] / preview[1])
    return round(preview[0] * scale), round(preview[1] * scale)


def _develop(raw: rawpy.RawPy, sensor: Size, tags: Tags, request: Request) -> Raster:
    # At half size each 2 x 2 cell of the sensor is one pixel, with nothing to interpolate.
    half = request.short_side is not None and min(sensor) >= 2 * request.short_side
    request.reserve(sensor, bytes_per_pixel=8 if half else 16)
    if "COOLSCAN" in (tags.camera or "").upper():  # a film scan is finished RGB already
        return (raw.raw_image_visible[..., :3] >> 8).astype(np.uint8)
    developed = raw.postprocess(
        half_size=half,
        use_camera_wb=True,
        user_flip=0,
        gamma=(2.4, 12.92),  # sRGB's curve
        demosaic_algorithm=rawpy.DemosaicAlgorithm.PPG,
    )
    return developed.squeeze()


def _best_tags(container: Tags, preview: Tags) -> Tags:
    best = container if container.camera else preview
    return replace(best, properties=preview.properties | container.properties)


def _open(preview: bytes) -> Image.Image:
    return JpegImagePlugin.JpegImageFile(io.BytesIO(preview))


def _size(preview: Preview) -> Size:
    return (_open(preview) if isinstance(preview, bytes) else preview).size


def _is_wide(size: Size) -> bool:
    return size[0] >= size[1]
