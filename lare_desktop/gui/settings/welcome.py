"""The first run: choosing folders, then getting the model."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot

from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs, handover
from lare_desktop.gui.processes.drives import Drives
from lare_desktop.gui.processes.jobs.folders import folders_among
from lare_desktop.gui.settings.folders import Folders
from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.settings.models import Models
from lare_desktop.gui.view_model import Record, ViewModel, shown


class Welcome(ViewModel):
    needed = shown(False)
    folders = shown(list[Record]())  # {name, path, chosen}: not yet in the library
    can_start = shown(False)

    def __init__(
        self, drives: Drives, settings: LibrarySettings, folders: Folders, models: Models
    ) -> None:
        super().__init__()
        self._drives, self._settings = drives, settings
        self._folders, self._models = folders, models
        self._offered: dict[Path, bool] | None = None
        settings.loaded.connect(self._update)

    def offer(self, paths: Sequence[Path]) -> None:
        self._offered = (self._offered or {}) | dict.fromkeys(paths, True)
        self._update()

    @Slot()
    def choose_folder(self) -> None:
        dialogs.choose_folder(self.tr("Add a folder"), lambda path: self.offer([path]))

    @Slot(int)
    def toggle(self, index: int) -> None:
        if self._offered:
            path = list(self._offered)[index]
            self._offered[path] = not self._offered[path]
            self._update()

    @Slot(bool)
    def start(self, model_from_folder: bool = False) -> None:
        self._folders.add([path for path, chosen in (self._offered or {}).items() if chosen])
        self._offered = {}
        if model_from_folder:
            self._models.choose_folder()
        elif not self._models.installed:
            self._models.download()
        self._update()

    @Slot()
    def _update(self) -> None:
        has_folders = bool(self._folders.watched) or self._folders.adding
        self.needed = not (has_folders and (self._models.installed or self._settings.indexed))
        if self._offered is None and not has_folders:
            self._offered, pictures = {}, handover.pictures_folder()
            self._drives.submit(pictures, partial(folders_among, [pictures]), self.offer)
        self.folders = [
            {"name": display.file_name(path), "path": display.short_path(path), "chosen": chosen}
            for path, chosen in (self._offered or {}).items()
        ]
        self.can_start = has_folders or any(each["chosen"] for each in self.folders)
