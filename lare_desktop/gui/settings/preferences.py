"""What the window remembers between runs. The library's own settings are in the library."""

import json
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSettings, Qt, Signal, Slot
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from lare_desktop.gui.view_model import Record, ViewModel, shown

TILE_SIZES = (110, 150, 190, 240, 310, 410, 600)  # each step is a column or more at 1,280 px
_REMEMBERED = (
    "theme",
    "tile_size",
    "crops_only",
    "details_open",
    "detector_declined",
    "recent",
    "geometry",
)
_RECENT_SEARCHES = 8  # their list fits the smallest window
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Preferences(ViewModel):
    changed = Signal()

    theme = shown("system")
    tile_size = shown(240)
    tile_sizes = shown(list(TILE_SIZES))
    crops_only = shown(False)
    details_open = shown(False)
    detector_declined = shown(False)
    recent = shown(list[str]())
    geometry = shown(Record())  # x, y, width, height, maximized

    def __init__(self, file: Path) -> None:
        super().__init__()
        self._file = QSettings(str(file), QSettings.Format.IniFormat, self)
        for name in _REMEMBERED:
            try:
                value = json.loads(str(self._file.value(name)))
            except ValueError:
                continue
            if type(value) is type(getattr(self, name)):
                setattr(self, name, value)
        self._apply_theme()

    def set(self, name: str, value: Any) -> None:
        setattr(self, name, value)
        self._file.setValue(name, json.dumps(value))
        self.changed.emit()

    def save(self) -> None:
        self._file.sync()

    @Slot(str)
    def set_theme(self, theme: str) -> None:
        self.set("theme", theme)
        self._apply_theme()

    @Slot(int)
    def set_tile_size(self, size: int) -> None:
        self.set("tile_size", size)

    @Slot(int)
    def step_tile_size(self, steps: int) -> None:
        place = sum(size < self.tile_size for size in TILE_SIZES) + steps
        self.set_tile_size(TILE_SIZES[min(max(place, 0), len(TILE_SIZES) - 1)])

    @Slot(str)
    def toggle(self, name: str) -> None:
        self.set(name, not getattr(self, name))

    def remember_search(self, query: str) -> None:
        others = [earlier for earlier in self.recent if earlier.casefold() != query.casefold()]
        self.set("recent", [query, *others][:_RECENT_SEARCHES])

    @Slot()
    def forget_searches(self) -> None:
        self.set("recent", [])

    def _apply_theme(self) -> None:
        """Title bars and file dialogs follow this; the QML theme reads `theme` itself."""
        scheme = _SCHEMES.get(self.theme, Qt.ColorScheme.Unknown)
        hints = QGuiApplication.styleHints()
        hints.setColorScheme(scheme)
        ignored = self.theme == "dark" and hints.colorScheme() != scheme  # by bare X11 desktops
        QApplication.setPalette(QPalette(QColor("#2c2c31")) if ignored else QPalette())
