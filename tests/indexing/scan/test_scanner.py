import os
import sys

import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import UsageError
from lare_desktop.core.status import Skipped
from lare_desktop.indexing.scan.exclusions import Exclusions
from tests.indexing.harness import put, searchable


def test_bins_thumbnail_stores_and_hidden_files_are_skipped(rig, photos):
    for folder in ("@eaDir", "#recycle", "$RECYCLE.BIN", ".thumbnails", "a/@eaDir/x.jpg"):
        put(photos / folder / "junk.jpg", 1)
    put(photos / "._a.jpg", b"resource fork")
    put(photos / "Thumbs Up/kept.jpg", 2)
    assert rig.index(photos).failed == 0
    assert rig.names() == ["kept.jpg"]


def test_of_a_photo_apps_bundle_only_the_originals_are_indexed(rig, photos):
    originals = [
        "Photos Library.photoslibrary/originals/7/a.jpeg",
        "Old.aplibrary/Masters/2011/b.jpg",
        "iPhoto Library/Originals/c.jpg",
        "Lightroom Library.lrlibrary/1f3a/originals/2020/d.jpg",
        "Trips/resources/derivatives/e.jpg",
    ]
    previews = [
        "Photos Library.photoslibrary/resources/derivatives/masters/7/a_4_5005_c.jpeg",
        "Old.aplibrary/Previews/2011/b.jpg",
        "iPhoto Library/Data/c.jpg",
        "Lightroom Library.lrlibrary/1f3a/proxies/d.dng",
        "Catalog Smart Previews.lrdata/7/a.dng",
    ]
    for name in originals + previews:
        put(photos / name, 1)
    assert rig.index(photos, quick=True).failed == 0
    assert set(rig.searchable()) == {photos / name for name in originals}


def test_the_library_is_skipped_inside_a_watched_folder(rig, photos):
    put(rig.library.folder / "cache/crop.jpg", 1)
    put(photos / "a.jpg", 2)
    rig.index(photos.parent)
    assert rig.names() == ["a.jpg"]


def test_files_that_are_passed_over_are_counted(rig, photos):
    for name in ("a.mov", "trip/b.MP4", "trip/notes.txt"):
        put(photos / name, b"x")
    rig.index(photos)
    assert rig.library.status().skipped == Skipped(videos=2, others=1)
    (photos / "a.mov").unlink()
    rig.index()
    assert rig.library.status().skipped.videos == 1


def test_links_neither_loop_nor_repeat_a_photo(rig, photos):
    outside = photos.with_name("outside")
    for seed, path in enumerate([photos / "real/a.jpg", outside / "b.jpg", outside / "in/c.jpg"]):
        put(path, seed)
    single = put(photos.with_name("elsewhere") / "single.jpg", 7)
    links = {
        "dangling.jpg": "nowhere",
        "self": "self",
        "real/up": "..",
        "above": "..",
        "alias": "real",
        "again.jpg": "real/a.jpg",
        "1": outside / "in",
        "2": outside,
        "3": outside,
        "2/back": photos,
        "2/in/round": outside,
        "d.jpg": single,
    }
    for name, target in links.items():
        (photos / name).symlink_to(target)
    for _ in range(2):
        assert rig.index(photos).failed == 0
        assert rig.names() == ["a.jpg", "b.jpg", "c.jpg", "d.jpg"]
    assert rig.reads == []


def test_two_links_to_one_folder_add_it_once(rig, photos):
    put(photos / "a.jpg", 1)
    links = [photos.with_name(name) for name in ("one", "two")]
    for link in links:
        link.symlink_to(photos)
    rig.index(*links)
    assert list(rig.searchable()) == [photos / "a.jpg"]
    assert rig.library.photo(links[0] / "a.jpg").path == photos / "a.jpg"


@pytest.mark.skipif(sys.platform == "win32", reason="no named pipes among files")
def test_a_pipe_named_like_a_photo_is_not_opened(rig, photos):
    os.mkfifo(photos / "pipe.jpg")
    rig.index(photos)
    assert (rig.reads, rig.library.status().skipped.others) == ([], 1)


