"""What a scan takes for a change, and what that costs."""

import os
import sys
import threading
from contextlib import closing

import pytest

from lare_desktop.core.metadata import Told
from lare_desktop.indexing import loop
from lare_desktop.indexing.scan import listing, recording, scanner, scheduler
from lare_desktop.indexing.scan.exclusions import Exclusions
from lare_desktop.store import database, descriptions, queue
from lare_desktop.store import photos as stored
from lare_desktop.store.records import Description
from tests.indexing.harness import eventually, picture, put, query

needs_change_time = pytest.mark.skipif(sys.platform == "win32", reason="Python reads none there")


def bitmap(path, seed):
    """All of one size and one time."""
    os.utime(put(path, picture(seed, "BMP")), ns=(10**18 + 1, 10**18 + 1))
    return path


@pytest.fixture
def pair(rig, photos):
    paths = bitmap(photos / "a/1.bmp", 1), bitmap(photos / "b/1.bmp", 2)
    rig.index(photos, quick=True)
    return paths


def swap(one, other):
    spare = one.rename(one.with_name("spare"))
    other.rename(one)
    spare.rename(other)


@needs_change_time
@pytest.mark.parametrize("name", ["1.bmp", "renamed.bmp"])
def test_an_edit_that_keeps_size_and_time_is_noticed(rig, pair, name):
    edited = bitmap(pair[0], 3).rename(pair[0].with_name(name))
    assert (rig.index(quick=True).encoded, rig.reads) == (1, [edited])


@needs_change_time
def test_such_an_edit_is_noticed_while_the_file_is_being_encoded(rig, photos):
    path, scanned = bitmap(photos / "a.bmp", 1), []

    def edit_and_scan():
        if not scanned:
            scanned.append(bitmap(path, 2))
            with closing(database.connect(rig.library.folder)) as db:
                scanner.Scanner(db, rig.library.folder).scan_all()

    rig.before_encode = edit_and_scan
    rig.index(photos, quick=True)
    assert rig.reads == [path, path]


@needs_change_time
@pytest.mark.parametrize("has_change_time", [True, False])
@pytest.mark.parametrize("whole_folders", [True, False])
def test_files_of_one_size_and_time_that_swap_names_swap_pictures(
    rig, pair, has_change_time, whole_folders
):
    pictures = [rig.library.photo(path).picture for path in pair]
    swap(*(path.parent if whole_folders else path for path in pair))
    for path in () if has_change_time else pair:
        ctime = path.stat().st_ctime_ns
        query(rig.library, "UPDATE files SET ctime_ns = ? WHERE path = ?", ctime, bytes(path))
    assert rig.index(quick=True).encoded == 0
    assert [rig.library.photo(path).picture for path in pair] == pictures[::-1]


def test_new_inode_numbers_after_a_remount_cost_no_read(rig, pair):
    query(rig.library, "UPDATE files SET inode = -inode")
    rig.index(quick=True)
    assert rig.reads == []


@needs_change_time
def test_new_permissions_cost_one_hash(rig, pair):
    pair[0].chmod(0o600)
    assert (rig.index(quick=True).encoded, rig.reads, rig.loads) == (0, [pair[0]], [])


def test_hard_links_take_time_linear_in_their_number(rig, photos, pair):
    """In SQLite's steps: to find them, commit each, and follow a rename and a removal."""

    def steps(count):
        (links := photos / "links").mkdir()
        for number in range(count):
            os.link(pair[0], links / f"{number}.bmp")
        taken = []
        with closing(database.connect(rig.library.folder)) as db:
            content = database.value(
                db, "SELECT content_id FROM files WHERE path = ?", bytes(pair[0])
            )
            db.set_progress_handler(lambda: bool(taken.append(1)), 100)
            scanner.Scanner(db, rig.library.folder).scan_all()
            with database.transaction(db):
                for _ in range(count):
                    (job,) = queue.next_jobs(db, 1, [])
                    stored.link_file(db, job.file_id, job.stamp, content)
                    described = Description(job.path, {}, None, None, None, None, Told())
                    descriptions.save_description(db, job.file_id, content, described)
            moved = links.rename(photos / "moved")
            scanner.Scanner(db, rig.library.folder).scan_all()
            moved.rename(photos.with_name(f"gone {count}"))
            scanner.Scanner(db, rig.library.folder).scan_all()
        return len(taken)

    query(rig.library, "INSERT OR IGNORE INTO analysers VALUES ('slow', '')")
    query(rig.library, "INSERT INTO tasks (picture_id, analyser) SELECT id, 'slow' FROM pictures")
    assert steps(800) < 4.4 * steps(200)


@pytest.mark.parametrize("new_name", ["a/renamed", "z/moved"])
def test_the_photos_of_a_renamed_folder_never_leave_and_status_says_scanning(
    rig, photos, monkeypatch, new_name
):
    for seed in range(4):
        put(photos / f"m/trip/{seed % 2}/{seed}.jpg", seed)
    (photos / new_name).parent.mkdir()
    monkeypatch.setattr(recording, "_FILES_PER_TRANSACTION", 1)
    monkeypatch.setattr(loop, "TICK_SECONDS", 0.02)
    seen, renamed, report = [], threading.Event(), scheduler.ScanScheduler._report

    def look_at_each_step(self, changed):
        report(self, changed)
        if renamed.is_set():
            eventually(lambda: rig.progress().state == "scanning")
            seen.append(
                query(rig.library, "SELECT count(DISTINCT picture_id) FROM files WHERE online")
            )

    monkeypatch.setattr(scheduler.ScanScheduler, "_report", look_at_each_step)
    with rig.watching(photos, quick=True):
        renamed.set()
        new = (photos / "m/trip").rename(photos / new_name)
        eventually(lambda: all(path.is_relative_to(new) for path in rig.searchable()))
        eventually(lambda: rig.progress().state == "idle")
    assert len(seen) > 4
    assert all(counted == [(4,)] for counted in seen)
    assert len(rig.reads) == 4


def test_a_listing_keeps_sidecars(photos):
    for name in ("a.XMP", "a.jpg.json", "notes.txt"):
        put(photos / name, b"")
    found = listing.list_directory(str(photos), Exclusions(()))
    assert (sorted(found.sidecars), found.others) == (["a.XMP", "a.jpg.json"], 3)
