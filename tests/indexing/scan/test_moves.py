import os
import shutil

import pytest
from PIL import Image

from lare_desktop.core.errors import UsageError
from lare_desktop.store import expiry
from tests.indexing.harness import picture, put, query, snapshot


@pytest.fixture
def indexed(rig, photos):
    for seed, name in enumerate(["a.jpg", "trip/b.jpg", "trip/c.jpg"]):
        put(photos / name, seed)
    assert rig.index(photos).encoded == 3


def test_a_rescan_reads_nothing_and_changes_nothing(rig, indexed):
    before = rig.progress().changes
    run = rig.index()
    assert (run.encoded, run.unchanged, run.seconds) == (0, 3, 0)
    assert (rig.reads, rig.loads, rig.progress().changes) == ([], [], before)


def test_a_renamed_folder_is_not_even_read_and_a_renamed_file_is_only_hashed(rig, photos, indexed):
    (photos / "a.jpg").rename(photos / "z.jpg")
    (photos / "trip").rename(photos / "2019")
    run = rig.index()
    assert (run.encoded, run.moved, run.removed, run.unchanged) == (0, 3, 0, 0)
    assert set(rig.searchable()) == {photos / n for n in ("z.jpg", "2019/b.jpg", "2019/c.jpg")}
    assert (rig.reads, rig.loads) == ([photos / "z.jpg"], [])


def test_a_move_to_another_drive_is_hashed_and_loads_no_model(rig, photos, indexed):
    other = photos.with_name("other")
    shutil.copytree(photos / "trip", other / "trip", copy_function=shutil.copy)
    shutil.rmtree(photos / "trip")
    run = rig.index(other)
    assert (run.encoded, run.moved, run.removed, run.unchanged) == (0, 2, 0, 1)
    assert (len(rig.reads), rig.loads) == (2, [])


def test_two_files_that_swap_names_swap_pictures(rig, photos, indexed):
    one, other = photos / "trip/b.jpg", photos / "trip/c.jpg"
    pictures = [rig.library.photo(path).picture for path in (one, other)]
    one.rename(photos / "spare")
    other.rename(one)
    (photos / "spare").rename(other)
    assert rig.index().encoded == 0
    assert [rig.library.photo(path).picture for path in (other, one)] == pictures


def test_an_inode_size_and_coarse_time_alone_prove_nothing(rig, photos):
    path = put(photos / "1.bmp", picture(1, "BMP"))
    os.utime(path, (1e9, 1e9))
    rig.index(photos)
    path.write_bytes(picture(2, "BMP"))
    os.utime(path, (1e9, 1e9))
    path.rename(photos / "2.bmp")
    assert rig.index().encoded == 1


@pytest.mark.parametrize("bare", [False, True])
def test_the_very_same_folder_at_a_new_path_takes_the_old_ones_place(rig, photos, indexed, bare):
    remounted = photos.rename(photos.with_name("remounted"))
    (remounted / "trip").rename(remounted / "2019")
    if bare:
        photos.mkdir()
    rig.index()
    assert rig.library.add_folder(remounted) == photos
    rig.index()
    assert [(it.path, it.files, it.absent) for it in rig.library.folders()] == [(remounted, 3, ())]
    assert all(path.exists() and online for path, online in rig.searchable().items())
    assert rig.reads == []


def test_a_folder_that_turns_up_inside_another_is_recognised_file_by_file(rig, photos, indexed):
    (drive := photos.with_name("drive")).mkdir()
    photos.rename(drive / "photos")
    assert rig.index(drive).moved == 3
    assert all(path.exists() for path in rig.searchable())
    assert rig.reads == []


@pytest.mark.parametrize("copy", [shutil.copy2, os.link])
def test_a_backup_never_replaces_the_original(rig, photos, indexed, copy):
    backup = shutil.copytree(photos, photos.with_name("backup"), copy_function=copy)
    rig.index()
    away = photos.rename(photos.with_name("away"))
    assert rig.library.add_folder(backup) is None
    assert rig.index().encoded == 0
    folders = [(it.path, it.online, it.files) for it in rig.library.folders()]
    assert folders == [(backup, True, 3), (photos, False, 3)]
    away.rename(photos)
    rig.index()
    assert (list(rig.searchable().values()), rig.reads) == ([True] * 6, [])


def test_relocating_to_a_copy_reads_nothing(rig, photos, indexed):
    copy = shutil.copytree(photos, photos.with_name("copy"))
    rig.library.relocate_folder(photos, copy)
    rig.index()
    assert (list(rig.searchable().values()), rig.reads) == ([True] * 3, [])
    assert rig.library.status().files == 3


def test_a_folder_emptied_into_a_new_one_stays_watched(rig, photos, indexed):
    archive = photos.with_name("archive")
    archive.mkdir()
    for entry in list(photos.iterdir()):
        entry.rename(archive / entry.name)
    assert rig.index(archive).moved == 3
    assert [folder.files for folder in rig.library.folders()] == [3, 0]


