import io

import numpy as np
import pytest
from PIL import Image
from skimage import data

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.photos.decode import INDEX_SIDE, decode
from tests.photos.samples import CAMERA, QUARTERS, TAKEN, encode, exif, noise, quarters


def opened(jpeg):
    return Image.open(io.BytesIO(jpeg), formats=["JPEG"])


def test_a_view_is_a_crop_and_a_bicubic_squash():
    image = noise((200, 100))
    view = decode(encode(image, "PNG"), None).view(Box(0.1, 0.2, 0.6, 0.9), (32, 24))
    expected = image.crop((20, 20, 120, 90)).resize((32, 24), Image.Resampling.BICUBIC)
    assert np.array_equal(view, np.asarray(expected))


@pytest.mark.parametrize("box", [Box(1, 1, 1, 1), Box(0.9, 0.9, 1.5, 1.5)])
def test_an_empty_or_overhanging_box_stays_inside_the_photo(box):
    assert (decode(encode(quarters(), "PNG"), None).view(box, (4, 4)) == QUARTERS[3]).all()


def test_the_pixel_hash_follows_pixels_and_not_tags():
    def pixel_hash(image, **options):
        return decode(encode(image, **options), INDEX_SIDE).pixel_hash()

    assert pixel_hash(quarters()) == pixel_hash(quarters(), exif=exif(CAMERA, TAKEN))
    assert pixel_hash(quarters()) != pixel_hash(quarters(orientation=2))
    assert pixel_hash(Image.new("RGB", (8, 16))) != pixel_hash(Image.new("RGB", (16, 8)))


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ((800, 600), (480, 360)),
        ((100, 50), (100, 50)),
        ((3600, 400), (1247, 139)),
        ((9000, 1), (2048, 1)),
    ],
)
def test_thumbnail_sizes(size, expected):
    photo = decode(encode(Image.new("RGB", size)), INDEX_SIDE)
    assert opened(photo.thumbnail()).size == expected


def test_a_thumbnail_is_small_and_carries_no_tags():
    original = encode(Image.fromarray(data.astronaut()), exif=exif(CAMERA), comment="private")
    thumbnail = decode(original, INDEX_SIDE).thumbnail()
    assert len(thumbnail) < 30_000
    assert b"private" not in thumbnail and b"iPhone" not in thumbnail


def test_crops_shrink_but_never_grow():
    photo = decode(encode(quarters((400, 200))), None)
    crop = opened(photo.crop_jpeg(Box(0.5, 0, 1, 0.5), longest=1000))
    assert crop.size == (200, 100)
    np.testing.assert_allclose(crop.getpixel((100, 50)), QUARTERS[1], atol=4)
    assert opened(photo.crop_jpeg(WHOLE, longest=100)).size == (100, 50)
