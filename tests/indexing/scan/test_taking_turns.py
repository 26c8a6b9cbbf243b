"""Drives that take turns at one path, and what else may stand there."""

import os
import shutil
from types import SimpleNamespace

import pytest

from lare_desktop.core.errors import UsageError
from lare_desktop.indexing.scan import identity, recognition
from lare_desktop.store import expiry
from lare_desktop.store.records import Directory, Identity
from tests.indexing.harness import put, query


class Port:
    """A mount point. Drives are folders, which are renamed to it."""

    def __init__(self, path, store):
        self.path, self.store, self.drive = path, store, None

    def plug(self, drive):
        """None leaves a bare mount point."""
        if self.drive:
            self.path.rename(self.store / self.drive)
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.parent.mkdir(exist_ok=True)
        (self.store / drive).rename(self.path) if drive else self.path.mkdir()
        self.drive = drive


class NamelessPort(Port):
    """Every drive has the same device and inode numbers here, and nothing else to know it by."""

    def plug(self, drive):
        self.path.mkdir(exist_ok=True)
        for entry in list(self.path.iterdir()):
            entry.rename(self.store / self.drive / entry.name) if self.drive else shutil.rmtree(
                entry
            )
        for entry in list((self.store / drive).iterdir()) if drive else ():
            entry.rename(self.path / entry.name)
        self.drive = drive


@pytest.fixture(autouse=True)
def month_passes(monkeypatch):
    monkeypatch.setattr(expiry, "GRACE_DAYS", -1)


@pytest.fixture
def store(tmp_path):
    for drive, seeds in (("A", (1, 2)), ("B", (3, 4))):
        put(tmp_path / "store" / drive / "DCIM/1.jpg", seeds[0])
        put(tmp_path / "store" / drive / f"DCIM/{drive}.jpg", seeds[1])
    return tmp_path / "store"


def without_birth_times_or_serials(monkeypatch):
    monkeypatch.setattr(identity, "_more_than_stat", lambda path, info: (0, "", False))
    monkeypatch.setattr(identity, "_UUIDS", "")
    monkeypatch.setattr(os, "statvfs", lambda path: SimpleNamespace(f_fsid=0), raising=False)


@pytest.fixture(params=["at", "above", "inside", "nameless"])
def port(request, rig, photos, store, monkeypatch):
    """Drive A is plugged in and indexed."""
    port, watched = Port(photos, store), photos
    if request.param == "above":
        watched = photos / "DCIM"
    elif request.param == "inside":
        port = Port(photos / "media/usb", store)
        roots, more = {it.stat().st_ino for it in store.iterdir()}, identity._more_than_stat
        monkeypatch.setattr(
            identity,
            "_more_than_stat",
            lambda it, info: (*more(it, info)[:2], info.st_ino in roots),
        )
    elif request.param == "nameless":
        port = NamelessPort(photos, store)
        without_birth_times_or_serials(monkeypatch)
    port.plug("A")
    rig.index(watched, quick=True)
    return port


def shown(rig):
    """Each searchable file's name, with a star if it is offline."""
    found = query(
        rig.library, "SELECT folded_name, online FROM files JOIN vectors USING (picture_id)"
    )
    return " ".join(sorted(name[0] + "*" * (not online) for name, online in found))


def test_two_drives_are_both_indexed_and_swap_for_free(rig, port):
    first = rig.library.photo(port.path / "DCIM/1.jpg").picture
    port.plug("B")
    run = rig.index(quick=True)
    assert (run.encoded, run.removed, shown(rig)) == (2, 0, "1 1* a* b")
    assert rig.library.photo(port.path / "DCIM/1.jpg").picture != first
    assert not rig.library.photo(port.path / "DCIM/A.jpg").online
    for drive, expected in ((None, "1* 1* a* b*"), ("A", "1 1* a b*"), ("B", "1 1* a* b")):
        port.plug(drive)
        rig.index(quick=True)
        assert (shown(rig), rig.reads) == (expected, [])

    [folder] = rig.library.folders()
    [absent] = folder.absent
    assert (folder.online, absent.files) == (True, 2)
    rig.library.forget_drive(absent.number)
    assert shown(rig) == "1 b"
    with pytest.raises(UsageError, match="No absent drive"):
        rig.library.forget_drive(absent.number)


