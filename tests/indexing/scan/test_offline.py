import errno
import os
import shutil
import threading
import time
from types import SimpleNamespace

import pytest

from lare_desktop.core.errors import UsageError
from lare_desktop.indexing.scan import drives, listing, scanner, scheduler
from lare_desktop.store import expiry
from tests.indexing.harness import eventually, put


@pytest.fixture
def indexed(rig, photos):
    for seed, name in enumerate(["a.jpg", "trip/b.jpg", "trip/day/c.jpg"]):
        put(photos / name, seed)
    rig.index(photos)
    return sorted(rig.searchable())


def refuse_listing(monkeypatch, directory, code=errno.EACCES):
    scandir = os.scandir

    def refusing(path):
        if path == str(directory):
            raise OSError(code, os.strerror(code))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)


def mount(monkeypatch, directory):
    """Makes this directory, by its inode, report a device of its own."""
    real_stat, inode = os.stat, directory.stat().st_ino

    def stat(path, **options):
        info = real_stat(path, **options)
        if info.st_ino != inode:
            return info
        return SimpleNamespace(st_dev=info.st_dev + 1, st_ino=inode, st_mode=info.st_mode)

    monkeypatch.setattr(os, "stat", stat)


@pytest.mark.parametrize("trouble", ["missing", "unreadable", "bare mount point"])
def test_an_offline_folder_keeps_its_photos_and_returns_for_free(
    rig, photos, indexed, monkeypatch, trouble
):
    away = photos.with_name("away")
    monkeypatch.setattr(expiry, "GRACE_DAYS", -1)
    with monkeypatch.context() as patch:
        if trouble == "unreadable":
            refuse_listing(patch, photos)
        else:
            photos.rename(away)
        if trouble == "bare mount point":
            put(photos / ".DS_Store", b"")
        assert rig.index().removed == 0
    status = rig.library.status()
    assert (status.indexed, status.offline, status.folders[0].online) == (3, 3, False)
    assert rig.library.thumbnail(rig.library.photo(indexed[0]).picture)
    results = list(rig.library.search("anything", matches_only=False, stacks=False))
    assert [result.online for result in results] == [False] * 3

    if away.exists():
        shutil.rmtree(photos, ignore_errors=True)
        away.rename(photos)
    rig.index()
    assert rig.searchable() == dict.fromkeys(indexed, True)
    assert rig.library.status().folders[0].online
    assert rig.reads == []


def test_a_folder_that_was_emptied_is_not_offline(rig, photos, indexed):
    shutil.rmtree(photos / "trip")
    (photos / "a.jpg").unlink()
    assert rig.index().removed == 3
    assert rig.library.status().folders[0].online


@pytest.mark.parametrize("listings", [1, 2, 3])
def test_a_drive_unplugged_in_the_middle_of_a_scan_loses_nothing(
    rig, photos, indexed, monkeypatch, listings
):
    seen = []

    def unplugging(path, exclusions):
        seen.append(path)
        if len(seen) == listings:
            photos.rename(photos.with_name("away"))
            photos.mkdir()
        return listing.list_directory(path, exclusions)

    monkeypatch.setattr(scanner, "list_directory", unplugging)
    assert rig.index().removed == 0
    assert rig.searchable() == dict.fromkeys(indexed, False)


def test_a_drive_unplugged_while_indexing_fails_no_photo_for_good(rig, photos):
    for seed in range(12):
        put(photos / f"{seed}.jpg", seed)
    away, rig.workers = photos.with_name("away"), 1
    rig.before_read = lambda path: len(rig.reads) == 3 and photos.rename(away)
    assert rig.index(photos).failed == 0
    assert rig.library.status().offline == 3

    rig.before_read = lambda path: None
    away.rename(photos)
    rig.index()
    assert (len(rig.searchable()), rig.encodes.count(1)) == (12, 9)


@pytest.fixture
def hang(monkeypatch):
    """Blocks calls at or below a directory, until the event that it returns is set."""
    answering = threading.Event()
    monkeypatch.setattr(drives, "PATIENCE_SECONDS", 1.0)

    def begin(directory, *calls):
        def blocking(call):
            def blocked(path, **options):
                if str(getattr(path, "path", path)).startswith(str(directory)):
                    answering.wait()
                return call(path, **options)

            return blocked

        for name in calls:
            monkeypatch.setattr(os, name, blocking(getattr(os, name)))
        if "stat" in calls:  # DirEntry.stat does not go through os.stat
            sort_entry = listing._sort_entry
            wait = blocking(lambda entry: entry)
            monkeypatch.setattr(listing, "_sort_entry", lambda it, to: sort_entry(wait(it), to))
        return answering

    yield begin
    answering.set()


@pytest.mark.parametrize("calls", [("scandir",), ("stat", "lstat", "scandir")])
@pytest.mark.parametrize("inside", ["", "trip"])
def test_a_hung_mount_is_offline_and_holds_up_no_other(
    rig, photos, indexed, hang, monkeypatch, calls, inside
):
    mount(monkeypatch, photos / inside)
    rig.index()
    new = put(photos.with_name("within reach") / "new.jpg", 9)
    hang(photos / inside, *calls)
    assert rig.index(new.parent).removed == 0
    assert [rig.searchable()[path] for path in (*indexed, new)] == [bool(inside), 0, 0, 1]
    assert not rig.library.photo(indexed[1]).online
    assert rig.library.folder_work(photos) == 3


