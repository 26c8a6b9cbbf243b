import subprocess
import sys

from PySide6.QtWidgets import QSystemTrayIcon

from lare_desktop.gui.app import open_window
from lare_desktop.gui.desktop import tray


def test_it_lives_in_the_tray_and_a_second_start_raises_it(
    start, album_library, new_photo, tmp_path, monkeypatch
):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda *_: None)
    user = start(album_library)
    user.tiles(30)
    user.press("Ctrl+W")
    assert not user.window.view.isVisible()

    more = new_photo(tmp_path / "more" / "new.jpg", 99).parent
    script = "from lare_desktop.cli.main import main; main()"
    second = subprocess.Popen([sys.executable, "-c", script, "--library", album_library, more])
    user.until(lambda: second.poll() is not None)
    assert second.returncode == 0
    user.until(user.window.view.isVisible)
    assert user.tiles(31)[0].name == "new.jpg"


def test_a_tray_that_comes_after_the_start_is_used(qtbot, album_library, monkeypatch):
    with open_window(album_library) as window:
        window.tray.start_hidden()
        assert not window.tray.available
        monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
        qtbot.waitUntil(lambda: window.tray.available, timeout=60_000)
        assert window.tray.findChild(QSystemTrayIcon).isVisible()
        assert not window.view.isVisible()


def test_the_window_shows_itself_if_no_tray_comes(qtbot, album_library, monkeypatch):
    monkeypatch.setattr(tray, "_HIDDEN_WAIT_SECONDS", 0)
    with open_window(album_library) as window:
        window.tray.start_hidden()
        qtbot.waitUntil(window.view.isVisible, timeout=60_000)
