"""Puts the window together: its view-models, the wiring between them, and the QML."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

import shiboken6
from PySide6.QtCore import QObject, Qt
from PySide6.QtQml import QQmlApplicationEngine
from PySide6.QtQuick import QQuickWindow

from lare_desktop.core.errors import LareError
from lare_desktop.core.paths import data_folder, shipped
from lare_desktop.core.window_copies import remove_window_copies, window_copies_folder
from lare_desktop.gui.desktop.appearance import dress_application
from lare_desktop.gui.desktop.exporter import Exporter
from lare_desktop.gui.desktop.file_actions import FileActions
from lare_desktop.gui.desktop.placement import remember_placement, restore_placement
from lare_desktop.gui.desktop.program import Program
from lare_desktop.gui.desktop.tray import Tray
from lare_desktop.gui.grid.attention import Attention
from lare_desktop.gui.grid.browser import Browser
from lare_desktop.gui.grid.gallery import Gallery
from lare_desktop.gui.grid.previews import Previews
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.opening import Opening
from lare_desktop.gui.processes.drives import Drives
from lare_desktop.gui.processes.processes import Processes
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.search.closer_look import CloserLook
from lare_desktop.gui.search.completer import Completer
from lare_desktop.gui.search.filter_panel import FilterPanel
from lare_desktop.gui.search.search_box import SearchBox
from lare_desktop.gui.settings.detector import Detector
from lare_desktop.gui.settings.folders import Folders
from lare_desktop.gui.settings.indexing_status import IndexingStatus
from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.settings.model_download import ModelDownload
from lare_desktop.gui.settings.models import Models
from lare_desktop.gui.settings.preferences import Preferences
from lare_desktop.gui.settings.welcome import Welcome
from lare_desktop.gui.viewer.viewer import Viewer


class Window(QObject):
    """Each public attribute that App.qml declares appears in QML as `App.<name>`."""

    def __init__(self, library: Path) -> None:
        super().__init__()
        dress_application()
        self._library = library
        self._remove_copies()  # those that a killed window left
        copies = window_copies_folder(library)
        self._answering: tuple[str, str] | None = None

        self.processes = processes = Processes(library)
        self.notices = notices = Notices()
        self.opening = Opening()
        self.drives = drives = Drives(processes.drives, self.opening, notices)
        self.preferences = Preferences(data_folder() / "window" / "preferences.ini")
        self.previews = previews = Previews(processes, copies)
        self.gallery = gallery = Gallery(processes, previews, self.preferences)
        self.attention = Attention(gallery)
        self.closer = CloserLook(processes.closer)
        self.browser = Browser(processes, gallery, self.closer, self.attention)
        self.search = SearchBox(processes, self.browser, self.preferences, notices)
        self.completer = Completer(processes.library)
        self.filters = FilterPanel(processes.library)
        self.viewer = Viewer(processes, gallery, self.browser, self.search, previews, copies)
        self.files = FileActions(drives, gallery, self.search, notices, copies)
        self.exporter = Exporter(processes.export, gallery, notices)
        self.indexing = IndexingStatus(processes.library, notices)
        self.download = ModelDownload()
        self.settings = settings = LibrarySettings(processes.library)
        self.folders = Folders(processes.library, drives, settings, notices)
        self.models = Models(processes.library, settings, self.download, notices)
        self.detector = Detector(settings, self.download)
        self.welcome = Welcome(drives, settings, self.folders, self.models, self.detector)
        self.program = Program(library, notices)
        self.tray = Tray(settings)

        processes.failed.connect(notices.warn)
        processes.upgrading.connect(self.opening.show_upgrade)
        gallery.showing.connect(self.indexing.hurry)
        self.indexing.library_changed.connect(self._refresh)
        self.indexing.state_changed.connect(settings.refresh)
        self.indexing.unreachable.connect(self.opening.show_fault)
        settings.changed.connect(self.indexing.poll)
        settings.loaded.connect(self._follow_model)
        self.search.typed.connect(self.closer.postpone)
        self.search.typed.connect(self.attention.typed)
        self.files.folders_dropped.connect(self._take_dropped_folders)
        self.tray.summoned.connect(self.show)
        self.opening.retried.connect(self.start)
        self.view = self._load_qml()

    def start(self, folders: Sequence[Path] = ()) -> None:
        """Opens the library. Pictures come first, and the indexer and the model after them."""
        self.welcome.needed = not (folders or (self._library / "library.sqlite").exists())
        self.browser.ask(self.browser.request)
        self.settings.refresh()
        self.folders.add(folders)
        self.indexing.start()

    def show(self) -> None:
        if not self.view.isVisible():
            restore_placement(self.view, self.preferences)
        self.view.setWindowStates(self.view.windowStates() & ~Qt.WindowState.WindowMinimized)
        self.view.setVisible(True)
        self.view.raise_()
        self.view.requestActivate()

    def greet_second_start(self, folders: list[Path]) -> None:
        self.folders.add(folders)
        self.show()

    def close(self) -> None:
        if self.view.isVisible():
            remember_placement(self.view, self.preferences)
        self.preferences.save()
        self.view.visibleChanged.disconnect(self._visibility_changed)
        shiboken6.delete(self._engine)  # before the objects that its bindings read
        self.download.close()
        self.processes.close()
        self._remove_copies()
        shiboken6.delete(self)

    def _load_qml(self) -> QQuickWindow:
        parts = {name: part for name, part in vars(self).items() if isinstance(part, QObject)}
        self._engine = QQmlApplicationEngine()
        self._engine.addImportPath(str(shipped("ui")))
        app = cast(QObject, self._engine.singletonInstance("Lare", "App"))
        for name, part in parts.items():
            part.setParent(self)
            app.setProperty(name, part)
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
        searchable = self.settings.indexed and self.models.installed
        if searchable and self.view.isVisible() and answering != self._answering:
            self._answering = answering
            self.processes.search.submit(library_call("warm_up"), failed=lambda _: None)
            self.search.encode_example_again()

    def _take_dropped_folders(self, folders: list[Path]) -> None:
        if self.welcome.needed:
            self.welcome.offer(folders)
        else:
            self.folders.confirm(folders)

    def _visibility_changed(self, visible: bool) -> None:
        """In the tray, the app keeps no text model in memory and refreshes nothing."""
        self.viewer.close()
        self.browser.hold(not visible)
        if visible:
            self._follow_model()
        else:
            remember_placement(self.view, self.preferences)
            self.processes.search.rest()
            self._answering = None

    def _remove_copies(self) -> None:
        with suppress(OSError):  # the next start tries again
            remove_window_copies(self._library)
