import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock


def test_a_library_that_is_not_ours_is_explained_and_left_alone(start, tmp_path):
    file = tmp_path / "library" / "library.sqlite"
    file.parent.mkdir()
    file.write_bytes(b"a shopping list" * 100)
    user = start(file.parent)
    user.sees("The library can’t be opened")
    assert file.read_bytes() == b"a shopping list" * 100
    file.unlink()
    user.click("Try again")
    user.find("welcome")


def test_an_upgrade_shows_its_progress_while_several_processes_wait(start, tmp_path):
    library, photos = tmp_path / "library", tmp_path / "photos"
    library.mkdir()
    photos.mkdir()
    shutil.copy(Path(__file__).parents[1] / "store/format-1.sqlite", library / "library.sqlite")
    fractions = []
    with FileLock(library / "upgrade.lock"):
        user = start(library, photos)
        opening = user.window.opening
        opening.upgradedChanged.connect(lambda: fractions.append(opening.upgraded))
        user.sees("Updating your library")
        user.until(lambda: user.window.processes.drives[0]._is_upgrading)
        assert opening.upgraded == -1
    user.until(lambda: any(it["name"] == "photos" for it in user.window.folders.watched))
    assert not user.items("upgrade")
    assert user.find("searchField").hasActiveFocus()
    assert 0 < fractions[0] <= fractions[-1] <= 1


def test_the_window_shows_results_without_importing_numpy(album_library):
    script = """
import sys
from pathlib import Path
from PySide6.QtCore import QCoreApplication, QEventLoop
from lare_desktop.gui.app import open_window

with open_window(Path(sys.argv[1])) as window:
    window.show()
    window.search.search_for("anything taken:2024")
    while not window.viewer.details:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.browser.show_nearest()
        if window.gallery.kind == "results" and window.gallery.count and not window.viewer.open:
            window.viewer.show_current()
print(sorted({"numpy", "apsw", "PIL", "multiprocessing"} & set(sys.modules)))
"""
    ran = subprocess.run(
        [sys.executable, "-c", script, album_library], capture_output=True, text=True, timeout=120
    )
    assert ran.stdout == "[]\n", ran.stderr
