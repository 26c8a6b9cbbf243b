import pytest
from PySide6.QtGui import QImage

from lare_desktop.gui.desktop import handover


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
