import errno
import os
import sys
import threading

import pytest
from watchdog import events

from lare_desktop.indexing import loop
from lare_desktop.indexing.scan import mounts, scheduler, tree_watches
from lare_desktop.store.records import Directory
from tests.indexing.harness import eventually, put

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="inotify")


@pytest.fixture(autouse=True)
def only_events(monkeypatch):
    monkeypatch.setattr(scheduler, "QUIET_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "PROBE_SECONDS", 0.05)
    monkeypatch.setattr(scheduler, "RESCAN_SECONDS", 3600)
    monkeypatch.setattr(scheduler, "UNWATCHED_SECONDS", 3600)
    monkeypatch.setattr(loop, "TICK_SECONDS", 0.02)


@pytest.fixture
def inotify(monkeypatch):
    """Real watches, up to `limit`."""
    from lare_desktop.indexing.scan import directory_watches

    class Limited(directory_watches.InotifyFD):
        limit, latest = 1000, None

        def add_callback(self, *arguments):
            Limited.latest = self
            if len(self._watch_for_wd) >= Limited.limit:
                raise OSError(errno.ENOSPC, "inotify watch limit reached")
            return super().add_callback(*arguments)

    monkeypatch.setattr(directory_watches, "InotifyFD", Limited)
    return Limited


def shows(rig, *paths):
    eventually(lambda: rig.searchable() == dict.fromkeys(paths, True))


@linux_only
def test_at_the_limit_what_can_be_watched_is_and_the_rest_is_rescanned(
    rig, photos, inotify, monkeypatch
):
    for name in (".git/objects", "Excluded/deep", "a", "z/deep"):
        (photos / name).mkdir(parents=True)
    rig.library.configure(exclusions=["Excluded"])
    inotify.limit = 2
    monkeypatch.setattr(scheduler, "UNWATCHED_SECONDS", 0.05)
    with rig.watching(photos):
        eventually(lambda: not rig.library.folders()[0].watched)
        assert len(inotify.latest._watch_for_wd) == 2
        shows(rig, put(photos / "a/1.jpg", 1), put(photos / "z/deep/2.jpg", 2))
        inotify.limit = 1000
        eventually(lambda: rig.library.folders()[0].watched)
        assert len(inotify.latest._watch_for_wd) == 4
        rig.library.remove_folder(photos)
        eventually(lambda: not inotify.latest._watch_for_wd)
    ours = ("InotifyFD-Dispatcher", inotify.latest.name, "scans")
    eventually(lambda: not any(it.name in ours for it in threading.enumerate()))


@linux_only
def test_a_watcher_that_dies_is_replaced_and_nothing_is_missed(rig, photos, inotify):
    (photos / "deep").mkdir()
    with rig.watching(photos):
        dead = inotify.latest
        dead.stop()
        missed = put(photos / "deep/a.jpg", 1)
        shows(rig, missed)
        assert inotify.latest is not dead
        shows(rig, missed, put(photos / "deep/b.jpg", 2))


@linux_only
@pytest.mark.parametrize("remedy", ["overflow", "rescan", "mount"])
def test_what_no_event_reports_is_found(rig, photos, inotify, monkeypatch, remedy):
    from watchdog.observers.inotify_c import InotifyConstants, InotifyEvent

    handle, table = inotify.handle_event, set()
    monkeypatch.setattr(inotify, "handle_event", lambda self, event: None)
    monkeypatch.setattr(mounts, "_mount_table", lambda: set(table))
    if remedy == "rescan":
        monkeypatch.setattr(scheduler, "RESCAN_SECONDS", 0.05)
    (photos / "usb").mkdir()
    with rig.watching(photos):
        new = put(photos / "usb/DCIM/a.jpg", 1)
        if remedy == "overflow":
            handle(inotify.latest, InotifyEvent(-1, InotifyConstants.IN_Q_OVERFLOW, 0, b""))
        elif remedy == "mount":
            table.add(str(photos / "usb"))
        shows(rig, new)


@pytest.mark.parametrize("kind", ["this system's", "whole trees"])
def test_links_renamed_folders_and_sidecars_raise_events(rig, photos, monkeypatch, kind):
    if kind == "whole trees":
        monkeypatch.setattr(scheduler, "start_file_events", tree_watches.TreeWatches)
    sidecar = put(photos / "old/a.xmp", b"<one/>")
    (outside := photos.with_name("outside")).mkdir()
    (photos / "link").symlink_to(outside)
    hints, hint = [], scheduler.ScanScheduler.hint
    monkeypatch.setattr(
        scheduler.ScanScheduler, "hint", lambda self, it: hints.append(it) or hint(self, it)
    )
    with rig.watching(photos):
        sidecar.write_bytes(b"<two/>")
        eventually(lambda: str(photos / "old") in hints)
        (photos / "old").rename(photos / "new")
        put(outside / "a.jpg", 1)
        shows(rig, photos / "link/a.jpg")
        shows(rig, photos / "link/a.jpg", put(photos / "new/b.jpg", 2))
        assert rig.library.folders()[0].watched


def test_an_event_may_spell_a_folder_otherwise_than_its_listing(photos):
    hints, folder = [], photos / "Caf\xe9"
    folder.mkdir()
    watches = tree_watches.TreeWatches(hints.append)
    for path in (photos, folder):
        watches.watch(Directory(str(path), 1))
    for name in ("cafe\u0301/a.jpg", "Caf\xe9/.DS_Store", ".hidden/a.jpg"):
        watches.dispatch(events.FileCreatedEvent(str(photos / name)))
    watches.close()
    assert hints == [str(folder)]


@pytest.mark.parametrize(
    ("path", "ejectable"), [(r"c:\Users", False), (r"E:\DCIM", True), (r"\\nas\photos\a", False)]
)
def test_windows_holds_open_no_drive_that_may_be_ejected(monkeypatch, path, ejectable):
    import ntpath

    monkeypatch.setenv("SYSTEMDRIVE", "C:")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "splitdrive", ntpath.splitdrive)
        assert tree_watches._may_be_ejected(path) is ejectable
