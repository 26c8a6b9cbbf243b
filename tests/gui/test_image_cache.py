from platformdirs import user_cache_path
from PySide6.QtCore import QUrl

from lare_desktop.core.window_copies import remove_window_copies
from lare_desktop.gui.desktop import handover
from lare_desktop.gui.image_cache import ImageCache


def test_the_image_cache_drops_the_least_recently_used(tmp_path):
    cache = ImageCache(tmp_path, limit=700)
    cache.put("a", bytes(300))
    cache.put("b", bytes(300))
    cache.get("a")
    cache.put("c", bytes(300))
    assert [key in cache for key in "abc"] == [True, False, True]
    assert len(list(tmp_path.iterdir())) == 2


def test_a_library_that_was_deleted_is_not_made_again(tmp_path):
    cache = ImageCache(tmp_path / "library" / "cache" / "window")
    assert cache.put("a", b"jpeg").startswith("data:")
    assert not list(tmp_path.iterdir())


def test_copies_lie_in_the_library_and_those_left_behind_go_at_the_start(start, album_library):
    cache = user_cache_path("lare", appauthor=False)
    left = [album_library / "cache/window/1.jpg", cache / "0123456789abcdef/1.jpg"]
    for file in (*left, cache / "qmlcache/1.jpg"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    user = start(album_library)
    folders = {handover.path_of(QUrl(cell.thumbnail)).parent for cell in user.tiles(30)}
    assert folders == {album_library / "cache" / "window"}
    assert not any(file.exists() for file in left)
    assert list(cache.rglob("*.jpg")) == [cache / "qmlcache/1.jpg"]


def test_the_window_outlives_a_purge(start, album_library):
    user = start(album_library)

    def drawn():
        images = [item for item in user.items() if item.inherits("QQuickImage")]
        sources = [item.property("source") for item in images if item.opacity() == 1]
        return {source.toString() for source in sources} >= {it.thumbnail for it in user.tiles()}

    user.until(drawn)
    remove_window_copies(album_library)
    user.press("Down", "End")
    user.until(lambda: all(handover.path_of(QUrl(it.thumbnail)).exists() for it in user.tiles()))
    user.until(drawn)
    user.press("Return")
    assert handover.path_of(QUrl(user.until(lambda: user.window.viewer.overview))).exists()
