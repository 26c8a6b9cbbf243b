import io

import numpy as np
import pytest
import tifffile
from PIL import Image
from PIL.ExifTags import Base

from lare_desktop.photos.decode import decode
from tests.photos.samples import (
    CAMERA,
    POSITION,
    TAKEN,
    assert_has_all_tags,
    assert_shows_quarters,
    dng,
    encode,
    exif,
    quarters,
)

DEVELOPED = 60  # development brightens the picture


def is_magenta(photo):
    return np.allclose(photo.pixels()[5, 5], (255, 0, 255), atol=8)


@pytest.mark.parametrize("orientation", [1, 3, 6, 8])
@pytest.mark.parametrize("short_side", [100, None])
def test_a_raw_with_only_a_thumbnail_is_developed_upright(orientation, short_side):
    photo = decode(dng(orientation=orientation), short_side)
    metadata = photo.metadata
    assert (metadata.format, metadata.camera) == ("raw", "Acme One")
    assert (metadata.width, metadata.height) == ((600, 400) if orientation < 5 else (400, 600))
    assert min(photo.size) == (short_side or 400)
    assert_shows_quarters(photo, DEVELOPED)


def test_the_preview_is_used_only_if_large_enough():
    data = dng(preview=Image.new("RGB", (300, 200), "magenta"))
    assert is_magenta(decode(data, 200))
    assert decode(data, 200).metadata.width == 600
    assert_shows_quarters(decode(data, 201), DEVELOPED)
    assert_shows_quarters(decode(data, None), DEVELOPED)


def test_a_nearly_full_preview_serves_the_viewer():
    assert is_magenta(decode(dng(preview=Image.new("RGB", (588, 392), "magenta")), None))


@pytest.mark.parametrize("stored_as", [6, 1], ids=["as the sensor lay", "upright"])
def test_a_preview_is_turned_once(stored_as):
    photo = decode(dng(orientation=6, preview=quarters((200, 300), stored_as)), 200)
    assert (photo.metadata.width, photo.metadata.height, photo.size) == (400, 600, (200, 300))
    assert_shows_quarters(photo)


def test_a_crop_chosen_in_the_camera_holds_at_every_size():
    photo = decode(dng(preview=Image.new("RGB", (320, 320), "magenta")), None)
    assert is_magenta(photo)
    assert (photo.metadata.width, photo.metadata.height) == (400, 400)


def test_a_raw_of_an_unknown_camera_shows_its_largest_jpeg():
    tags = exif(CAMERA | {Base.Orientation: 8}, TAKEN, POSITION)[6:]
    previews = encode(Image.new("RGB", (16, 12))) + encode(quarters(orientation=8))
    photo = decode(b"MMOR" + tags[4:] + previews, 320)
    assert (photo.metadata.format, photo.size) == ("raw", (96, 64))
    assert_shows_quarters(photo)
    assert_has_all_tags(photo.metadata)


@pytest.mark.parametrize("shape", [(400, 600), (400, 600, 3)])
def test_a_16_bit_tiff_from_a_camera_is_not_taken_for_raw(shape):
    output = io.BytesIO()
    tags = [(Base.Make, "s", 0, "NIKON CORPORATION"), (Base.Model, "s", 0, "NIKON D90")]
    tifffile.imwrite(output, np.full(shape, 100 * 257, np.uint16), extratags=tags)
    photo = decode(output.getvalue(), 320)
    assert (photo.metadata.format, photo.metadata.camera) == ("tiff", "NIKON D90")
    assert (photo.pixels() == 100).all()


def test_a_film_scan_keeps_its_tones():
    output = io.BytesIO()
    tags = [(Base.Make, "s", 0, "Nikon"), (Base.Model, "s", 0, "Nikon COOLSCAN IV ED")]
    with tifffile.TiffWriter(output) as writer:
        writer.write(np.zeros((20, 30, 3), np.uint8), subfiletype=1, subifds=1, extratags=tags)
        writer.write(np.asarray(quarters((600, 400))), subfiletype=0, rowsperstrip=400)
    assert_shows_quarters(decode(output.getvalue(), 320))
