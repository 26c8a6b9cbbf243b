"""The reader for Photoshop's PSD and PSB: the merged picture that follows the layers."""

import io
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO, NamedTuple

import numpy as np
from imagecodecs import packbits_decode
from numpy.typing import NDArray

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.colour import srgb_signal
from lare_desktop.photos.formats import jpeg
from lare_desktop.photos.formats.common import describe_blocks
from lare_desktop.photos.formats.samples import Samples, to_8_bits
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request, check_pixel_limit
from lare_desktop.photos.tags.photoshop import IPTC, resources

_BITMAP, _INDEXED = 0, 2
_MODES = {3: "RGB", 4: "CMYK", 9: "LAB"}  # the others are shown by their first channel
_THUMBNAIL, _ICC, _VERSION, _EXIF, _XMP = 1036, 1039, 1057, 1058, 1060  # numbers of resources
_THUMBNAIL_HEADER = 28
_UNCOMPRESSED, _PACKBITS = 0, 1
_ROWS_AT_ONCE = 256  # converting takes floats, so not a whole channel at once


class _Header(NamedTuple):
    version: int  # 2 in a PSB, whose lengths are twice as wide
    channels: int
    height: int
    width: int
    bits: int
    mode: int


def read(file: BinaryIO, request: Request) -> Stored:
    header = _Header(*struct.unpack(">4xH6xHIIHH", file.read(26)))
    size = (header.width, header.height)
    check_pixel_limit(size)
    palette = file.read(int.from_bytes(file.read(4)))
    found = resources(file.read(int.from_bytes(file.read(4))))
    file.seek(int.from_bytes(file.read(4 * header.version)), io.SEEK_CUR)  # over the layers
    profile = found.get(_ICC) if header.bits < 32 else None  # or it is for linear light
    stored = describe_blocks(
        "psd", exif=found.get(_EXIF), xmp=found.get(_XMP), iptc=found.get(IPTC), icc_profile=profile
    )
    stored = replace(stored, full_size=size, orientation=1)  # Photoshop stores it upright
    if request.tags_only:
        return stored
    if found.get(_VERSION, b"")[4:5] != b"\0":
        return replace(stored, raster=_merged(file, header, palette, request))
    if _THUMBNAIL not in found:
        raise PhotoError('saved with its layers alone: save it with "Maximize Compatibility"')
    thumbnail = jpeg.read(io.BytesIO(found[_THUMBNAIL][_THUMBNAIL_HEADER:]), request)
    return replace(stored, raster=thumbnail.raster, colour=None)


def _merged(file: BinaryIO, header: _Header, palette: bytes, request: Request) -> Samples:
    """Photoshop has laid it on white already, so its alpha channels are not needed."""
    mode = _MODES.get(header.mode, "L")
    count = len(mode)
    request.reserve((header.width, header.height), 4 if header.mode == _INDEXED else count)
    values = np.empty((header.height, header.width, count), np.uint8)
    for channel, top, data in _strips(file, header, count):
        values[top : top + _ROWS_AT_ONCE, :, channel] = _levels(data, header)
    if header.mode == _INDEXED:
        return Samples(np.frombuffer(palette, np.uint8).reshape(3, -1).T[values[..., 0]], "RGB")
    if mode == "LAB":  # Pillow takes a and b as signed
        values[..., 1:] ^= 0x80
    return Samples(values, mode, is_negative=mode == "CMYK")


def _strips(file: BinaryIO, header: _Header, count: int) -> Iterator[tuple[int, int, bytes]]:
    """The channel, the first row and the unpacked bytes of each run of rows."""
    compression = int.from_bytes(file.read(2))
    row_bytes = -(-header.width * header.bits // 8)
    if compression == _PACKBITS:
        kind = np.dtype(f">u{2 * header.version}")
        table = file.read(header.channels * header.height * kind.itemsize)
        lengths = np.frombuffer(table, kind).reshape(header.channels, header.height)
    elif compression != _UNCOMPRESSED:
        raise ValueError("an unknown compression")
    for channel in range(count):
        for top in range(0, header.height, _ROWS_AT_ONCE):
            expected = min(_ROWS_AT_ONCE, header.height - top) * row_bytes
            if compression == _PACKBITS:
                packed = file.read(int(lengths[channel, top : top + _ROWS_AT_ONCE].sum()))
                data = bytes(packbits_decode(packed, out=expected))
            else:
                data = file.read(expected)
            if len(data) < expected:
                raise EOFError
            yield channel, top, data


def _levels(data: bytes, header: _Header) -> NDArray[np.uint8]:
    if header.mode == _BITMAP:  # 1 is black
        rows = np.frombuffer(data, np.uint8).reshape(-1, -(-header.width // 8))
        return np.unpackbits(~rows, axis=1, count=header.width) * np.uint8(255)
    values = np.frombuffer(data, {8: "u1", 16: ">u2", 32: ">f4"}[header.bits])
    if header.bits == 32:
        values = srgb_signal(np.nan_to_num(values).clip(0, 1))
    return to_8_bits(values.reshape(-1, header.width), header.bits, is_grey=False)
