import numpy as np
import pytest

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.decode import decode
from tests.photos.samples import (
    CAMERA,
    POSITION,
    QUARTERS,
    TAKEN,
    assert_has_all_tags,
    assert_shows_quarters,
    encode,
    exif,
    photoshop_resource,
    psd,
    quarters,
)

RGB = np.asarray(quarters((36, 300)))
FULL = np.full((300, 36, 1), 255, np.uint8)
LAB = np.dstack(quarters((36, 300)).convert("LAB").split())
INDEXES = np.arange(4, dtype=np.uint8).reshape(2, 2, 1).repeat(8, 0).repeat(8, 1)
PALETTE = np.resize(np.array(QUARTERS, np.uint8), (256, 3)).T.tobytes()
KINDS = {
    "RGB": {"values": RGB},
    "with a saved selection": {"values": np.dstack([RGB, 0 * FULL])},
    "16 bits": {"values": RGB * np.uint16(257)},
    "linear floats": {"values": ((RGB / 255) ** 2.2).astype(np.float32)},
    "CMYK": {"values": np.dstack([RGB, FULL]), "mode": 4},
    "Lab": {"values": LAB, "mode": 9},
    "indexed": {"values": INDEXES, "mode": 2, "palette": PALETTE},
}


@pytest.mark.parametrize(("version", "packed"), [(1, False), (1, True), (2, True)])
@pytest.mark.parametrize("kind", KINDS)
def test_the_merged_picture_is_shown(kind, version, packed):
    photo = decode(psd(**KINDS[kind], version=version, packed=packed), None)
    assert photo.metadata.format == "psd"
    assert_shows_quarters(photo)


def test_grey_and_bitmap():
    assert (decode(psd(FULL // 2, mode=1), None).pixels() == 127).all()
    is_black = RGB[..., :1] < 100
    assert (decode(psd(is_black, mode=0), None).pixels() == ~is_black * 255).all()


def test_its_tags_are_read():
    tags = photoshop_resource(1058, exif(CAMERA, TAKEN, POSITION)[6:])
    data = psd(RGB, resources=photoshop_resource(1000, b"odd") + tags)
    assert_has_all_tags(decode(data, 32).metadata)


def test_without_a_merged_picture_its_thumbnail_is_shown_and_not_the_blank():
    unmerged = photoshop_resource(1057, b"\0\0\0\1\0")
    thumbnail = photoshop_resource(1036, bytes(28) + encode(quarters()))
    assert_shows_quarters(decode(psd(FULL, mode=1, resources=unmerged + thumbnail), None))
    with pytest.raises(PhotoError, match="Maximize Compatibility"):
        decode(psd(FULL, mode=1, resources=unmerged), None)
