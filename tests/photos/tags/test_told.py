import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFile
from PIL.ExifTags import Base

from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Person, Told, WrittenPlace
from lare_desktop.photos.decode import decode, read_tags
from tests.photos.samples import (
    QUARTERS,
    bag,
    dng,
    encode,
    exif,
    mwg_face,
    photoshop_resource,
    psd,
    quarters,
    tiff,
    xmp,
)

FACE = Box(0.1, 0.2, 0.3, 0.4)
EVERYTHING = xmp(
    bag("d:subject", "Regatta", "Fish &amp; chips", "jpg")
    + bag("lr:hierarchicalSubject", "Events|Sport|regatta", "darktable|format|jpg")
    + bag("digiKam:TagsList", "Boats/Dinghy")
    + bag("d:title", "Første løp")
    + '<d:description><rdf:Alt><rdf:li xml:lang="de">Am Start</rdf:li>'
    '<rdf:li xml:lang="x-default">At the\n start</rdf:li></rdf:Alt></d:description>'
    + bag("Iptc4xmpExt:PersonInImage", "odile", "Tobiah")
    + mwg_face("Odile", FACE, (96, 64)),
    'xmlns:d="http://purl.org/dc/elements/1.1/" xmp:Rating="4" photoshop:City="Ghent"',
)
TOLD = Told(
    keywords=("Regatta", "Fish & chips", "Events", "Sport", "Boats", "Dinghy"),
    title="Første løp",
    caption="At the start",
    rating=4,
    people=(Person("Odile", FACE), Person("Tobiah")),
    place=WrittenPlace(city="Ghent"),
)
PIXELS = np.asarray(quarters())


def told(data):
    assert read_tags(data).told == decode(data, 32).told
    return read_tags(data).told


def jpeg_with(*segments):
    jpeg = encode(quarters())
    added = (struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body for marker, body in segments)
    return jpeg[:2] + b"".join(added) + jpeg[2:]


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "AVIF", "HEIF", "JXL"])
def test_xmp_tells_everything(kind):
    assert told(encode(quarters(), kind, xmp=EVERYTHING)) == TOLD


def test_xmp_in_editors_files_and_in_a_jpeg_s_extension():
    assert told(psd(PIXELS, resources=photoshop_resource(1060, EVERYTHING))) == TOLD
    packet = [(Base.XMLPacket, "B", len(EVERYTHING), EVERYTHING)]
    for layout in ({}, {"bigtiff": True, "byteorder": ">"}):
        assert told(tiff(PIXELS, extratags=packet, **layout)) == TOLD
    header = b"http://ns.adobe.com/xmp/extension/\0" + bytes(40)
    parts = ((0xE1, header + part) for part in (EVERYTHING[:500], EVERYTHING[500:]))
    assert told(jpeg_with(*parts)) == TOLD


def test_it_survives_being_stored():
    assert Told.from_json(TOLD.to_json()) == TOLD
    assert Told().to_json() == "{}"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_iptc(encoding):
    fields = [(25, "Café"), (25, "Harbour"), (120, "Lunch for Zoë"), (90, "Köln"), (5, "Pier")]
    encoded = ((number, text.encode(encoding)) for number, text in fields)
    block = b"".join(struct.pack(">BBBH", 0x1C, 2, n, len(text)) + text for n, text in encoded)
    block += bytes(-len(block) % 4)
    as_numbers = [(Base.IPTCNAA, "I", len(block) // 4, np.frombuffer(block, "<u4"))]
    expected = Told(("Café", "Harbour"), "Pier", "Lunch for Zoë", place=WrittenPlace(city="Köln"))
    assert told(jpeg_with((0xED, b"Photoshop 3.0\0" + photoshop_resource(1028, block)))) == expected
    assert told(tiff(PIXELS, extratags=as_numbers)) == expected


def test_exif_as_windows_writes_it():
    tags = {
        Base.XPKeywords: "猫; Garden\0".encode("utf-16-le"),
        Base.XPTitle: "Mío\0".encode("utf-16-le"),
        Base.ImageDescription: "Zoë's cat".encode(),
        Base.Rating: 5,
    }
    assert told(encode(quarters(), exif=exif(tags))) == Told(
        ("猫", "Garden"), "Mío", "Zoë's cat", 5
    )


@pytest.mark.parametrize(
    "stock",
    ["OLYMPUS DIGITAL CAMERA    ", "SONY DSC", "DCIM\\100GOPRO", "IMG_0042", "Acme", " " * 31],
)
def test_a_camera_s_stock_caption_is_none(stock):
    tags = exif({Base.ImageDescription: stock, Base.Make: "Acme"})
    assert told(encode(quarters(), exif=tags, xmp=xmp(bag("dc:description", stock)))) == Told()


def stored_place_of_green(orientation):
    image = quarters(orientation=orientation)
    rows, columns = np.nonzero((np.asarray(image) == QUARTERS[1]).all(axis=2))
    x, y = columns.min() / image.width, rows.min() / image.height
    return Box(x, y, x + 0.5, y + 0.5), image


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_a_face_is_boxed_on_the_upright_photo(kind, orientation):
    box, image = stored_place_of_green(orientation)
    region = f'MPReg:Rectangle="{box.x0}, {box.y0}, 0.5, 0.5" MPReg:PersonDisplayName="Ann"'
    microsoft = bag("MPRI:Regions", f"<rdf:Description {region}/>")
    packet = xmp(mwg_face("Bo", box, image.size) + f"<MP:RegionInfo>{microsoft}</MP:RegionInfo>")
    data = encode(image, kind, xmp=packet, exif=exif({Base.Orientation: orientation}))
    assert told(data).people == (("Bo", (0.5, 0, 1, 0.5)), ("Ann", (0.5, 0, 1, 0.5)))


def test_a_face_that_was_marked_upright_is_not_turned_again():
    tags = {"xmp": xmp(mwg_face("Bo", FACE, (96, 64))), "exif": exif({Base.Orientation: 6})}
    assert told(encode(quarters(orientation=6), **tags)).people == (("Bo", FACE),)


def test_entities_are_never_expanded():
    packet = b'<!DOCTYPE x [<!ENTITY a "word">]>' + xmp(bag("dc:subject", "&a;")).split(b"\n", 1)[1]
    assert told(encode(quarters(), xmp=packet)) == Told()


def test_endless_nesting_costs_no_photo():
    packet = xmp("<a:b>" * 5000 + "</a:b>" * 5000, 'xmp:Rating="2"')
    assert told(encode(quarters(), xmp=packet)) == Told(rating=2)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(0, len(EVERYTHING)), st.integers(0, 60), st.text(max_size=4))
def test_damaged_xmp_costs_no_photo_and_gives_plain_lines(start, length, patch):
    packet = EVERYTHING[:start] + patch.encode() + EVERYTHING[start + length :]
    found = told(encode(quarters(), xmp=packet))
    assert "".join([*found.keywords, found.caption or ""]).isprintable()


def test_tags_are_read_without_decoding(monkeypatch):
    kinds = ["JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "HEIF", "JXL"]
    files = [*(encode(quarters(), kind) for kind in kinds), psd(PIXELS), dng((96, 64))]
    files.append(
        encode(quarters(), "PNG", save_all=True, append_images=[Image.new("RGB", (96, 64))])
    )
    monkeypatch.setattr(ImageFile.ImageFile, "load_prepare", lambda _: pytest.fail("decoded"))
    found = [read_tags(data) for data in files]
    assert {(tags.metadata.width, tags.metadata.height) for tags in found} == {(96, 64)}
    assert [tags.has_frames for tags in found] == [False] * 11 + [True]