@pytest.mark.parametrize("inner_first", [True, False])
@pytest.mark.parametrize("remove_inner", [True, False])
def test_removing_one_of_two_nested_folders_keeps_the_others_photos(
    rig, photos, inner_first, remove_inner
):
    put(photos / "outer.jpg", 1)
    put(photos / "in/deep/inner.jpg", 2)
    put(photos / "in 2/beside.jpg", 3)
    for folder in (photos / "in", photos)[:: 1 if inner_first else -1]:
        rig.index(folder)
    assert [folder.files for folder in rig.library.folders()] == [2, 1]

    removed = photos / "in" if remove_inner else photos
    assert rig.library.folder_work(removed) == (0 if remove_inner else 2)
    rig.library.remove_folder(removed)
    expected = ["beside.jpg", "inner.jpg", "outer.jpg"] if remove_inner else ["inner.jpg"]
    assert rig.names() == expected
    rig.index()
    assert (rig.names(), rig.reads) == (expected, [])


def test_a_removed_folder_comes_back_without_encoding(rig, photos):
    put(photos / "a.jpg", 1)
    rig.index(photos)
    rig.library.remove_folder(photos)
    assert rig.library.status().files == 0
    assert (rig.index(photos).encoded, rig.names()) == (0, ["a.jpg"])


def test_a_folder_that_is_missing_or_unwatched_is_wrong_usage(rig, photos):
    with pytest.raises(UsageError, match="does not exist"):
        rig.library.add_folder(photos / "absent")
    with pytest.raises(UsageError, match="not a watched folder"):
        rig.library.remove_folder(photos)


def test_exclusions_apply_to_what_is_indexed_and_can_be_lifted(rig, photos):
    for seed, name in enumerate(["a.jpg", "b.PNG", "Screenshots/c.jpg"]):
        put(photos / name, seed)
    rig.index(photos)
    rig.library.configure(exclusions=["screenshots", "*.png"])
    assert (rig.index().removed, rig.names()) == (2, ["a.jpg"])
    rig.library.configure(exclusions=[])
    assert (rig.index().encoded, len(rig.names())) == (0, 3)


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("raw", "/p/RAW", True),
        ("raw", "/p/drawings", False),
        ("raw/", "/p/raw", True),
        ("IMG_*", "/p/IMG_1/a.jpg", False),  # the scan never enters IMG_1
        ("2019/private", "/p/2019/Private", True),
        ("2019/private", "/p/12019/private", False),
        ("/p/*/cache", "/p/a/cache", True),
        ("/p/[old] trip", "/p/[old] trip", True),
        ("kyoto", "/p/Kyōto", True),
    ],
)
def test_exclusion_patterns(pattern, path, matches):
    assert Exclusions([pattern]).match(path) is matches


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")
def test_any_file_name_is_indexed(rig, photos):
    names = ["\udcff\udcfe.jpg", "🐈.jpg", "two\nlines.jpg", "50% #1?.jpg", "'\"<b>.JPG"]
    paths = {put(photos / name / name, seed) for seed, name in enumerate(names)}
    rig.index(photos)
    assert {
        result.path for result in rig.library.search("a", matches_only=False, stacks=False)
    } == paths
    assert {rig.library.photo(path).path for path in paths} == paths
    assert rig.index().unchanged == len(names)


def test_a_file_dated_before_1970_or_far_ahead_is_indexed(rig, photos):
    for seed, year in enumerate([1919, 2400]):
        moment = (year - 1970) * 365 * 86400
        os.utime(put(photos / f"{year}.jpg", seed), (moment, moment))
    assert rig.index(photos).encoded == 2
    assert (rig.index().unchanged, rig.reads) == (2, [])


def test_users_files_are_never_touched(rig, photos, tiny_model, tmp_path):
    put(photos / "a.jpg", 1)
    put(photos / "sub/broken.jpg", b"broken")

    def everything():
        paths = [photos, *photos.rglob("*")]
        return {p: (p.stat().st_mtime_ns, p.stat().st_ctime_ns, p.stat().st_size) for p in paths}

    before = everything()
    with Library(tmp_path / "another") as library:
        library.configure(model=tiny_model)
        rig.index(photos, library=library)
        assert len(searchable(library)) == 1
        library.remove_folder(photos)
    assert everything() == before
