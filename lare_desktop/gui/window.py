"""Puts the window together: its view-models, the wiring between them, and the QML."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import shiboken6
from PySide6.QtCore import QObject, QRect, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtQml import QQmlApplicationEngine
from PySide6.QtQuick import QQuickWindow

from lare_desktop.core.errors import LareError
from lare_desktop.core.paths import data_folder, shipped
from lare_desktop.gui.appearance import dress_application
from lare_desktop.gui.browser import Browser
from lare_desktop.gui.exporter import Exporter
from lare_desktop.gui.file_actions import FileActions
from lare_desktop.gui.filter_panel import FilterPanel
from lare_desktop.gui.gallery import Gallery
from lare_desktop.gui.helper import Helpers
from lare_desktop.gui.indexing_status import IndexingStatus
from lare_desktop.gui.jobs import searching
from lare_desktop.gui.library_settings import LibrarySettings
from lare_desktop.gui.model_download import ModelDownload
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.preferences import Preferences
from lare_desktop.gui.previews import Previews
from lare_desktop.gui.search_box import SearchBox
from lare_desktop.gui.shell import Shell
from lare_desktop.gui.viewer import Viewer
from lare_desktop.gui.welcome import Welcome


class Window(QObject):
    """Each public attribute that is a QObject appears in QML as `App.<name>`."""

    def __init__(self, library: Path, scratch: Path) -> None:
        """`scratch` is a folder for this window alone; it is emptied now and removed at the end."""
        super().__init__()
        dress_application()
        self._library, self._scratch = library, scratch
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(mode=0o700, parents=True)
        self._answering: tuple[str, str] | None = None

        self.helpers = helpers = Helpers(library)
        self.notices = notices = Notices()
        self.preferences = Preferences(data_folder() / "window" / "preferences.ini")
        previews = Previews(helpers, scratch)
        self.gallery = gallery = Gallery(helpers, previews, self.preferences)
        self.browser = Browser(helpers, gallery)
        self.search = SearchBox(helpers, self.browser, self.preferences, notices)
        self.filters = FilterPanel(helpers.catalogue)
        self.viewer = Viewer(helpers, gallery, self.browser, self.search, previews, scratch)
        self.files = FileActions(gallery, self.search, notices, scratch)
        self.exporter = Exporter(helpers.export, gallery, notices)
        self.indexing = IndexingStatus(helpers.catalogue, notices)
        self.download = ModelDownload()
        self.settings = LibrarySettings(helpers.catalogue, self.download, notices)
        self.welcome = Welcome(self.settings)
        self.shell = Shell(library, self.settings, notices)
        previews.setParent(self)

        for helper in helpers.all:
            helper.setParent(self)
            helper.failed.connect(notices.warn)
        self.indexing.library_changed.connect(self._refresh)
        self.indexing.state_changed.connect(self.settings.refresh)
        self.indexing.unreachable.connect(self.shell.show_fault)
        self.settings.changed.connect(self.indexing.poll)
        self.settings.loaded.connect(self._follow_model)
        self.files.folders_dropped.connect(self._take_dropped_folders)
        self.shell.summoned.connect(self.show)
        self.shell.retried.connect(self.start)
        self.view = self._load_qml()

    def start(self, folders: Sequence[Path] = ()) -> None:
        """Opens the library. Pictures come first, and the indexer and the model after them."""
        self.welcome.needed = not (folders or (self._library / "library.sqlite").exists())
        self.settings.add_folders(folders)
        self.browser.ask(self.browser.question, ranked=False)
        self.settings.refresh()
        self.indexing.start()

    def show(self) -> None:
        if not self.view.isVisible():
            self._restore_geometry()
        self.view.setWindowStates(self.view.windowStates() & ~Qt.WindowState.WindowMinimized)
        self.view.setVisible(True)
        self.view.raise_()
        self.view.requestActivate()

    def greet_second_start(self, folders: list[Path]) -> None:
        self.settings.add_folders(folders)
        self.show()

    def close(self) -> None:
        if self.view.isVisible():
            self._remember_geometry()
        self.preferences.save()
        self.view.visibleChanged.disconnect(self._visibility_changed)
        shiboken6.delete(self._engine)  # before the objects that its bindings read
        self.download.close()
        self.helpers.close()
        shutil.rmtree(self._scratch, ignore_errors=True)
        shiboken6.delete(self)

    def _load_qml(self) -> QQuickWindow:
        models = {name: part for name, part in vars(self).items() if isinstance(part, QObject)}
        self._engine = QQmlApplicationEngine()
        self._engine.addImportPath(str(shipped("ui")))
        app = cast(QObject, self._engine.singletonInstance("Lare", "App"))
        for name, model in models.items():
            model.setParent(self)
            app.setProperty(name, model)
        self._engine.load(shipped("ui") / "Main.qml")
        if not self._engine.rootObjects():
            raise LareError("The window's files could not be loaded. Install LARE again.")
        view = cast(QQuickWindow, self._engine.rootObjects()[0])
        view.visibleChanged.connect(self._visibility_changed)
        return view

    def _refresh(self) -> None:
        self.browser.refresh()
        self.settings.refresh()
        self.filters.refresh()

    def _follow_model(self) -> None:
        """Loads the text model ahead of the first search, and again after a switch."""
        answering = self.settings.answering
        searchable = self.settings.indexed and self.settings.model_installed
        if searchable and self.view.isVisible() and answering != self._answering:
            self._answering = answering
            self.helpers.search.submit(searching.warm_up, failed=lambda _: None)
            self.search.encode_example_again()

    def _take_dropped_folders(self, folders: list[Path]) -> None:
        if self.welcome.needed:
            self.welcome.offer(folders)
        else:
            self.settings.confirm_folders(folders)

    def _visibility_changed(self, visible: bool) -> None:
        """In the tray, the app keeps no text model in memory and refreshes nothing."""
        self.viewer.close()
        self.browser.hold(not visible)
        if visible:
            self._follow_model()
        else:
            self._remember_geometry()
            self.helpers.search.rest()
            self._answering = None

    def _remember_geometry(self) -> None:
        maximized = bool(self.view.windowStates() & Qt.WindowState.WindowMaximized)
        geometry = {**self.preferences.geometry, "maximized": maximized}
        if self.view.windowStates() == Qt.WindowState.WindowNoState:
            geometry["area"] = list(cast(tuple[int, ...], self.view.geometry().getRect()))
        self.preferences.set("geometry", geometry)

    def _restore_geometry(self) -> None:
        geometry = self.preferences.geometry
        area = QRect(*geometry.get("area", ()))
        if screen := None if area.isEmpty() else QGuiApplication.screenAt(area.center()):
            area.setSize(area.size().boundedTo(screen.availableSize()))
            self.view.setGeometry(area)
        else:  # the first run, or that screen has been unplugged
            self.view.resize(self.view.size().boundedTo(self.view.screen().availableSize() * 0.94))
        if geometry.get("maximized"):
            self.view.setWindowStates(Qt.WindowState.WindowMaximized)
