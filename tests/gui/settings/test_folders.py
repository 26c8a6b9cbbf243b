from dataclasses import replace

from lare_desktop.api import Library
from lare_desktop.core.status import AbsentDrive


def test_a_folder_that_has_moved_is_known_again(start, empty_library, new_photo, tmp_path):
    with Library(empty_library) as library:
        library.add_folder(new_photo(tmp_path / "before" / "a.jpg", 1).parent)
        library.index(quick=True)
    user = start(empty_library, (tmp_path / "before").rename(tmp_path / "after"))
    user.sees("before in a new place")


def test_a_drive_that_is_away_can_be_forgotten(start, album, album_library, qtbot, monkeypatch):
    user = start(album_library)
    settings, changes = user.window.settings, []
    user.sees("Up to date")
    with qtbot.waitSignal(settings.loaded, timeout=60_000) as loaded:
        settings.refresh()
    monkeypatch.setattr(user.window.processes.library, "submit", lambda *_, **__: None)
    user.until(lambda: not user.window.processes.library.waiting)
    (overview,) = loaded.args
    drive = AbsentDrive(7, album / "card", 3, album / "card" / "1.jpg")
    overview.status.folders[0] = replace(overview.status.folders[0], watched=False, absent=(drive,))
    settings.loaded.emit(overview)
    monkeypatch.setattr(settings, "change", lambda job: changes.append(job.args[:2]))

    user.press("Ctrl+,")
    user.sees("looking now and then")
    user.sees("A drive that is away holds 3 photos")
    user.click("Forget…")
    user.click("Forget")
    assert changes == [("forget_drive", (7,))]