def test_naming_a_hung_mount_gives_an_error_and_it_can_still_be_removed(rig, photos, indexed, hang):
    hang(photos, "stat", "lstat", "scandir")
    for call in (rig.library.add_folder, rig.library.remove_folder, rig.library.photo):
        with pytest.raises(UsageError, match="does not answer"):
            call(photos / "trip")
    rig.library.remove_folder(photos)
    assert rig.library.folders() == []


def test_an_exclusion_applies_to_an_absent_drive_too(rig, photos, indexed):
    photos.rename(photos.with_name("away"))
    photos.mkdir()
    rig.index()
    for pattern, left in (("day", ["a.jpg", "b.jpg"]), ("a.*", ["b.jpg"])):
        rig.library.configure(exclusions=[pattern])
        assert (rig.index().removed, rig.names()) == (1, left)


def test_a_mount_can_hang_and_recover_while_watching(rig, photos, indexed, hang, monkeypatch):
    monkeypatch.setattr(scheduler, "PROBE_SECONDS", 0.05)
    other = photos.with_name("within reach")
    other.mkdir()
    with rig.watching(other):
        answering = hang(photos, "stat", "lstat", "scandir")
        new = put(other / "new.jpg", 9)
        eventually(lambda: rig.searchable() == dict.fromkeys(indexed, False) | {new: True})
        answering.set()
        eventually(lambda: all(rig.searchable().values()))
    assert rig.reads[-1] == new


def test_a_slow_drive_is_not_taken_for_a_hung_one(rig, photos, monkeypatch):
    for number in range(30):
        put(photos / f"{number}.txt", b"")
    sort_entry = listing._sort_entry
    monkeypatch.setattr(drives, "PATIENCE_SECONDS", 1.0)
    monkeypatch.setattr(listing, "_sort_entry", lambda *it: time.sleep(0.05) or sort_entry(*it))
    rig.index(photos)
    assert rig.library.status().skipped.others == 30


def test_an_unreadable_subfolder_is_offline_alone(rig, photos, indexed, monkeypatch):
    with monkeypatch.context() as patch:
        refuse_listing(patch, photos / "trip", errno.EIO)
        rig.index()
    assert [rig.searchable()[path] for path in indexed] == [True, False, False]
    assert rig.library.status().folders[0].online
    rig.index()
    assert all(rig.searchable().values())


@pytest.mark.parametrize("left_behind", [None, "", "stray.txt"])
def test_a_drive_mounted_inside_a_watched_folder_can_be_away(
    rig, photos, indexed, monkeypatch, left_behind
):
    mount(monkeypatch, photos / "trip")
    rig.index()
    (photos / "trip").rename(photos.with_name("away"))
    if left_behind is not None:
        (photos / "trip").mkdir()
    if left_behind:
        put(photos / "trip" / left_behind, b"log")
    assert rig.index().removed == 0
    assert [rig.searchable()[path] for path in indexed] == [True, False, False]


def test_photos_behind_a_link_to_a_missing_drive_are_offline(rig, photos, tmp_path):
    put(tmp_path / "drive/a.jpg", 1)
    (photos / "linked").symlink_to(tmp_path / "drive")
    rig.index(photos)
    (tmp_path / "drive").rename(tmp_path / "away")
    rig.index()
    assert rig.searchable() == {photos / "linked/a.jpg": False}
    (photos / "linked").unlink()
    put(photos / "notes.txt", b"")
    assert rig.index().removed == 1


def test_cloud_placeholders_are_never_opened_and_stay_searchable(rig, photos, indexed, monkeypatch):
    never_here = put(photos / "never here.jpg", 9)
    (photos / "a.jpg").rename(photos / ".a.jpg.icloud")
    in_cloud = {path.stat().st_ino for path in (never_here, photos / "trip/b.jpg")}
    with monkeypatch.context() as patch:
        patch.setattr(listing, "is_placeholder", lambda info: info.st_ino in in_cloud)
        patch.setattr(expiry, "GRACE_DAYS", -1)
        rig.index()
    assert rig.reads == []
    assert rig.searchable() == dict(zip(indexed, [False, False, True], strict=True))
    assert rig.library.status().skipped.placeholders == 3

    (photos / ".a.jpg.icloud").rename(photos / "a.jpg")
    assert rig.index().encoded == 1
    assert all(rig.searchable().values())


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({"st_file_attributes": 0x400020}, True),  # OneDrive: recall on data access
        ({"st_file_attributes": 0x80420}, False),  # OneDrive: always kept on this device
        ({"st_flags": 0x40000020}, True),  # macOS: dataless
        ({"st_flags": 0x20}, False),
        ({}, False),
    ],
)
def test_placeholders_are_told_by_their_flags(flags, expected):
    assert listing.is_placeholder(SimpleNamespace(**flags)) is expected
