import os

import pytest

from lare_desktop.api import Library
from lare_desktop.gui.processes import drives

HANGING_DRIVE = """
import os, time

def stat(path, *arguments, real=os.stat, **options):
    while "hung mount" in str(path) and os.path.lexists({switch!r}):
        time.sleep(0.05)
    return real(path, *arguments, **options)

os.stat = stat
"""


@pytest.fixture
def hanging(tmp_path, monkeypatch):
    """While this file exists, the window's processes wait for `hung mount`. The window may not."""
    switch = tmp_path / "hanging"
    switch.touch()
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(HANGING_DRIVE.format(switch=str(switch)))
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(drives, "_SLOW_MILLISECONDS", 500)

    def stat(path, *arguments, real=os.stat, **options):
        assert "hung mount" not in str(path)
        return real(path, *arguments, **options)

    monkeypatch.setattr(os, "stat", stat)
    return switch


def test_only_the_drive_that_hangs_has_to_wait(start, album_library, new_photo, tmp_path, request):
    mount = new_photo(tmp_path / "hung mount" / "far.jpg", 100).parent
    local = new_photo(tmp_path / "local" / "near.jpg", 101).parent
    hanging = request.getfixturevalue("hanging")
    user = start(album_library, mount)
    user.sees("Waiting for “hung mount”")
    user.drop(mount)
    user.tiles(30)
    user.drop(local)
    user.click("Add")
    assert user.tiles(31)[0].name == "near.jpg"

    hanging.unlink()
    assert {cell.name for cell in user.tiles(32)[:2]} == {"near.jpg", "far.jpg"}


def test_the_viewer_does_not_wait_for_a_tile_on_a_drive_that_hangs(
    start, empty_library, new_photo, tmp_path, request
):
    with Library(empty_library) as library:
        library.add_folder(new_photo(tmp_path / "hung mount" / "far.jpg", 1).parent)
        library.add_folder(
            new_photo(tmp_path / "local" / "near.jpg", 2, "2020:01:01 10:00:00").parent
        )
        library.index(quick=True)
        library.configure(paused=True)
    request.getfixturevalue("hanging")
    user = start(empty_library)
    user.window.preferences.set_tile_size(600)  # so large that tiles are drawn from the originals
    user.until(lambda: user.window.processes.originals._child)
    user.press("Down", "End", "Return")
    user.until(lambda: user.window.viewer.overview)
    assert user.window.viewer.name == "near.jpg"
    assert not user.window.previews.renderings._entries
