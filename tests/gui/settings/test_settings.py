import sqlite3
from contextlib import closing

import psutil

from lare_desktop.api import Library
from lare_desktop.core.errors import Cancelled, ModelError
from lare_desktop.core.status import Progress
from lare_desktop.gui.desktop import autostart, handover
from lare_desktop.models import install


def test_a_first_run_from_the_welcome_to_photos(
    start, empty_library, new_photo, tmp_path, monkeypatch
):
    pictures = new_photo(tmp_path / "Pictures" / "a.jpg", 1).parent
    trips = new_photo(tmp_path / "Trips" / "b.jpg", 2).parent
    (trips / "<i>empty.jpg").touch()
    monkeypatch.setattr(handover, "pictures_folder", lambda: pictures)
    user = start(empty_library)
    user.sees("Pictures")
    user.hears_every_control_named()
    user.click("Add another folder…")
    user.choose(trips)
    user.click("Start")
    assert {cell.name for cell in user.tiles(2)} == {"a.jpg", "b.jpg"}
    user.hears_every_control_named()

    user.sees("1 unreadable")
    user.press("Ctrl+I")
    user.click("1 file could not be read")
    user.sees("<i>empty.jpg")
    user.click("Folders")
    user.click(user.until(lambda: user.items("removeFolder"))[-1])
    user.sees("indexing 1 photo")
    user.click("Remove")
    assert user.tiles(1)[0].name == "a.jpg"


def test_the_model_is_downloaded_only_when_asked_with_cancel_and_retry(
    start, new_photo, tmp_path, monkeypatch
):
    attempts = []

    def download(model, report, cancel):
        attempts.append(model)
        if len(attempts) > 1:
            raise ModelError("The connection was lost.")
        report(install.InstallProgress("download", 1_200_000_000, 3_000_000_000))
        cancel.wait()
        raise Cancelled

    monkeypatch.setattr(install, "install", download)
    monkeypatch.setenv("LARE_MODELS", str(tmp_path / "no models"))
    user = start(tmp_path / "library", new_photo(tmp_path / "photos" / "a.jpg", 1).parent)
    user.click("Object detector")
    user.sees("Download 1.5 GB and start")
    assert not attempts
    user.click(user.find("start"))
    user.sees("1.2 GB of 3.0 GB")
    user.click("Cancel")
    user.click("Resume")
    user.sees("The connection was lost.")
    user.click("Try again")
    user.until(lambda: len(attempts) == 3)


def test_settings_take_effect_and_the_window_is_remembered(start, album_library):
    user = start(album_library)
    user.tiles(30)
    user.press("Ctrl++", "Ctrl+I")
    user.click("Pause")
    user.sees("Paused")
    user.press("Esc", "Ctrl+,")
    user.click(user.find("exclusionField"))
    user.type("2*.jpg")
    user.press("Return")
    user.click("General")
    user.hears_every_control_named()
    assert not autostart.is_enabled()
    for choice in ("Dark", "Start at login", "Pause indexing on battery", "Processor"):
        user.click(choice)
    assert autostart.is_enabled()
    user.click("Start at login")
    user.click("Keyboard")
    user.click("Search model")
    user.click("Whole photo only")
    user.sees("Indexing your photos again will take")
    user.click("Switch")
    user.until(lambda: user.window.models.method == "global")
    with Library(album_library) as library:
        chosen = library.settings()
    assert (chosen.paused, chosen.pause_on_battery, chosen.device) == (True, True, "cpu")
    assert chosen.exclusions == ("2*.jpg",)

    user.window.view.setGeometry(20, 30, 740, 500)
    user = start(album_library)
    assert user.window.view.size().toTuple() == (740, 500)
    assert user.window.view.color().lightnessF() < 0.2
    assert user.window.preferences.tile_size == 310


def test_an_indexer_that_dies_is_reported_and_restarted(start, album_library):
    user = start(album_library)
    user.sees("Up to date")
    process = psutil.Process(user.window.processes.library._child.pid)
    (indexer,) = process.children()
    indexer.kill()
    user.sees("The indexer stopped unexpectedly")
    user.sees("Up to date")
    assert process.children() not in ([], [indexer])

    user.window.indexing._describe(Progress("on_battery", 5, 30))
    assert "Paused on battery" in user.texts()


def test_photos_on_screen_get_their_turn_first(start, album, empty_library):
    with Library(empty_library) as library:
        library.add_folder(album)
        library.index(quick=True)
        library.configure(paused=True)
    user = start(empty_library)
    user.tiles(30)
    user.press("Down", "End")

    def hurried():
        with closing(sqlite3.connect(empty_library / "library.sqlite")) as db:
            return {row[0] for row in db.execute("SELECT picture_id FROM tasks WHERE hurried")}

    user.until(lambda: user.tiles()[-1].name == "29.jpg")
    user.until(lambda: hurried() == {cell.tile.picture for cell in user.tiles()})
    assert len(hurried()) < 30
