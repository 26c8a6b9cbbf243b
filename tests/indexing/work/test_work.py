import errno
import os
import threading

import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LibraryError, ModelError, PhotoError
from lare_desktop.core.status import Failure
from lare_desktop.indexing import loop
from lare_desktop.indexing.work import reading, supervisor, worker
from lare_desktop.store import database
from tests.indexing.harness import Crash, eventually, picture, put, query, snapshot


@pytest.fixture
def batch(photos):
    """Newest first."""
    return [put(photos / f"{(seed * 5) % 8}.jpg", seed, age=seed + 1) for seed in range(8)]


def assert_equals_fresh_index(rig, photos, but=None):
    rig.before_read = rig.after_read = rig.before_decode = lambda what: None
    rig.before_encode = lambda: None
    with Library(rig.library.folder.with_name("fresh")) as fresh:
        fresh.configure(model=rig.library.settings().model, device="cpu")
        rig.index(photos, library=fresh)
        expected, found = snapshot(fresh), snapshot(rig.library)
    if but:
        del expected[os.fsencode(but)], found[os.fsencode(but)]
    assert found == expected


def failures(rig):
    return {failure.path: failure.reason for failure in rig.library.status().failures}


def test_the_newest_go_first_and_every_photo_before_any_crop(rig, photos, batch):
    rig.workers = 1
    assert rig.index(photos).encoded == 8
    assert rig.reads == batch + batch
    assert rig.encodes == [1] * 8 + [2] * 8


def test_a_quick_index_is_refined_later_without_encoding_any_photo_whole_again(rig, photos, batch):
    rig.index(photos, quick=True)
    assert (rig.library.status().indexed, rig.library.status().unrefined) == (8, 8)
    assert rig.library.photo(batch[0]).regions == ()
    assert (rig.index().encoded, rig.encodes) == (8, [2] * 8)
    assert rig.library.status().unrefined == 0
    assert rig.library.photo(batch[0]).regions


def test_a_damaged_file_is_listed_and_tried_again_only_when_it_changes(rig, photos, batch):
    empty, damaged = put(photos / "e.jpg", b"", age=3.5), put(photos / "d.jpg", b"text", age=4.5)
    assert rig.index(photos).failed == 2
    assert "empty" in failures(rig)[empty]
    assert (rig.index().failed, rig.reads) == (2, [])
    put(damaged, 99)
    assert (rig.index().encoded, list(failures(rig))) == (1, [empty])
    assert_equals_fresh_index(rig, photos)


def test_a_photo_overwritten_with_rubbish_leaves_the_results(rig, photos, batch):
    rig.index(photos)
    put(batch[0], b"rubbish")
    rig.index()
    status = rig.library.status()
    assert (status.files, status.indexed, status.pending, status.failed) == (8, 7, 0, 1)


@pytest.mark.parametrize("fate", ["crashed", "hung"])
def test_the_photo_that_stops_the_decoder_is_found_among_its_neighbours(
    rig, photos, batch, monkeypatch, fate
):
    guilty, release = batch[3].read_bytes(), threading.Event()

    def decoder(source):
        if source == guilty:
            if fate == "hung":
                monkeypatch.setitem(supervisor.PATIENCE_SECONDS, "decoding", 0.3)
                release.wait()
            raise Crash

    rig.before_decode = decoder
    end_child = supervisor.Supervisor._end_child

    def end_and_be_patient_again(self):
        monkeypatch.setitem(supervisor.PATIENCE_SECONDS, "decoding", 120)
        end_child(self)

    monkeypatch.setattr(supervisor.Supervisor, "_end_child", end_and_be_patient_again)
    rig.index(photos)
    release.set()
    assert failures(rig) == {batch[3]: f"the decoder {fate} on it"}
    assert (rig.index().failed, rig.reads) == (1, [])
    assert_equals_fresh_index(rig, photos, but=batch[3])

    rig.library.retry_failures()
    assert rig.index().failed == 0


def test_a_worker_killed_once_blames_no_photo(rig, photos, batch):
    kills = [Crash(-9)]

    def kill_once(source):
        if len(rig.encodes) >= 2 and kills:
            raise kills.pop()

    rig.before_decode = kill_once
    assert (rig.index(photos).failed, kills) == (0, [])
    assert_equals_fresh_index(rig, photos)


