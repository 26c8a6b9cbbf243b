"""The program's place on the desktop: its tray icon, starting at login, and quitting."""

import sys
from pathlib import Path
from typing import cast

from PySide6.QtCore import QCoreApplication, Qt, Signal, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

import lare_desktop
from lare_desktop.gui import autostart, display
from lare_desktop.gui.library_settings import LibrarySettings
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.view_model import ViewModel, shown


class Shell(ViewModel):
    summoned = Signal()
    retried = Signal()

    version = shown(lare_desktop.__version__)
    library = shown("")
    fault = shown("")  # why the library cannot be opened
    has_tray = shown(False)
    starts_at_login = shown(False)

    def __init__(self, library: Path, settings: LibrarySettings, notices: Notices) -> None:
        super().__init__()
        self._library, self._settings, self._notices = library, settings, notices
        self.library = display.short_path(library)
        self.starts_at_login = autostart.is_enabled()
        self.tray: QSystemTrayIcon | None = None
        self._told_of_tray = False
        if QSystemTrayIcon.isSystemTrayAvailable():
            self._add_tray_icon()
        if sys.platform == "darwin":  # a click on the Dock icon brings back a closed window
            application = cast(QGuiApplication, QGuiApplication.instance())
            application.applicationStateChanged.connect(self._activated)

    @Slot(str)
    def show_fault(self, problem: str) -> None:
        self.fault = display.printable(problem)

    @Slot()
    def retry(self) -> None:
        self.fault = ""
        self.retried.emit()

    @Slot(bool)
    def set_starts_at_login(self, wanted: bool) -> None:
        try:
            if wanted:
                autostart.enable(self._library)
            else:
                autostart.disable()
        except OSError as error:
            self._notices.warn(self.tr("Can’t change the login items: {}").format(error.strerror))
        self.starts_at_login = autostart.is_enabled()

    @Slot()
    def window_closed(self) -> None:
        if not (self.tray and QSystemTrayIcon.isSystemTrayAvailable()):
            self.quit()
        elif not self._told_of_tray:
            self._told_of_tray = True
            message = self.tr("Still watching your folders. Quit from this icon.")
            self.tray.showMessage("LARE", message, self.tray.icon(), 4000)

    @Slot()
    def quit(self) -> None:
        QCoreApplication.exit()

    def _add_tray_icon(self) -> None:
        self._menu = QMenu()
        self._menu.addAction(self.tr("Open LARE"), self.summoned.emit)
        pause = self._menu.addAction(self.tr("Pause indexing"))
        pause.setCheckable(True)
        pause.triggered.connect(self._settings.set_paused)
        self._menu.aboutToShow.connect(lambda: pause.setChecked(self._settings.paused))
        self._menu.addSeparator()
        self._menu.addAction(self.tr("Quit"), self.quit)
        self.tray = QSystemTrayIcon(QGuiApplication.windowIcon(), self, toolTip="LARE")
        self.tray.setContextMenu(self._menu)
        self.tray.activated.connect(self._tray_clicked)
        self.tray.show()
        self.has_tray = True

    @Slot(Qt.ApplicationState)
    def _activated(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive and not QGuiApplication.focusWindow():
            self.summoned.emit()

    @Slot(QSystemTrayIcon.ActivationReason)
    def _tray_clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.summoned.emit()
