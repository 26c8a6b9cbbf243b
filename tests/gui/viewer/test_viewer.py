from dataclasses import replace

import pytest
from PySide6.QtGui import QImage

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.gui.desktop import handover
from lare_desktop.gui.grid.listing import Listing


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
    close_up = QImage(str(handover.path_of(user.find("closeUp").property("source"))))
    assert close_up.width() == pytest.approx(viewer.close_up_area.width() * 4000, abs=2)

    user.press("B", "Right", "Shift+Down")
    drawing = user.find("zoomablePhoto").property("drawing")
    assert drawing.height() * 3000 > drawing.width() * 4000 > 0
    user.press("Esc", "Esc", "Right")
    assert user.selected() == ["2.jpg"]


def test_every_instance_is_boxed_however_small_or_large_and_a_scene_never(start, album_library):
    user = start(album_library)
    first, second, third, fourth = (cell.tile for cell in user.tiles(30)[:4])
    user.window.browser.hold(True)
    user.until(lambda: not user.window.processes.library.waiting)
    tiny, other = Box.around(0.5, 0.5, 0.001, 0.001), Box(0.1, 0.1, 0.3, 0.2)
    results = [
        replace(first, box=tiny, boxes=(tiny, other)),
        replace(second, box=other, boxes=(other,), scene=True, why=("looks",)),
        replace(third, box=WHOLE),
        replace(fourth, box=WHOLE, scene=True, why=("name",)),
    ]
    tiles = {(str(result.path),): result for result in results}
    user.window.gallery.show(Listing("results", list(tiles), tiles))
    user.tiles(4)
    assert user.texts().count("Whole scene") == 1
    small, large = sorted(
        (item.childItems()[-1] for item in user.items("highlight")), key=lambda it: it.width()
    )
    assert small.width() == small.height() == 14
    assert large.x() > 0
    assert large.x() + large.width() < user.window.gallery.tile_size

    user.press("Down", "Return")
    user.until(lambda: len(user.items("matchBox")) == 2)
    photo, drawn = user.find("photo"), user.items("matchBox")[1]
    assert drawn.width() == pytest.approx(other.width * photo.width(), abs=5)
    user.press("Right")
    user.sees("The whole scene matches")
    assert not user.items("matchBox")
