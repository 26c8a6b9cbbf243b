"""The first run: choosing folders, then getting the model."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Slot

from lare_desktop.gui import desktop, display
from lare_desktop.gui.library_settings import LibrarySettings
from lare_desktop.gui.view_model import Record, ViewModel, shown


class Welcome(ViewModel):
    needed = shown(False)
    folders = shown(list[Record]())  # {name, path, chosen}: not yet in the library
    can_start = shown(False)

    def __init__(self, settings: LibrarySettings) -> None:
        super().__init__()
        self._settings = settings
        self._offered: dict[Path, bool] | None = None
        settings.loaded.connect(self._update)

    def offer(self, paths: Sequence[Path]) -> None:
        self._offered = (self._offered or {}) | dict.fromkeys(paths, True)
        self._update()

    @Slot()
    def choose_folder(self) -> None:
        desktop.choose_folder(self.tr("Add a folder"), lambda path: self.offer([path]))

    @Slot(int)
    def toggle(self, index: int) -> None:
        if self._offered:
            path = list(self._offered)[index]
            self._offered[path] = not self._offered[path]
            self._update()

    @Slot(bool)
    def start(self, model_from_folder: bool = False) -> None:
        settings = self._settings
        settings.add_folders([path for path, chosen in (self._offered or {}).items() if chosen])
        self._offered = {}
        if model_from_folder:
            settings.choose_model_folder()
        elif not settings.model_installed:
            settings.download_model()

    @Slot()
    def _update(self) -> None:
        settings = self._settings
        self.needed = not settings.folders or not (settings.model_installed or settings.indexed)
        if self._offered is None and not settings.folders:
            pictures = desktop.pictures_folder()
            self._offered = {pictures: True} if pictures.is_dir() else {}
        self.folders = [
            {"name": display.file_name(path), "path": display.short_path(path), "chosen": chosen}
            for path, chosen in (self._offered or {}).items()
        ]
        self.can_start = bool(settings.folders) or any(each["chosen"] for each in self.folders)
