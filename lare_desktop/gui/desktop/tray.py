"""The tray icon, which keeps the program running while its window is closed."""

import sys
import time
from typing import cast

from PySide6.QtCore import QCoreApplication, Qt, Signal, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.view_model import ViewModel, shown

# At login the desktop's panel may start after us. Qt has no signal for that, and on X11 an icon
# that is made too early never reaches a tray that speaks D-Bus.
_LOOK_MILLISECONDS = 1000  # soon enough to seem to have come with the panel
_HIDDEN_WAIT_SECONDS = 15  # a slow login; after it, a program with no tray shows its window
_LOOK_SECONDS = 120  # the slowest login; later, we look only when the window closes
_MESSAGE_MILLISECONDS = 4000  # time to read two short sentences


class Tray(ViewModel):
    summoned = Signal()

    available = shown(False)

    def __init__(self, settings: LibrarySettings) -> None:
        super().__init__()
        self._settings = settings
        self._icon: QSystemTrayIcon | None = None
        self._has_told = self._is_awaited = False
        self._started = time.monotonic()
        self._look_again = self.timer(_LOOK_MILLISECONDS, self._look)
        self._look()
        if sys.platform == "darwin":  # a click on the Dock icon brings back a closed window
            application = cast(QGuiApplication, QGuiApplication.instance())
            application.applicationStateChanged.connect(self._activated)

    def start_hidden(self) -> None:
        """Summons the window only if no tray comes."""
        self._is_awaited = True

    @Slot()
    def window_closed(self) -> None:
        self._look()
        if not (self.available and self._icon):
            QCoreApplication.exit()
        elif not self._has_told:
            self._has_told = True
            message = self.tr("Still watching your folders. Quit from this icon.")
            self._icon.showMessage("LARE", message, self._icon.icon(), _MESSAGE_MILLISECONDS)

    @Slot()
    def _look(self) -> None:
        self.available = QSystemTrayIcon.isSystemTrayAvailable()
        waited = time.monotonic() - self._started
        if self.available:
            self._icon, self._is_awaited = self._icon or self._new_icon(), False
        elif waited < _LOOK_SECONDS:
            self._look_again.start()
        if self._is_awaited and waited > _HIDDEN_WAIT_SECONDS:
            self._is_awaited = False
            self.summoned.emit()

    def _new_icon(self) -> QSystemTrayIcon:
        self._menu = QMenu()
        self._menu.addAction(self.tr("Open LARE"), self.summoned.emit)
        pause = self._menu.addAction(self.tr("Pause indexing"))
        pause.setCheckable(True)
        pause.triggered.connect(self._settings.set_paused)
        self._menu.aboutToShow.connect(lambda: pause.setChecked(self._settings.paused))
        self._menu.addSeparator()
        self._menu.addAction(self.tr("Quit"), lambda: QCoreApplication.exit())
        icon = QSystemTrayIcon(QGuiApplication.windowIcon(), self, toolTip="LARE")
        icon.setContextMenu(self._menu)
        icon.activated.connect(self._clicked)
        icon.show()
        return icon

    @Slot(Qt.ApplicationState)
    def _activated(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive and not QGuiApplication.focusWindow():
            self.summoned.emit()

    @Slot(QSystemTrayIcon.ActivationReason)
    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self.summoned.emit()
