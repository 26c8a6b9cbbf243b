import io
import struct

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms
from PIL.ExifTags import IFD, Base, Interop

from lare_desktop.photos.decode import decode
from tests.photos.samples import (
    after_png_header,
    assert_shows_quarters,
    encode,
    exif,
    noise,
    png_chunk,
    quarters,
)

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# sRGB's (200, 40, 40) in two wider spaces.
RED_IN_P3, RED_IN_ADOBE_RGB = (184, 57, 49), (172, 44, 44)


def display_p3_profile():
    """sRGB's profile, with Display P3's colorants."""
    profile = bytearray(SRGB)
    colorants = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for name, xyz in colorants.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(name) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


def plain(colour, mode="RGB"):
    return Image.new(mode, (64, 64), colour)


def shown(data):
    return decode(data, 16).pixels()[8, 8].astype(int)


def with_code_points(kind, colour, primaries, transfer):
    if kind == "PNG":
        chunk = png_chunk(b"cICP", bytes([primaries, transfer, 0, 1]))
        return after_png_header(encode(plain(colour), kind), chunk)
    data = encode(plain(colour), kind, quality=95)
    start = data.index(b"colrnclx") + 8
    return data[:start] + struct.pack(">HH", primaries, transfer) + data[start + 4 :]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_an_icc_profile_is_applied(kind):
    data = encode(plain(RED_IN_P3), kind, icc_profile=display_p3_profile())
    np.testing.assert_allclose(shown(data), (200, 40, 40), atol=4)


@pytest.mark.parametrize("profile", [SRGB, b"not a profile"], ids=["sRGB", "damaged"])
def test_an_srgb_or_damaged_profile_changes_nothing(profile):
    photo = decode(encode(noise(), "PNG", icc_profile=profile), None)
    assert np.array_equal(photo.pixels(), np.asarray(noise()))


def test_a_colour_profile_on_a_grey_photo_is_ignored():
    assert list(shown(encode(plain(90, "L"), icc_profile=display_p3_profile()))) == [90, 90, 90]


def test_adobe_rgb_as_cameras_mark_it():
    details = {Base.ColorSpace: 0xFFFF, IFD.Interop: {Interop.InteropIndex: "R03"}}
    data = encode(plain(RED_IN_ADOBE_RGB), exif=exif(details=details), quality=95)
    np.testing.assert_allclose(shown(data), (200, 40, 40), atol=4)


@pytest.mark.parametrize("kind", ["PNG", "AVIF", "HEIF"])
def test_display_p3_named_by_code_points(kind):
    data = with_code_points(kind, RED_IN_P3, primaries=12, transfer=13)
    np.testing.assert_allclose(shown(data), (200, 40, 40), atol=4)


@pytest.mark.parametrize("kind", ["PNG", "AVIF", "HEIF"])
@pytest.mark.parametrize(
    ("transfer", "grey_card", "paper"), [(16, 97, 148), (18, 97, 191)], ids=["PQ", "HLG"]
)
def test_hdr_keeps_its_mid_tones_and_its_highlights(kind, transfer, grey_card, paper):
    """The signal levels are those of ITU-R BT.2408, where the grey card has 26 of 203 cd/m2."""
    grey, white, lamp = (
        shown(with_code_points(kind, (level,) * 3, 9, transfer))
        for level in (grey_card, paper, paper + 50)
    )
    np.testing.assert_allclose(grey, 100, atol=4)
    assert 215 < white[0] < lamp[0] - 10


# The JPEG XL encoder marks 16-bit grey as linear light, which shows brighter.
@pytest.mark.parametrize(("kind", "level"), [("PNG", 100), ("TIFF", 100), ("JXL", 168)])
def test_16_bit_grey_is_scaled_rather_than_clipped(kind, level):
    np.testing.assert_allclose(shown(encode(plain(100 * 257, "I;16"), kind)), level, atol=2)


@pytest.mark.parametrize("byteorder", "<>")
def test_16_bit_colour(byteorder):
    output = io.BytesIO()
    tifffile.imwrite(output, np.asarray(quarters(), np.uint16) * 257, byteorder=byteorder)
    assert_shows_quarters(decode(output.getvalue(), 16))


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("LAB", "TIFF"), ("P", "PNG")]
)
def test_other_colour_models(mode, kind):
    image = quarters().quantize() if mode == "P" else quarters().convert(mode)
    assert_shows_quarters(decode(encode(image, kind), 16))


def test_one_bit_pixels_average_to_grey():
    np.testing.assert_allclose(shown(encode(plain(128, "L").convert("1"), "PNG")), 128, atol=20)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF", "AVIF", "HEIF", "JXL"])
def test_transparency_lies_on_white(kind):
    np.testing.assert_allclose(shown(encode(plain((0, 0, 0, 64), "RGBA"), kind)), 191, atol=3)


@pytest.mark.parametrize(("mode", "kind"), [("P", "GIF"), ("P", "PNG"), ("L", "PNG")])
def test_a_transparent_colour_is_white(mode, kind):
    assert list(shown(encode(plain(0, mode), kind, transparency=0))) == [255, 255, 255]
