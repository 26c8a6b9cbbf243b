import imagecodecs
import numpy as np
import pytest
from PIL import Image

from lare_desktop.photos.decode import decode
from tests.photos.samples import CAMERA, assert_shows_quarters, encode, exif, noise, quarters

KINDS = ["GIF", "PNG", "WEBP", "AVIF", "TIFF", "HEIF"]
BLACK = Image.new("RGB", (96, 64))


def frames(kind, first, *others, **tags):
    if kind == "JXL":
        return imagecodecs.jpegxl_encode(np.stack([*others, first]), lossless=True)
    return encode(first.copy(), kind, save_all=True, append_images=others, **tags)


@pytest.mark.parametrize("kind", [*KINDS, "JXL"])
def test_files_that_share_a_cover_are_different_pictures(kind):
    endings = [noise((96, 64)), quarters(orientation=3)]
    files = [frames(kind, quarters(), BLACK, ending) for ending in endings]
    assert len({decode(data, 32).pixel_hash() for data in files}) == 2


@pytest.mark.parametrize("kind", KINDS)
def test_new_tags_leave_an_animation_the_same_picture(kind):
    tags = {"comment": "Sailing"} if kind == "GIF" else {"exif": exif(CAMERA)}
    files = [frames(kind, quarters(), BLACK, **each) for each in ({}, tags)]
    assert files[0] != files[1]
    assert len({decode(data, 32).pixel_hash() for data in files}) == 1


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF", "TIFF"])
def test_blank_first_frames_are_passed_over(kind):
    fading = quarters().point(lambda level: level // 10)
    assert_shows_quarters(decode(frames(kind, BLACK, fading, quarters(), BLACK), None))


@pytest.mark.parametrize("kind", ["GIF", "PNG", "TIFF"])
def test_an_animation_cut_after_its_first_frame_still_shows_it(kind):
    data = frames(kind, quarters(), noise((96, 64)))
    first = len(encode(quarters(), kind)) + (70 if kind == "PNG" else 30)
    for length in [*range(first - 30 * (kind == "GIF"), first + 40), len(data) - 100]:
        assert_shows_quarters(decode(data[:length], None))


def test_a_camera_s_preview_is_no_second_picture():
    for kind, small in (("TIFF", BLACK.reduce(8)), ("MPO", BLACK)):
        alone = decode(encode(quarters(), kind), 32)
        assert decode(frames(kind, quarters(), small), 32).pixel_hash() == alone.pixel_hash()


def test_an_ordinary_picture_keeps_the_hash_that_libraries_hold():
    assert decode(encode(quarters(), "PNG"), 320).pixel_hash().hex().startswith("0277e66d0f6506af")
