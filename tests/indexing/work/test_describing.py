"""Tags, sidecars and names, from the files to searches."""

import json
from datetime import datetime

import pytest

from lare_desktop.core.geometry import WHOLE
from tests.indexing.harness import picture, put, query

XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF
 xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
 xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" {attributes}
 xmlns:mwg-rs="http://www.metadataworkinggroup.com/schemas/regions/"
 xmlns:stArea="http://ns.adobe.com/xmp/sType/Area#">
<dc:subject><rdf:Bag><rdf:li>{keyword}</rdf:li></rdf:Bag></dc:subject>{more}
</rdf:Description></rdf:RDF></x:xmpmeta>"""
FACE = """<mwg-rs:Regions rdf:parseType="Resource"><mwg-rs:RegionList><rdf:Bag><rdf:li>
<rdf:Description mwg-rs:Name="Ada Example" mwg-rs:Type="Face"><mwg-rs:Area stArea:x="0.5"
 stArea:y="0.25" stArea:w="0.2" stArea:h="0.1" stArea:unit="normalized"/></rdf:Description>
</rdf:li></rdf:Bag></mwg-rs:RegionList></mwg-rs:Regions>"""
IN_OSLO = (
    'exif:DateTimeOriginal="2016-08-20T10:00:00" exif:GPSLatitude="59,54.8N"'
    ' exif:GPSLongitude="10,45.0E" xmp:Rating="4"'
)


def xmp(keyword, attributes="", more=""):
    return XMP.format(keyword=keyword, attributes=attributes, more=more).encode()


def found(rig, text, why=None):
    results = rig.library.search(text, stacks=False)
    return sorted(it.path.name for it in results if why is None or why in it.why)


def test_a_sidecar_wins_and_a_change_to_it_is_noticed_without_reading_the_photo(rig, photos):
    put(photos / "a.jpg", picture(1, xmp=xmp("Inside", 'exif:DateTimeOriginal="2001-01-01"')))
    put(photos / "copy.jpg", (photos / "a.jpg").read_bytes())
    sidecar = put(photos / "a.xmp", xmp("Regatta", IN_OSLO))
    rig.index(photos)
    info = rig.library.photo(photos / "a.jpg")
    assert (info.metadata.taken, info.taken_from) == (datetime(2016, 8, 20, 10), "sidecar")
    assert (info.place, info.told.keywords) == ("Oslo, Norway", ("Regatta", "Inside"))
    for text in ("taken:2016", "place:oslo", "rating:4", "keyword:regatta"):
        assert found(rig, text) == ["a.jpg"]
    assert found(rig, "oslo", "place") == found(rig, "regatta", "keyword") == ["a.jpg"]

    put(sidecar, xmp("Picnic"))
    assert (rig.index().encoded, rig.reads) == (0, [])
    assert (found(rig, "picnic", "keyword"), found(rig, "regatta", "keyword")) == (["a.jpg"], [])
    assert (found(rig, "taken:2001"), found(rig, "place:oslo")) == (["a.jpg", "copy.jpg"], [])
    sidecar.unlink()
    rig.index()
    assert rig.library.photo(photos / "a.jpg").told.keywords == ("Inside",)


def test_a_takeouts_json_and_a_name_give_dates_also_to_a_quick_index(rig, photos):
    told = {"photoTakenTime": {"timestamp": "1402488000"}, "description": "Evening sail"}
    told["geoData"] = {"latitude": 38.71, "longitude": -9.14}
    put(photos / "b.jpg.supplemental-metadata.json", json.dumps(told).encode())
    put(photos / "b.jpg", 1)
    chat = put(photos / "IMG-20170312-WA0003.jpg", 2)
    rig.index(photos, quick=True)
    assert rig.library.photo(photos / "b.jpg").metadata.taken == datetime(2014, 6, 11, 13)
    assert found(rig, "evening sail", "caption") == found(rig, "place:lisbon") == ["b.jpg"]
    assert (found(rig, "march 2017"), rig.library.photo(chat).taken_from) == ([chat.name], "name")

    chat.rename(photos / "IMG-20180101-WA0001.jpg")
    rig.index()
    assert (found(rig, "taken:2017"), len(found(rig, "taken:2018"))) == ([], 1)


def test_a_damaged_sidecar_is_reported_and_its_photo_is_indexed(rig, photos):
    put(photos / "a.jpg", 1)
    sidecar = put(photos / "a.jpg.xmp", xmp("Regatta")[:200])
    rig.index(photos)
    status = rig.library.status()
    assert (status.indexed, [it.path for it in status.failures]) == (1, [sidecar])
    put(sidecar, xmp("Regatta"))
    rig.index()
    assert (rig.library.status().failures, found(rig, "keyword:regatta")) == ([], ["a.jpg"])


def test_photos_stored_without_their_tags_gain_them_with_no_decoding(rig, photos):
    put(photos / "a.jpg", picture(1, xmp=xmp("Regatta")))
    rig.index(photos)
    query(
        rig.library,
        "DELETE FROM content_tags; DELETE FROM descriptions;"
        " INSERT INTO undescribed SELECT * FROM readable_files",
    )
    rig.before_decode = lambda source: pytest.fail("nothing is decoded")
    assert (rig.index().encoded, rig.reads, found(rig, "keyword:regatta")) == (0, [], ["a.jpg"])


def test_a_tagged_face_is_boxed_and_a_keyword_is_not(rig, photos):
    put(photos / "a.jpg", picture(1, xmp=xmp("Regatta", more=FACE)))
    put(photos / "b.jpg", 2)
    rig.index(photos)
    for text in ("Ada Example", "ada"):
        face = next(rig.library.search(text))
        assert (face.path.name, face.why[0], face.scene) == ("a.jpg", "person", False)
        assert face.box == pytest.approx((0.4, 0.2, 0.6, 0.3))
    tagged = next(rig.library.search("regatta"))
    assert (tagged.path.name, tagged.why[0]) == ("a.jpg", "keyword")
    assert "looks" in tagged.why or (tagged.scene, tagged.box) == (True, WHOLE)


def test_words_in_paths_find_their_files_unless_nearly_every_path_has_them(rig, photos):
    put(photos / "Harbour reunion/DSC_4471.jpg", 1)
    put(photos / "misc/IMG_8812.jpg", 1)  # the same picture
    put(photos / "misc/Zoë graduation.jpg", 2)
    put(photos / "misc/東京タワー.jpg", 3)
    rig.index(photos)
    assert found(rig, "harbour", "folder") == found(rig, "DSC_4471.jpg", "name") == ["DSC_4471.jpg"]
    assert found(rig, "ZOE", "name") == ["Zoë graduation.jpg"]
    assert found(rig, "東京", "name") == ["東京タワー.jpg"]
    best = next(rig.library.search("IMG_8812"))
    assert [it.name for it in best.files] == ["IMG_8812.jpg", "DSC_4471.jpg"]
    for everywhere in ('"photos"', "jpg", photos.parent.name):
        assert found(rig, everywhere, "folder") == found(rig, everywhere, "name") == []
    for syntax in ('misc OR "', "name: misc*", "NEAR(misc)", "^ = {folder}", "\udcff"):
        assert found(rig, syntax, "keyword") == []