def test_a_stray_folder_under_the_mount_point_removes_nothing(rig, port):
    port.plug(None)
    put(port.path / "DCIM/sync.log", b"started")
    assert (rig.index(quick=True).removed, shown(rig)) == (0, "1* a*")
    [folder] = rig.library.folders()
    assert folder.online == (port.path.name == "usb")
    port.plug("A")
    (port.path / "DCIM/A.jpg").unlink()
    assert (rig.index(quick=True).removed, shown(rig), rig.reads) == (1, "1", [])
    assert [(it.online, it.absent) for it in rig.library.folders()] == [(True, ())]


def test_a_folder_that_is_removed_and_made_again_is_another(rig, photos):
    put(photos / "a.jpg", 1)
    rig.index(photos, quick=True)
    shutil.rmtree(photos)
    put(photos / "b.jpg", 2)
    assert (rig.index(quick=True).removed, shown(rig)) == (0, "a* b")


def test_photos_that_are_replaced_on_the_same_drive_go(rig, photos):
    put(photos / "old/a.jpg", 1)
    rig.index(photos, quick=True)
    shutil.rmtree(photos / "old")
    put(photos / "new/b.jpg", 2)
    assert (rig.index(quick=True).removed, shown(rig)) == (1, "b")


def test_a_drive_that_is_swapped_while_it_is_read_keeps_its_own_photos(rig, photos, store):
    port, rig.workers = Port(photos, store), 1
    port.plug("A")
    rig.index(photos, quick=True)
    rig.before_read = lambda path: port.drive == "A" and port.plug("B")
    run = rig.index()
    assert (run.removed, run.failed, shown(rig)) == (0, 0, "1 1* a* b")
    assert query(rig.library, "SELECT count(DISTINCT picture_id) FROM files") == [(4,)]


def test_one_of_two_drives_can_move_to_a_path_of_its_own(rig, photos, store):
    port = Port(photos, store)
    for drive in "AB":
        port.plug(drive)
        rig.index(photos, quick=True)
    rig.index(store / "A", quick=True)
    assert (shown(rig), rig.reads) == ("1 1 a b", [])
    assert [(it.files, it.absent) for it in rig.library.folders()] == [(2, ())] * 2


def test_an_upgraded_library_knows_its_drive_again_and_reads_nothing(rig, port):
    query(rig.library, "UPDATE directories SET born_ns = 0, mounting = '', volume = ''")
    query(rig.library, "UPDATE files SET ctime_ns = 0")
    for drive in ("B", "A"):
        port.plug(drive)
        rig.index(quick=True)
    assert (shown(rig), rig.reads) == ("1 1* a b*", [])


_PRECISE, _COARSE = 1_700_000_000_123_456_789, 1_700_000_000 * 10**9


@pytest.mark.parametrize(
    ("known", "found", "same"),
    [
        (("1:2", _PRECISE, "m1", "u"), ("9:2", _PRECISE, "m2", "u"), True),  # in another port
        (("1:2", _COARSE, "m1", "u"), ("1:2", _COARSE, "m2", "v"), False),  # formatted together
        (("1:7", _PRECISE, "m1", "u"), ("1:7", _PRECISE + 1, "m1", "u"), False),  # made again
        (("1:1", 0, "m1", "u"), ("2:1", 0, "m2", "u"), True),  # FAT
        (("1:1", 0, "m1", ""), ("1:1", 0, "m1", ""), True),  # with no serial, never unmounted
        (("1:1", 0, "m1", ""), ("1:1", 0, "m2", ""), None),
        (("1:70", _COARSE, "m1", "u"), ("1:95", _COARSE, "m2", "u"), True),  # a folder on FAT
        (("1:1", _PRECISE, "m1", "u"), ("1:1", _PRECISE + 1, "m2", "u"), True),  # exFAT
        (("1:2", 0, "", ""), ("1:2", _PRECISE, "m1", "u"), None),  # an upgraded library
    ],
)
def test_what_the_system_says_of_two_directories(known, found, same):
    directories = (Directory("/mnt", 1, identity=Identity(*it)) for it in (known, found))
    assert recognition._verdict(*directories) is same
