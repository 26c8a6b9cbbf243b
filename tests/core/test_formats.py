import pytest

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.formats import (
    FORMATS,
    check_header,
    format_named,
    is_photo_name,
    is_video_name,
)


@pytest.mark.parametrize("name", ["a.JPG", "a.b.heic", "IMG.CR3", "\udcff\n.png"])
def test_photo_names(name):
    assert is_photo_name(name) and not is_video_name(name)


@pytest.mark.parametrize("name", ["jpg", "a.jpg.xmp", "a.", "", "a.txt"])
def test_other_names(name):
    assert not is_photo_name(name) and not is_video_name(name)


def test_video_names():
    assert is_video_name("clip.MOV") and not is_photo_name("clip.MOV")


def test_formats_by_name_or_suffix():
    words = ["jpg", ".HEIF", "nef", "mp4"]
    assert [format_named(word) for word in words] == ["jpeg", "heic", "raw", None]
    assert tuple(format_named(name) for name in FORMATS) == FORMATS


def test_a_header_tells_the_format_or_refuses_a_large_file():
    assert check_header(b"\xff\xd8\xff\xe0", 2**30).name == "jpeg"
    assert check_header(b"II*\0\x10\0\0\0CR\x02\0", 2**30).name == "raw"
    assert check_header(bytes(64), 20_000_000) is None  # it may be a sensor's bare data
    with pytest.raises(PhotoError, match="not a photo"):
        check_header(bytes(64), 2**30)