@pytest.mark.parametrize("hook", ["before_load", "before_encode"])
def test_a_model_that_always_crashes_stops_the_run_and_fails_no_photo_for_good(
    rig, photos, batch, hook
):
    def crash():
        raise Crash(-4)

    setattr(rig, hook, crash)
    with pytest.raises(ModelError, match="crashed"):
        rig.index(photos)
    setattr(rig, hook, lambda: None)
    assert rig.index().encoded == 8


@pytest.mark.parametrize("trouble", [MemoryError(), OSError(errno.EIO, "Input/output error")])
def test_passing_trouble_inside_the_decoder_is_not_final(rig, photos, monkeypatch, trouble):
    def fail(*arguments):
        raise trouble

    put(photos / "a.jpg", 1)
    with monkeypatch.context() as patch:
        patch.setattr("lare_desktop.photos.formats.readers.read", fail)
        assert rig.index(photos).failed == 1
    assert (rig.index().encoded, failures(rig)) == (1, {})


@pytest.mark.parametrize("ending", ["answers", "goes offline", "never answers"])
def test_a_drive_that_hangs_keeps_only_its_own_photos_waiting(
    rig, photos, batch, monkeypatch, ending
):
    local = [put(photos.with_name("local") / f"{n}.jpg", 100 + n, age=60) for n in range(8)]
    release = threading.Event()
    monkeypatch.setattr(worker, "STALL_SECONDS", 0.3)
    rig.before_read = lambda path: path.parent == photos and release.wait()
    try:
        with rig.watching(photos, local[0].parent, until=None):
            eventually(lambda: rig.encodes.count(2) == len(local))
            if ending == "answers":
                release.set()
            elif ending == "goes offline":
                photos.rename(photos.with_name("away"))
            else:
                monkeypatch.setitem(supervisor.PATIENCE_SECONDS, "reading", 1)
            eventually(lambda: rig.progress().state == "idle")
    finally:
        release.set()
    assert len(rig.names()) == (16 if ending == "answers" else 8)
    reasons = ["its drive does not answer"] * 8 if ending == "never answers" else []
    assert list(failures(rig).values()) == reasons


def test_a_failure_in_the_crops_is_listed_and_its_photo_stays_searchable(rig, photos, batch):
    rig.index(photos, quick=True)
    guilty = batch[1].read_bytes()

    def decoder(source):
        if source == guilty:
            raise PhotoError("no larger picture")

    rig.before_decode = decoder
    rig.index()
    status = rig.library.status()
    assert status.failures == [Failure(batch[1], "no larger picture", "crops")]
    assert (status.indexed, status.unrefined, status.waiting["crops"]) == (8, 1, 0)
    assert (rig.index().encoded, rig.reads) == (0, [])
    rig.before_decode = lambda source: None
    rig.library.retry_failures()
    assert (rig.index().encoded, failures(rig)) == (1, {})