def test_an_incomplete_backup_does_not_replace_an_offline_folder(rig, photos, indexed):
    backup = shutil.copytree(photos, photos.with_name("backup"))
    (backup / "a.jpg").unlink()
    photos.rename(photos.with_name("away"))
    assert rig.index(backup).encoded == 0
    assert (rig.library.status().indexed, rig.library.status().offline) == (5, 3)


def test_relocating_rewrites_paths_also_of_nested_folders(rig, photos, indexed):
    rig.index(photos / "trip")
    new = photos.rename(photos.with_name("new"))
    rig.library.relocate_folder(photos, new)
    relocated = snapshot(rig.library)
    assert [(f.path, f.files) for f in rig.library.folders()] == [(new, 1), (new / "trip", 2)]
    rig.index()
    assert (rig.reads, snapshot(rig.library)) == ([], relocated)
    with pytest.raises(UsageError, match="overlaps"):
        rig.library.relocate_folder(new, new / "trip")


def test_relocating_onto_a_folder_already_indexed_leaves_no_ghosts(rig, photos, indexed):
    new = shutil.copytree(photos, photos.with_name("new"))
    rig.index(new)
    rig.library.relocate_folder(photos, new)
    assert [(folder.path, folder.files) for folder in rig.library.folders()] == [(new, 3)]


@pytest.mark.parametrize(
    ("old", "new"), [("img.jpg", "IMG.JPG"), ("caf\xe9.jpg", "cafe\u0301.jpg")]
)
def test_a_change_of_case_or_unicode_form_leaves_no_ghost(rig, photos, old, new):
    put(photos / old / old, 1)
    rig.index(photos)
    (photos / old / old).rename(photos / old / new)
    (photos / old).rename(photos / new)
    assert rig.index().moved == 1
    assert list(rig.searchable()) == [photos / new / new]


@pytest.mark.parametrize("in_place", [True, False])
def test_an_edit_replaces_the_old_picture(rig, photos, indexed, in_place):
    path = photos / "a.jpg"
    before = rig.library.photo(path).picture
    put(path if in_place else photos / "a.tmp", 9).replace(path)
    assert rig.index().encoded == 1
    assert rig.library.photo(path).picture != before
    assert len(rig.searchable()) == 3


def test_retagging_updates_the_tags_and_encodes_nothing(rig, photos, indexed):
    tags = Image.Exif()
    tags[0x010F], tags[0x0110] = "Leica", "M6"
    put(photos / "a.jpg", picture(0, exif=tags))
    assert (rig.index().encoded, rig.loads) == (0, [])
    assert rig.library.photo(photos / "a.jpg").metadata.camera == "Leica M6"


def test_copies_go_through_the_model_once(rig, photos):
    copies = tuple(put(photos / f"{number}.jpg", 1) for number in range(6))
    assert rig.index(photos).encoded == 1
    assert rig.encodes == [1, 2]
    assert rig.library.duplicates() == [copies]


def test_a_deleted_photo_leaves_at_once_and_is_restored_for_free(rig, photos, indexed):
    (photos / "a.jpg").unlink()
    assert rig.index().removed == 1
    assert rig.names() == ["b.jpg", "c.jpg"]
    query(rig.library, "UPDATE pictures SET released = released - 29 * 86400")
    rig.index()
    put(photos / "a.jpg", 0)
    assert (rig.index().encoded, rig.loads, len(rig.names())) == (0, [], 3)


def test_after_thirty_days_a_deleted_photo_is_gone_from_the_file(rig, photos, indexed):
    gone = rig.library.photo(photos / "trip/c.jpg").picture  # the newest, so in the first slot
    thumbnail = rig.library.thumbnail(gone)
    (photos / "trip/c.jpg").unlink()
    rig.index()

    def scores():
        return {r.path: r.score for r in rig.library.search("a cat", matches_only=False)}

    kept, scored = snapshot(rig.library), scores()
    query(rig.library, "UPDATE pictures SET released = released - 31 * 86400")
    rig.index()
    assert rig.library.thumbnail(gone) is None
    assert query(rig.library, "SELECT count(*) FROM whole_1") == [(2,)]
    assert (snapshot(rig.library), scores()) == (kept, pytest.approx(scored))
    query(rig.library, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert thumbnail[-200:] not in (rig.library.folder / "library.sqlite").read_bytes()


def test_a_photo_that_moved_long_ago_is_recognised_before_anything_expires(
    rig, photos, indexed, monkeypatch
):
    monkeypatch.setattr(expiry, "GRACE_DAYS", -1)
    shutil.copy(photos / "a.jpg", photos / "trip/moved.jpg")
    (photos / "a.jpg").unlink()
    assert (rig.index().encoded, len(rig.names())) == (0, 3)
