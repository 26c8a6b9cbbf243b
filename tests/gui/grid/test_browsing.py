import shutil

from PySide6.QtCore import Qt
from PySide6.QtGui import QDrag, QGuiApplication

from lare_desktop.api import Library
from lare_desktop.gui.desktop import handover


def test_the_timeline_selects_and_keeps_its_place_as_photos_arrive(
    start, album, album_library, new_photo, tmp_path, monkeypatch
):
    user = start(album_library)
    assert [cell.name for cell in user.tiles(30)[:3]] == ["0.jpg", "1.jpg", "2.jpg"]
    user.sees("December 2024")
    user.click(user.tile("1.jpg"))
    user.click(user.tile("3.jpg"), Qt.ShiftModifier)
    user.click(user.tile("2.jpg"), Qt.ControlModifier)
    assert user.selected() == ["1.jpg", "3.jpg"]

    drags = []

    def record(drag, actions):
        drags.append((actions, [handover.path_of(url) for url in drag.mimeData().urls()]))

    monkeypatch.setattr(QDrag, "exec", record)
    user.drag(user.tile("3.jpg"), (0.5, 0.5), (0.9, 0.9), held_until=lambda: drags)
    assert drags == [(Qt.CopyAction, [album / "1.jpg", album / "3.jpg"])]

    user.press("Ctrl+A", "Ctrl+C")
    user.sees("Copied 30 photos")
    assert len(QGuiApplication.clipboard().mimeData().urls()) == 30

    user.press("End", *["Left"] * 5, "Shift+Left")
    assert user.selected() == ["23.jpg", "24.jpg"]
    assert user.window.gallery.month[-4:] in ("2019", "2020", "2021")
    tile = user.tile("23.jpg")
    place = tile.y()
    for n in range(5):
        new_photo(tmp_path / "new" / f"new {n}.jpg", 100 + n)
    user.press("Ctrl+N")
    user.choose(tmp_path / "new")
    user.tiles(35)
    assert user.selected() == ["23.jpg", "24.jpg"]
    assert (user.tile("23.jpg"), tile.y()) == (tile, place)


def test_stacks_open_and_offline_photos_stay_visible(start, empty_library, new_photo, tmp_path):
    drive = tmp_path / "drive"
    original = new_photo(drive / "a.jpg", 1, "2020:01:01 10:00:00")
    shutil.copy(original, drive / "a copy.jpg")
    new_photo(drive / "b.jpg", 2, "2019:01:01 10:00:00")
    with Library(empty_library) as library:
        library.add_folder(drive)
        library.index(quick=True)
    drive.rename(tmp_path / "moved")

    user = start(empty_library)
    user.until(lambda: not user.tiles(2)[0].online)
    user.sees("Offline")
    user.click(user.find("stackBadge"))
    user.sees("Stack")
    assert {cell.name for cell in user.tiles(2)} == {"a.jpg", "a copy.jpg"}
    user.press("Home", "Return")
    user.sees("drive is offline")
    user.press("Esc")
    user.click("Back")
    assert user.tiles(2)[1].name == "b.jpg"

    user.press("Ctrl+D")
    user.sees("1 set of copies")
    user.press("Esc", "Ctrl+,")
    user.click("Locate…")
    user.choose(tmp_path / "moved")
    user.until(lambda: all(cell.online for cell in user.tiles(2)))