def test_an_edited_file_that_cannot_be_read_is_listed(rig, photos, batch):
    def denied(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    rig.index(photos)
    put(batch[0], 99)
    rig.before_read = denied
    rig.index()
    assert failures(rig) == {batch[0]: "cannot be read: Permission denied"}


def test_photos_on_screen_get_their_turn_first(rig, photos, batch):
    rig.workers = 1
    rig.index(photos, quick=True)
    rig.library.hurry([rig.library.photo(path).picture for path in batch[6:]])
    rig.index()
    assert rig.reads == batch[6:] + batch[:6]


def test_reading_again_finds_a_change_that_left_no_other_trace(rig, photos, batch):
    rig.index(photos)
    query(rig.library, "UPDATE contents SET hash = randomblob(32), camera = 'Stale' WHERE id = 1")
    rig.library.reread(photos)
    assert (rig.index().encoded, len(rig.reads)) == (0, 8)
    assert_equals_fresh_index(rig, photos)


def test_a_read_error_is_listed_but_is_not_final(rig, photos, batch):
    def flaky(path):
        if path == batch[2]:
            raise OSError(errno.EIO, "Input/output error")

    rig.before_read = flaky
    rig.index(photos)
    assert failures(rig) == {batch[2]: "cannot be read: Input/output error"}
    rig.before_read = lambda path: None
    assert (rig.index().encoded, failures(rig)) == (1, {})


@pytest.mark.parametrize("stage", [1, 2])
def test_a_file_that_changes_just_after_it_is_read_ends_up_right(rig, photos, batch, stage):
    rig.after_read = lambda p: p == batch[0] and rig.reads.count(p) == stage and put(p, 99)
    rig.index(photos)
    rig.after_read = lambda path: None
    rig.index()
    assert_equals_fresh_index(rig, photos)


def test_crops_never_come_from_other_pixels_than_the_whole_photo(rig, photos):
    path = put(photos / "a.bmp", picture(1, "BMP"))
    rig.index(photos, quick=True)
    before = path.stat()
    path.write_bytes(picture(2, "BMP"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    rig.index()
    assert_equals_fresh_index(rig, photos)


@pytest.mark.parametrize("preallocated", [True, False])
def test_a_file_that_arrives_slowly_ends_up_indexed_whole(rig, photos, preallocated):
    whole = picture(1)
    for arrived in (0, len(whole) - 150, len(whole)):
        put(photos / "a.jpg", whole[:arrived].ljust(len(whole) if preallocated else 0, b"\0"))
        rig.index(photos)
    assert rig.library.status().indexed == 1
    assert_equals_fresh_index(rig, photos)


def test_a_file_is_read_only_once_a_later_write_would_change_its_time(photos, monkeypatch):
    path = put(photos / "a.jpg", b"\0\0")
    os.utime(path, (1e9, 1e9))  # whole seconds, as on FAT

    def write_within_the_same_tick(seconds):
        path.write_bytes(b"ok")
        os.utime(path, (1e9, 1e9))
        patch.setattr(reading.time, "time", lambda: 1e9 + 2)

    with monkeypatch.context() as patch:
        patch.setattr(reading.time, "time", lambda: 1e9 + 0.5)
        patch.setattr(reading.time, "sleep", write_within_the_same_tick)
        assert reading.read_file(str(path)).source == b"ok"


def test_a_very_large_file_is_decoded_from_disk(rig, photos, batch, monkeypatch):
    sources = []
    rig.before_decode = sources.append
    with monkeypatch.context() as patch:
        patch.setattr(reading, "LARGEST_IN_MEMORY", 10)
        rig.index(photos)
    assert set(sources) == set(batch)
    assert_equals_fresh_index(rig, photos)


def test_a_flood_of_files_is_taken_a_few_at_a_time(rig, photos, monkeypatch):
    under_way, feed = [], supervisor.Supervisor.feed

    def counting(self, *arguments):
        feed(self, *arguments)
        under_way.append(len(self._running))

    monkeypatch.setattr(supervisor.Supervisor, "feed", counting)
    contents = [picture(seed) for seed in range(3)]
    for number in range(600):
        put(photos / str(number % 2) / f"{number}.jpg", contents[number % 3])
    rig.index(photos)
    assert rig.library.status().indexed == 600
    assert max(under_way) <= 3 * rig.workers


def test_a_full_disk_gives_a_clear_message_and_work_resumes(rig, photos, batch, monkeypatch):
    rig.index(photos)
    for seed in range(100, 140):
        put(photos / f"{seed}.jpg", seed)
    [(pages,)] = query(rig.library, "PRAGMA page_count")
    open_file = database.open_file

    def on_a_small_disk(*arguments):
        db = open_file(*arguments)
        db.pragma("max_page_count", pages + 12)
        return db

    with monkeypatch.context() as patch:
        patch.setattr(database, "open_file", on_a_small_disk)
        with pytest.raises(LibraryError, match="is full"):
            rig.index()
    assert query(rig.library, "PRAGMA integrity_check") == [("ok",)]
    saved = rig.library.status().indexed
    assert 8 <= saved < 48
    rig.index()
    assert rig.encodes.count(1) == 48 - saved
    assert_equals_fresh_index(rig, photos)


def test_progress_counts_both_passes_and_estimates_the_rest(rig, photos, batch, monkeypatch):
    published, publish = [], loop.Loop._publish

    def at_every_turn(self, current):
        self._publish_due = 0
        publish(self, current)
        published.append(self._published)

    monkeypatch.setattr(loop.Loop, "_publish", at_every_turn)
    rig.index(photos)
    for stage in ("indexing", "refining"):
        steps = [step for step in published if step.state == stage]
        assert {step.total for step in steps} == {8}
        assert [step.done for step in steps] == sorted(step.done for step in steps)
    assert steps[0].seconds_left > 0
    assert published[-1].state == "idle"
