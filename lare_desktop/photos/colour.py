"""Brings pixels of any depth and colour space to 8-bit sRGB, as a photo viewer shows them."""

import io
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageFilter

_Values = NDArray[np.float64]


class CodePoints(NamedTuple):
    """A colour space named by the numbers of ITU-T H.273, as HEIF, AVIF and PNG name it."""

    primaries: int
    transfer: int


ColourSpace = bytes | CodePoints | None  # bytes are an ICC profile, and None is sRGB

_BT709, _GAMMA_22, _LINEAR, _PQ, _HLG = 1, 4, 8, 16, 18
ADOBE_RGB = CodePoints(primaries=-1, transfer=_GAMMA_22)  # H.273 has no number for its primaries

_D65 = (0.3127, 0.3290)
_PRIMARIES = {  # x and y of red, green and blue
    _BT709: ((0.640, 0.330), (0.300, 0.600), (0.150, 0.060)),
    9: ((0.708, 0.292), (0.170, 0.797), (0.131, 0.046)),  # BT.2020
    11: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # DCI-P3
    12: ((0.680, 0.320), (0.265, 0.690), (0.150, 0.060)),  # Display P3
    ADOBE_RGB.primaries: ((0.640, 0.330), (0.210, 0.710), (0.150, 0.060)),
}
_HDR_WHITE = 203  # the cd/m2 of white paper in an HDR picture (ITU-R BT.2408)
_KNEE = 0.5  # HDR light above this share of white is compressed, to keep detail in highlights
_TABLE_SIDE = 52  # a node at every fifth level
_ICC_CODE_POINTS = re.compile(rb"cicp\0\0\0\0(.)([\x10\x12])", re.DOTALL)  # of PQ and HLG only


def flatten(image: Image.Image) -> Image.Image:
    """Opaque 8-bit L, RGB or CMYK. What was transparent is white."""
    if image.mode == "F" or image.mode.startswith("I"):
        white = 1.0 if image.mode == "F" else 65535.0
        levels = np.nan_to_num(np.asarray(image, dtype=np.float32)) * (255 / white)
        return Image.fromarray(levels.clip(0, 255).round().astype(np.uint8))
    if image.has_transparency_data:
        layer = image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(layer, mask=layer)
        return paper.convert("L") if image.mode in ("L", "LA") else paper
    if image.mode in ("L", "RGB", "CMYK"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def to_srgb(image: Image.Image, space: ColourSpace) -> Image.Image:
    """Takes what `flatten` gives."""
    if isinstance(space, bytes):
        if hdr := _ICC_CODE_POINTS.search(space):
            space = CodePoints(ord(hdr[1]), ord(hdr[2]))
        elif transform := _icc_transform(space, image.mode):
            return transform.apply(image)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if isinstance(space, CodePoints) and (table := _lookup_table(space)):
        return image.filter(table)
    return image


@lru_cache(maxsize=32)  # more profiles than a library's cameras and editors write
def _icc_transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None if the profile is one of the many spellings of sRGB, damaged, or not for this mode."""
    try:
        transform = ImageCms.ImageCmsTransform(
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")),
            mode,
            "RGB",
            flags=ImageCms.Flags.NOCACHE,  # threads share the transform
        )
    except (OSError, ValueError):
        return None
    if mode == "RGB":
        probe = (_colour_cube(6) * 255).round().astype(np.uint8)[None]
        shift = np.asarray(transform.apply(Image.fromarray(probe)), dtype=np.int16) - probe
        if np.abs(shift).mean() < 0.5:  # less than rounding to a level
            return None
    return transform


@lru_cache(maxsize=8)  # a table takes 1.7 MB, and few spaces are in use
def _lookup_table(space: CodePoints) -> ImageFilter.Color3DLUT | None:
    """None for a space that viewers show as sRGB."""
    primaries = space.primaries if space.primaries in _PRIMARIES else _BT709
    if primaries == _BT709 and space.transfer not in (_LINEAR, _PQ, _HLG):
        return None
    to_bt709 = np.linalg.solve(_to_xyz(_BT709), _to_xyz(primaries))
    light = (_to_light(_colour_cube(_TABLE_SIDE), space.transfer) @ to_bt709.T).clip(min=0)
    if space.transfer in (_PQ, _HLG):
        light = _compress_highlights(light)
    return ImageFilter.Color3DLUT(_TABLE_SIDE, srgb_signal(light.clip(max=1)).astype(np.float32))


def srgb_signal(light: _Values) -> _Values:
    """sRGB's curve, for linear light from 0 to 1."""
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def _colour_cube(side: int) -> _Values:
    """Evenly spaced colours from 0 to 1, with red changing fastest."""
    return np.indices((side, side, side)).reshape(3, -1)[::-1].T / (side - 1)


def _to_xyz(primaries: int) -> _Values:
    xyz = np.array([(x, y, 1 - x - y) for x, y in (*_PRIMARIES[primaries], _D65)]).T
    colours, white = xyz[:, :3], xyz[:, 3] / _D65[1]
    matrix: _Values = colours * np.linalg.solve(colours, white)
    return matrix


def _to_light(signal: _Values, transfer: int) -> _Values:
    """Linear light, with white paper at 1. The HDR curves are those of ITU-R BT.2100."""
    if transfer == _PQ:
        power = signal ** (1 / 78.84375)
        ratio = (power - 0.8359375).clip(min=0) / (18.8515625 - 18.6875 * power)
        return np.asarray(10_000 / _HDR_WHITE * ratio ** (1 / 0.1593017578125))
    if transfer == _HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        scene = np.where(signal <= 0.5, signal**2 / 3, bright)
        luminance = scene @ np.array([0.2627, 0.6780, 0.0593])
        return np.asarray(1000 / _HDR_WHITE * scene * luminance[:, None] ** 0.2)
    if transfer == _LINEAR:
        return signal
    if transfer == _GAMMA_22:
        return signal**2.2
    return np.where(signal <= 0.04045, signal / 12.92, ((signal + 0.055) / 1.055) ** 2.4)


def _compress_highlights(light: _Values) -> _Values:
    """Scales the three channels alike, so that hues stay."""
    peak = light.max(axis=1, keepdims=True).clip(min=_KNEE)
    excess, room = peak - _KNEE, 1 - _KNEE
    compressed: _Values = light * (_KNEE + room * excess / (excess + room)) / peak
    return compressed
