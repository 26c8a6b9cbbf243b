import shutil
import threading

import pytest

from lare_desktop.core.errors import ModelError
from lare_desktop.indexing import loop, machine
from lare_desktop.indexing.scan import scheduler
from lare_desktop.indexing.work import supervisor
from tests.indexing.harness import eventually, put


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(scheduler, "QUIET_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "PROBE_SECONDS", 0.05)
    monkeypatch.setattr(scheduler, "RESCAN_SECONDS", 3600)
    monkeypatch.setattr(loop, "TICK_SECONDS", 0.02)
    monkeypatch.setattr(loop, "BATTERY_SECONDS", 0)


def shows(rig, *paths):
    eventually(lambda: rig.searchable() == dict.fromkeys(paths, True))


def refined(rig):
    eventually(lambda: rig.library.status().unrefined == 0)


def test_the_library_follows_its_folders_while_watching(rig, photos):
    other, outside = photos.with_name("other"), photos.with_name("outside")
    other.mkdir()
    with rig.watching(photos, other):
        shows(rig, put(photos / "new/deep/a.jpg", 1))
        refined(rig)
        (photos / "new").rename(photos / "renamed")
        shows(rig, photos / "renamed/deep/a.jpg")
        (photos / "renamed").rename(other / "moved")
        shows(rig, other / "moved/deep/a.jpg")
        (other / "moved").rename(outside)
        shows(rig)
        outside.rename(photos / "back")
        shows(rig, photos / "back/deep/a.jpg")
        assert rig.encodes == [1, 2]

        before = rig.library.photo(photos / "back/deep/a.jpg").picture
        put(photos / "back/deep/a.jpg", 2)
        eventually(lambda: rig.library.photo(photos / "back/deep/a.jpg").picture != before)
        shutil.rmtree(photos / "back")
        shows(rig)


def test_a_drive_can_leave_and_return_while_watching(rig, photos):
    first = put(photos / "trip/a.jpg", 1)
    with rig.watching(photos):
        away = photos.rename(photos.with_name("away"))
        eventually(lambda: rig.searchable() == {first: False})
        put(away / "trip/b.jpg", 2)
        away.rename(photos)
        shows(rig, first, photos / "trip/b.jpg")
        shows(rig, first, photos / "trip/b.jpg", put(photos / "trip/c.jpg", 3))
    assert rig.encodes.count(1) == 3


def test_folders_and_exclusions_can_change_while_watching(rig, photos):
    kept, excluded = put(photos / "a.jpg", 1), put(photos / "private/b.jpg", 2)
    with rig.watching():
        rig.library.add_folder(photos)
        shows(rig, kept, excluded)
        rig.library.configure(exclusions=["private"])
        shows(rig, kept)
        rig.library.remove_folder(photos)
        shows(rig)


def test_a_flood_of_events_becomes_one_full_scan(rig, photos, monkeypatch):
    monkeypatch.setattr(scheduler, "MOST_HINTS", 3)
    with rig.watching(photos):
        shows(rig, *(put(photos / f"{number}/a.jpg", 1) for number in range(50)))


def test_pausing_stops_even_a_photo_under_way_and_resuming_finishes(rig, photos):
    paths = [put(photos / f"{seed}.jpg", seed) for seed in range(4)]
    release = threading.Event()
    rig.before_encode = release.wait
    with rig.watching(photos, until="indexing") as running:
        rig.library.configure(paused=True)
        eventually(lambda: rig.progress().state == "paused")
        assert running._supervisor.workers == 0
        release.set()
        assert rig.library.status().pending == 4
        rig.library.configure(paused=False)
        shows(rig, *paths)


def test_on_battery_changes_are_noticed_but_encoding_waits(rig, photos, monkeypatch):
    monkeypatch.setattr(machine, "on_battery", lambda: True)
    path = put(photos / "a.jpg", 1)
    with rig.watching(photos, until="on_battery", obey_battery=True):
        assert (rig.library.status().pending, rig.reads) == (1, [])
        monkeypatch.setattr(machine, "on_battery", lambda: False)
        shows(rig, path)


@pytest.mark.parametrize(("obey", "setting"), [(False, True), (True, False)])
def test_the_battery_is_ignored_on_request(rig, photos, monkeypatch, obey, setting):
    monkeypatch.setattr(machine, "on_battery", lambda: True)
    rig.library.configure(pause_on_battery=setting)
    path = put(photos / "a.jpg", 1)
    with rig.watching(photos, obey_battery=obey):
        shows(rig, path)


def test_an_idle_indexer_lets_its_worker_go_and_starts_another_when_needed(
    rig, photos, monkeypatch
):
    first = put(photos / "a.jpg", 1)
    with rig.watching(photos) as running:
        monkeypatch.setattr(supervisor, "IDLE_SECONDS", 0)
        eventually(lambda: running._supervisor.workers == 0)
        monkeypatch.setattr(supervisor, "IDLE_SECONDS", 20)
        shows(rig, first, put(photos / "b.jpg", 2))
    assert rig.loads.count("vectors") == 2


def test_without_its_model_the_indexer_scans_and_waits(rig, photos, monkeypatch):
    path = put(photos / "a.jpg", 1)
    monkeypatch.setattr(loop, "is_installed", lambda model: False)
    with rig.watching(photos, until="needs_model"):
        eventually(lambda: rig.library.status().pending == 1)
        monkeypatch.setattr(loop, "is_installed", lambda model: True)
        shows(rig, path)


def test_a_fault_of_the_device_is_shown_until_a_setting_changes(rig, photos):
    def no_device():
        raise ModelError("No such device.")

    path, rig.before_load = put(photos / "a.jpg", 1), no_device
    with rig.watching(photos, until="error"):
        assert rig.progress().message == "No such device."
        rig.before_load = lambda: None
        rig.library.configure(device="auto")
        shows(rig, path)
