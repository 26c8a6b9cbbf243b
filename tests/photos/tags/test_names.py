from datetime import datetime

import pytest
from PIL.ExifTags import Base

from lare_desktop.core.metadata import Metadata, Told
from lare_desktop.photos.decode import read_tags
from lare_desktop.photos.tags.merging import merge
from tests.photos.samples import encode, exif, quarters

BARE = Metadata(96, 64, "jpeg")


@pytest.mark.parametrize(
    ("name", "time"),
    [
        ("IMG-20170312-WA0003.jpg", "00:00:00"),
        ("Screenshot_20170312-194410_Maps.png", "19:44:10"),
        ("Screenshot_2017-03-12-19-44-10-123_com.app.jpg", "19:44:10"),
        ("Screenshot 2017-03-12 at 7.44.10\u202fPM.png", "19:44:10"),
        ("Capture d’écran 2017-03-12 à 19.44.10.png", "19:44:10"),
        ("signal-2017-03-12-194410.jpg", "19:44:10"),
        ("WhatsApp Image 2017-03-12 at 09.15.02 (1).jpeg", "09:15:02"),
        ("PXL_20170312_194410123.MP.jpg", "19:44:10"),
        ("IMG20170312194410.jpg", "19:44:10"),
        ("2017.03.12 anna_001.cr3", "00:00:00"),
        ("20170312_987654.jpg", "00:00:00"),
        ("Party 12.03.2017.jpg", "00:00:00"),
        ("12 March 2017.jpg", "00:00:00"),
        ("2017年3月12日.jpg", "00:00:00"),
    ],
)
def test_a_date_in_the_name(name, time):
    merged = merge(f"/2020-01-01/{name}", BARE, Told())
    assert (str(merged.taken), merged.taken_from) == (f"2017-03-12 {time}", "name")


@pytest.mark.parametrize(
    "name",
    [
        "IMG_2017.jpg",
        "DSC_20171399.jpg",
        "000020170312.jpg",
        "2017031245.jpg",
        "scan19120304.jpg",
        "20990101.jpg",
        "1489312345678.jpg",
        "20120304_10153012345678901_123456_n.jpg",
        "20170312-ab12-4cde-8f00-0123456789ab.jpg",
        "9f20170312cafe0123456789abcdef01.jpg",
        "03-04-2017.jpg",
        "marina 12 2017.jpg",
    ],
)
def test_a_counter_an_id_or_a_doubtful_date_is_none(name):
    merged = merge(name, BARE, Told())
    assert (merged.taken, merged.taken_from) == (None, None)


def test_a_chat_app_s_count_of_milliseconds():
    assert merge("mmexport1489320000123.jpg", BARE, Told()).taken == datetime.fromtimestamp(
        1489320000
    )


def test_the_tags_come_before_the_name():
    tagged = Metadata(96, 64, "jpeg", datetime(1984, 1, 1))
    assert merge("20170312.jpg", tagged, Told()).taken_from == "tags"


@pytest.mark.parametrize(
    ("path", "metadata", "expected"),
    [
        ("Bildschirmfoto 1.png", BARE, True),
        ("スクリーンショット.png", BARE, True),
        ("Pictures/Screenshots/1.jpg", BARE, True),
        ("IMG_1.PNG", Metadata(1170, 2532, "png"), True),
        ("a.png", Metadata(1920, 1080, "png"), True),
        ("a.jpg", Metadata(1920, 1080, "jpeg"), False),
        ("a.jpg", Metadata(2400, 1080, "jpeg", camera="Acme"), False),
        ("sunscreen.jpg", BARE, False),
    ],
)
def test_screenshots_by_name_and_size(path, metadata, expected):
    assert merge(path, metadata, Told()).told.is_screenshot == expected


def test_a_screenshot_by_its_tags():
    tags = read_tags(
        encode(quarters(), exif=exif(details={Base.UserComment: b"ASCII\0\0\0Screenshot"}))
    )
    assert merge("IMG_1.jpg", tags.metadata, tags.told).told.is_screenshot
