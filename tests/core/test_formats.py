import pytest

from lare_desktop.core.formats import FORMATS, format_named, is_photo_name, is_video_name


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
