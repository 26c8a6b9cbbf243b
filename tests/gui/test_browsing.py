import os
import shutil
import sys

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QDrag, QGuiApplication, QImage

from lare_desktop.api import Library
from lare_desktop.gui import desktop


def selected(user):
    return [cell.name for cell in user.tiles() if cell.selected]


def test_the_timeline_selects_and_keeps_its_place_as_photos_arrive(
    start, album, album_library, new_photo, tmp_path, monkeypatch
):
    user = start(album_library)
    assert [cell.name for cell in user.tiles(30)[:3]] == ["0.jpg", "1.jpg", "2.jpg"]
    user.sees("December 2024")
    user.click(user.tile("1.jpg"))
    user.click(user.tile("3.jpg"), Qt.ShiftModifier)
    user.click(user.tile("2.jpg"), Qt.ControlModifier)
    assert selected(user) == ["1.jpg", "3.jpg"]

    drags = []

    def record(drag, actions):
        drags.append((actions, [desktop.path_of(url) for url in drag.mimeData().urls()]))

    monkeypatch.setattr(QDrag, "exec", record)
    user.drag(user.tile("3.jpg"), (0.5, 0.5), (0.9, 0.9))
    assert drags == [(Qt.CopyAction, [album / "1.jpg", album / "3.jpg"])]

    user.press("Ctrl+A", "Ctrl+C")
    user.sees("Copied 30 photos")
    assert len(QGuiApplication.clipboard().mimeData().urls()) == 30

    user.press("End", *["Left"] * 5, "Shift+Left")
    assert selected(user) == ["23.jpg", "24.jpg"]
    assert user.window.gallery.month[-4:] in ("2019", "2020", "2021")
    tile = user.tile("23.jpg")
    place = tile.y()
    for n in range(5):
        new_photo(tmp_path / "new" / f"new {n}.jpg", 100 + n)
    user.press("Ctrl+N")
    user.choose(tmp_path / "new")
    user.tiles(35)
    assert selected(user) == ["23.jpg", "24.jpg"]
    assert (user.tile("23.jpg"), tile.y()) == (tile, place)


def test_the_viewer_steps_zooms_and_explains(start, album_library):
    user = start(album_library)
    viewer = user.window.viewer
    user.double_click(user.tile("0.jpg"))
    user.sees("1 of 30")
    user.press("Right", "I", "R")
    user.sees("4000 × 3000")
    user.sees("Pinhole")
    assert len(user.until(lambda: user.items("region"))) == len(viewer.regions)

    user.until(lambda: viewer.overview)
    user.press("1")
    user.until(lambda: viewer.close_up)
    close_up = QImage(str(desktop.path_of(user.find("closeUp").property("source"))))
    assert close_up.width() == pytest.approx(viewer.close_up_area.width() * 4000, abs=2)

    user.press("B", "Right", "Shift+Down")
    drawing = user.find("stage").property("drawing")
    assert drawing.height() * 3000 > drawing.width() * 4000 > 0
    user.press("Esc", "Esc", "Right")
    assert selected(user) == ["2.jpg"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_are_shown_opened_and_exported(
    start, empty_library, new_photo, opened_urls, tmp_path
):
    photos, out = tmp_path / "photos", tmp_path / "out"
    names = ["<b>a#1%.jpg", os.fsdecode(b"caf\xe9\n'?.JPG"), "same.jpg", "more/same.jpg"]
    files = [new_photo(photos / name, seed) for seed, name in enumerate(names)]
    out.mkdir()
    (out / "same.jpg").write_bytes(b"already here")
    user = start(empty_library, photos)
    user.tiles(4)

    for file, name in zip(files, ["<b>a#1%.jpg", "caf\ufffd↵'?.JPG"], strict=False):
        user.double_click(user.tile(name))
        label = user.find("viewerName")
        assert label.property("text") == name
        assert QAccessible.queryAccessibleInterface(label).text(QAccessible.Name) == name
        user.until(lambda: user.window.viewer.overview)
        user.press("Ctrl+O", "Esc")
        assert desktop.path_of(opened_urls.pop()) == file

    user.press("Ctrl+A", "Ctrl+E")
    user.choose(out)
    user.sees("Exported 4 photos")
    assert (out / "same.jpg").read_bytes() == b"already here"
    assert {file.name for file in out.iterdir()} == {*names[:3], "same (2).jpg", "same (3).jpg"}
    assert {file.read_bytes() for file in files} < {file.read_bytes() for file in out.iterdir()}

    user.click(user.tile("<b>a#1%.jpg"))
    user.press("Return")
    user.drag(user.find("photo"), (0.1, 0.1), (0.4, 0.4))
    user.press("Return")
    user.until(lambda: user.window.gallery.kind == "results")
    user.press("N", "Home", "Ctrl+Shift+E")
    tile = user.tiles()[0].tile
    user.choose(out)
    user.sees("Exported 1 photo")
    (crop,) = out.glob("* crop.jpg")
    assert Image.open(crop).width == pytest.approx(480 * (tile.box.width if tile.box else 1), abs=2)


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
