"""The window's size and place on the screen, from one run to the next."""

from typing import cast

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QWindow

from lare_desktop.gui.settings.preferences import Preferences

_MOST_OF_SCREEN = 0.94  # leaves room for the title bar, whose height is not known yet


def remember_placement(view: QWindow, preferences: Preferences) -> None:
    maximized = bool(view.windowStates() & Qt.WindowState.WindowMaximized)
    geometry = {**preferences.geometry, "maximized": maximized}
    if view.windowStates() == Qt.WindowState.WindowNoState:
        geometry["area"] = list(cast(tuple[int, ...], view.geometry().getRect()))
    preferences.set("geometry", geometry)


def restore_placement(view: QWindow, preferences: Preferences) -> None:
    area = QRect(*preferences.geometry.get("area", ()))
    if screen := None if area.isEmpty() else QGuiApplication.screenAt(area.center()):
        area.setSize(area.size().boundedTo(screen.availableSize()))
        view.setGeometry(area)
    else:  # the first run, or that screen has been unplugged
        view.resize(view.size().boundedTo(view.screen().availableSize() * _MOST_OF_SCREEN))
    if preferences.geometry.get("maximized"):
        view.setWindowStates(Qt.WindowState.WindowMaximized)
