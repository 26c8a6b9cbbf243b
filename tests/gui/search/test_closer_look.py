from functools import partial

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from lare_desktop.gui.grid import browser
from lare_desktop.gui.processes import processes
from lare_desktop.gui.processes.jobs import searching
from tests.gui.search import looks

ON_THE_GRID, ABOVE_IT = QPoint(300, 300), QPoint(5, 5)


@pytest.fixture
def user(start, album_library, tmp_path, monkeypatch):
    monkeypatch.setattr(searching, "look_closer", partial(looks.faulty, tmp_path))
    monkeypatch.setattr(processes, "_ABANDON_SECONDS", 2)
    user = start(album_library)
    user.sees("Up to date")
    QTest.mouseMove(user.window.view, ABOVE_IT)
    return user


def listed(user):
    return list(user.window.gallery.listing.keys)


def search(user, words, folder):
    """Returns the plain results, once the closer look at them has begun."""
    user.press("Ctrl+F")
    user.type(words)
    user.until((folder / f"began {words}").exists)
    user.window.browser.show_nearest()
    return listed(user)


def test_the_first_page_is_refined_under_a_pointer_that_was_left_there(user, tmp_path):
    QTest.mouseMove(user.window.view, ON_THE_GRID)
    plain = search(user, "one", tmp_path)
    assert len(plain) == 30
    assert "Looking closer" in user.texts()
    (tmp_path / "finish").touch()
    user.until(lambda: listed(user) == plain[::-1])
    assert "Looking closer" not in user.texts()


def test_a_keystroke_stops_it_at_once(user, tmp_path):
    search(user, "one", tmp_path)
    user.type("s")
    assert not user.window.closer.working
    user.until((tmp_path / "stopped one").exists)
    user.until((tmp_path / "began ones").exists)


def test_a_crash_or_a_hang_costs_only_that_refinement(user, tmp_path):
    plain = search(user, "crash", tmp_path)
    searcher = user.window.processes.search._child
    user.until(lambda: not user.window.closer.working)
    assert listed(user) == plain
    assert len(search(user, "hang", tmp_path)) == 30
    plain = search(user, "one", tmp_path)
    (tmp_path / "finish").touch()
    user.until(lambda: listed(user) == plain[::-1])
    assert user.window.processes.search._child is searcher
    assert not user.window.notices.message


def test_no_tile_moves_while_it_may_be_clicked(user, tmp_path):
    view, scroller = user.window.view, user.find("scroller")
    habits = {
        "point": (
            lambda: QTest.mouseMove(view, ON_THE_GRID),
            lambda: QTest.mouseMove(view, ABOVE_IT),
        ),
        "select": (lambda: user.press("Down"), lambda: user.press("Esc")),
        "scroll": (
            lambda: scroller.setProperty("contentY", 200),
            lambda: scroller.setProperty("contentY", 0),
        ),
        "view": (
            lambda: user.press("Down", "Return"),
            lambda: (user.press("Esc"), user.click("Show better order")),
        ),
    }
    for words, (begin, end) in habits.items():
        plain = search(user, words, tmp_path)
        begin()
        user.until(lambda: not user.window.attention._leaving.isActive())
        (tmp_path / "finish").touch()
        user.until(lambda: user.window.browser.has_better_order)
        assert listed(user) == plain
        end()
        user.until(lambda plain=plain: listed(user) == plain[::-1])
        (tmp_path / "finish").unlink()


def test_paging_after_it_neither_skips_nor_repeats(user, tmp_path, monkeypatch):
    monkeypatch.setattr(browser, "PAGE", 7)
    (tmp_path / "finish").touch()
    user.type("one")
    look = user.until(lambda: user.window.closer.look.after)

    def scroll_on():
        user.window.browser.show_nearest()
        user.press("Down", "End")
        return user.window.gallery.count == 30

    user.until(lambda: not user.window.browser.has_better_order)
    user.until(scroll_on)
    assert listed(user)[:7] == [(str(result.path),) for result in look]
    assert len(set(listed(user))) == 30
