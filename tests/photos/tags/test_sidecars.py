import json
from dataclasses import replace
from datetime import datetime

import pytest

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Metadata, Person, Told
from lare_desktop.photos.tags.merging import merge
from lare_desktop.photos.tags.sidecar_names import sidecars_of
from lare_desktop.photos.tags.sidecars import LARGEST, read_sidecar
from tests.photos.samples import bag, mwg_face, xmp

LONG = "a_very_long_name_that_a_phone_gave_to_a_picture_2014"
BARE = Metadata(96, 64, "jpeg")
TAGGED = Metadata(96, 64, "jpeg", datetime(2022, 2, 2, 10), "Acme", 48.858, 2.294)
OSLO = xmp(
    bag("dc:subject", "Blåbær") + mwg_face("Bo", Box(0, 0, 0.5, 0.25), (64, 96)),
    'exif:DateTimeOriginal="2016-08-20T15:00:00" xmp:Rating="0"\n'
    'exif:GPSLatitude="59,54.834N" exif:GPSLongitude="10,45.132E"',
).decode()
LISBON = {
    "description": "Zoë at the regatta",
    "creationTime": {"timestamp": "1700000000"},
    "photoTakenTime": {"timestamp": "1402488000"},
    "geoData": {"latitude": 38.7139, "longitude": -9.1394},
    "people": [{"name": "Zoë"}],
}


@pytest.fixture
def sidecar(tmp_path):
    def written(name, text, encoding="utf-8"):
        if not isinstance(text, str):
            text = json.dumps(text, ensure_ascii=False, indent=1)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_sidecar(tmp_path / name)

    return written


PAIRS = {
    "a.jpg": ("a.jpg.xmp", "a.xmp", "a.jpg.json"),
    "a.cr2": ("a.xmp",),
    "a-edited.jpg": ("a.jpg.json",),
    "a-modifie\u0301.jpg": ("a.jpg.json",),
    "B.JPG": ("b.XMP", "B.JPG.supplemental-metadata.json"),
    "B(1).JPG": ("B.JPG.supplemental-metadata(1).json",),
    "B-bearbeitet(1).JPG": ("B.JPG.supplemental-metadata(1).json",),
    "c(2).jpg": ("c(2).jpg.suppl.json",),
    "d(1).jpg": ("d.jpg(1).json",),
    "live.heic": ("live.heic.json",),
    "live.mp4": ("live.heic.json",),
    "live-edited.jpg": ("live.heic.json",),
    f"{LONG[:47]}.jpg": (f"{LONG[:46]}.json",),
    f"{LONG[:47]}(1).jpg": (f"{LONG[:46]}(1).json",),
    f"x{LONG[:43]}.jpg": (f"x{LONG[:43]}.j.json",),
}


def test_each_photo_gets_its_own_sidecars():
    others = ["a(1).jpg", "ab.jpg", "d.jpg", "metadata.json", "orphan.xmp", "notes.txt"]
    names = {*PAIRS, *others, *(name for found in PAIRS.values() for name in found)}
    assert sidecars_of(names) == PAIRS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_an_xmp_sidecar_wins(sidecar, encoding):
    read = sidecar("a.xmp", OSLO.replace("\n", "\r\n"), encoding)
    own = Told(("Cat",), caption="Hers", rating=3, people=(Person("bo"),), orientation=6)
    merged = merge("IMG_20170312.jpg", TAGGED, own, [read])
    assert (merged.taken, merged.taken_from) == (datetime(2016, 8, 20, 15), "sidecar")
    assert merged.place.label == "Oslo, Norway"
    face = Person("Bo", Box(0.75, 0, 1, 0.5))
    assert merged.told == replace(own, keywords=("Blåbær", "Cat"), rating=None, people=(face,))


def test_a_sidecar_s_own_creation_gives_way_to_the_tags(sidecar):
    read = sidecar("a.xmp", xmp("", 'xmp:CreateDate="2025-01-01"').decode())
    assert merge("a.jpg", TAGGED, Told(), [read]).taken_from == "tags"
    assert merge("a.jpg", BARE, Told(), [read]).taken_from == "sidecar"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("metadata", [BARE, TAGGED])
def test_takeout_s_time_becomes_that_of_its_place(sidecar, metadata, encoding):
    merged = merge("a.jpg", metadata, Told(), [sidecar("a.json", LISBON, encoding)])
    assert (merged.taken, merged.taken_from) == (datetime(2014, 6, 11, 13), "sidecar")
    assert merged.place.label == "Lisbon, Portugal"
    assert merged.told == Told(caption="Zoë at the regatta", people=(Person("Zoë"),))


def test_takeout_without_a_position_leaves_the_camera_s_clock_and_position(sidecar):
    read = sidecar("a.json", LISBON | {"geoData": {"latitude": 0.0, "longitude": 0.0}})
    assert merge("a.jpg", BARE, Told(), [read]).position is None
    assert merge("a.jpg", TAGGED, Told(), [read]).taken == datetime(2014, 6, 11, 14)  # in Paris
    in_tokyo = replace(BARE, taken=datetime(2014, 6, 11, 21))
    assert merge("a.jpg", in_tokyo, Told(), [read]).taken == in_tokyo.taken


@pytest.mark.parametrize(
    "record",
    [
        [1],
        {"shapes": [], "description": "labels"},
        dict.fromkeys(LISBON, 7),
        {"photoTakenTime": {"timestamp": "1e30"}, "geoData": {"latitude": "nan", "longitude": 1}},
    ],
)
def test_other_json_says_nothing(sidecar, record):
    assert merge("a.jpg", BARE, Told(), [sidecar("a.json", record)]) == merge("a.jpg", BARE, Told())


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.xmp", OSLO[:300], "damaged XMP sidecar: .* line"),
        ("a.xmp", "", "damaged XMP"),
        ("a.xmp", "<html/>", "holds no XMP"),
        ("a.json", '{"title": ', "damaged JSON sidecar: .* line"),
        ("a.json", "[" * 100_000, "damaged JSON"),
        ("a.xmp", " " * (LARGEST + 1), "may have 10 MB"),
    ],
    ids=range(6),
)
def test_a_damaged_or_huge_sidecar_has_a_reason(sidecar, name, text, reason):
    with pytest.raises(PhotoError, match=reason):
        sidecar(name, text)
