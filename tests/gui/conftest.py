"""Drives the real window, offscreen, with mouse and keyboard events."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QAccessible,
    QDesktopServices,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from lare_desktop.api import Library
from lare_desktop.gui.app import open_window

PATIENCE = 120_000  # milliseconds; reached only by a test that fails


def pytest_itemcollected(item):
    """The offscreen platform remarks on each thing that only a real desktop could do."""
    remarks = "^This plugin does not support", ".*No such signal.*systemTrayWindowChanged"
    item.add_marker(pytest.mark.qt_log_ignore(*remarks, extend=True))


class User:
    def __init__(self, qtbot, window):
        self.window, self._qtbot = window, qtbot

    def until(self, condition):
        """Waits for something true, and returns it."""
        found = []

        def holds():
            found.append(condition())
            assert found[-1], f"The window shows {self.texts()}"

        self._qtbot.waitUntil(holds, timeout=PATIENCE)
        return found[-1]

    def items(self, name=None):
        """The visible items from back to front, with that object name if one is given."""

        def walk(item):
            if item.isVisible():
                yield item
                for child in sorted(item.childItems(), key=lambda child: child.z()):
                    yield from walk(child)

        root = self.window.view.contentItem()
        return [item for item in walk(root) if name in (None, item.objectName())]

    def find(self, name):
        return self.until(lambda: self.items(name))[0]

    def texts(self):
        return [item.property("text") for item in self.items() if item.inherits("QQuickText")]

    def sees(self, text):
        self.until(lambda: any(text in shown for shown in self.texts()))

    def tiles(self, count=None):
        """The cells in view, in order, once each shows its photo."""

        def shown():
            gallery = self.window.gallery
            cells = sorted(gallery.pool.in_use.values(), key=lambda cell: cell.index)
            is_asking = self.window.search.reading or self.window.browser.loading
            is_current = not is_asking and not gallery._fill_soon.isActive()
            filled = all(cell.tile and cell.thumbnail for cell in cells)
            return is_current and filled and count in (None, gallery.count) and cells

        return self.until(shown)

    def selected(self):
        return [cell.name for cell in self.tiles() if cell.selected]

    def hears_every_control_named(self):
        kinds = ("QQuickAbstractButton", "QQuickTextField", "QQuickSlider")
        controls = [item for item in self.items() if any(map(item.inherits, kinds))]
        assert controls
        for item in controls + self.items("tile"):
            assert QAccessible.queryAccessibleInterface(item).text(QAccessible.Name)

    def tile(self, name):
        self.tiles()
        return next(item for item in self.items("tile") if item.property("cell").name == name)

    def point(self, item, x=0.5, y=0.5):
        self.window.view.grabWindow()  # lays out what has just appeared
        return item.mapToScene(QPointF(item.width() * x, item.height() * y)).toPoint()

    def click(self, target, modifier=Qt.NoModifier, button=Qt.LeftButton):
        """Clicks an item, or the topmost button with that text."""

        def buttons():
            every = (item for item in self.items() if item.inherits("QQuickAbstractButton"))
            return [item for item in every if item.property("text") == target]

        item = self.until(buttons)[-1] if isinstance(target, str) else target
        QTest.mouseClick(self.window.view, button, modifier, self.point(item))

    def drop(self, *paths):
        """Offers a move, as a file manager with Shift does. Returns the actions that were taken."""
        dropped = QMimeData()
        dropped.setUrls([QUrl.fromLocalFile(path) for path in paths])
        offer = Qt.CopyAction | Qt.MoveAction, dropped, Qt.LeftButton, Qt.ShiftModifier
        kinds = QDragEnterEvent, QDragMoveEvent, QDropEvent
        events = [kind(QPointF(400, 400), *offer) for kind in kinds]
        for event in events:
            QApplication.sendEvent(self.window.view, event)
        return {event.dropAction() for event in events[1:]}

    def double_click(self, item):
        QTest.mouseDClick(self.window.view, Qt.LeftButton, Qt.NoModifier, self.point(item))

    def drag(self, item, start, end, held_until=lambda: True):
        view = self.window.view
        QTest.mousePress(view, Qt.LeftButton, Qt.NoModifier, self.point(item, *start))
        QTest.mouseMove(view, self.point(item, *end))
        self.until(held_until)
        QTest.mouseRelease(view, Qt.LeftButton, Qt.NoModifier, self.point(item, *end))

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.view, QKeySequence(key))

    def type(self, text):
        for letter in text:
            QTest.keyClick(self.window.view, letter)

    def choose(self, path):
        """Answers the file dialog that is opening."""
        (dialog,) = self.until(
            lambda: [
                widget
                for widget in QApplication.topLevelWidgets()
                if isinstance(widget, QFileDialog) and widget.isVisible()
            ]
        )
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.activate()

    def activate(self):
        self.window.show()
        self.until(self.window.view.isActive)


@pytest.fixture
def start(qtbot):
    """Opens the window on a library, closing the one before it."""
    with ExitStack() as stack:

        def start(library, *folders):
            stack.close()
            user = User(qtbot, stack.enter_context(open_window(library, folders)))
            user.activate()
            return user

        yield start


@pytest.fixture
def opened_urls(monkeypatch):
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url) or True)
    return urls


def save_photo(path, seed, taken=None, size=(480, 360)):
    blocks = np.random.default_rng(seed).integers(0, 256, (6, 8, 3), dtype=np.uint8)
    exif = Image.Exif()
    if taken:
        exif[ExifTags.Base.Model] = "Pinhole"
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(blocks).resize(size, Image.Resampling.NEAREST).save(path, "JPEG", exif=exif)
    return path


@pytest.fixture
def new_photo():
    return save_photo


@pytest.fixture
def album(tmp_path_factory):
    """Thirty photos, `0.jpg` the newest, four a year from 2024 back. Tests leave it unchanged."""
    folder = tmp_path_factory.getbasetemp() / "album"
    if not folder.exists():
        for n in range(30):
            taken = f"{2024 - n // 4}:{12 - 3 * (n % 4):02}:15 12:00:00"
            save_photo(folder / f"{n}.jpg", n, taken, (4000, 3000) if n == 1 else (480, 360))
    return folder


@pytest.fixture
def empty_library(tmp_path, tiny_model):
    with Library(tmp_path / "library") as library:
        library.configure(model=tiny_model, pause_on_battery=False)
    return tmp_path / "library"


@pytest.fixture
def album_library(album, empty_library):
    """A library of the album, which is indexed once and then copied."""
    kept = Path(album.parent, "album library")
    if kept.exists():
        shutil.rmtree(empty_library)
        return shutil.copytree(kept, empty_library)
    with Library(empty_library) as library:
        library.add_folder(album)
        library.index()
    shutil.copytree(empty_library, kept)
    return empty_library
