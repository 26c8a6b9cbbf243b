"""The first run: choosing folders, then getting the model and the detector."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot

from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs, handover
from lare_desktop.gui.processes.drives import Drives
from lare_desktop.gui.processes.jobs.folders import folders_among
from lare_desktop.gui.settings.detector import Detector
from lare_desktop.gui.settings.folders import Folders
from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.settings.models import Models
from lare_desktop.gui.view_model import Record, ViewModel, shown


class Welcome(ViewModel):
    needed = shown(False)
    folders = shown(list[Record]())  # {name, path, chosen}: not yet in the library
    can_start = shown(False)
    with_detector = shown(False)
    download_size = shown("")  # of all that starting would fetch; empty if that is nothing

    def __init__(
        self,
        drives: Drives,
        settings: LibrarySettings,
        folders: Folders,
        models: Models,
        detector: Detector,
    ) -> None:
        super().__init__()
        self._drives, self._settings = drives, settings
        self._folders, self._models, self._detector = folders, models, detector
        self._wants_detector: bool | None = None  # until the user says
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

    @Slot()
    def toggle_detector(self) -> None:
        self._wants_detector = not self.with_detector
        self._update()

    @Slot(bool)
    def start(self, model_from_folder: bool = False) -> None:
        self._folders.add([path for path, chosen in (self._offered or {}).items() if chosen])
        self._offered = {}
        if model_from_folder:
            self._models.choose_folder()
        else:
            if not self._models.installed:
                self._models.download()
            if self.with_detector:
                self._detector.download()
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
        self._state_download()

    def _state_download(self) -> None:
        """The detector comes with a first model. Whoever has one already has to ask for it."""
        models, detector = self._models, self._detector
        wanted = not models.installed if self._wants_detector is None else self._wants_detector
        self.with_detector = wanted and not detector.installed
        size = 0 if models.installed else models.download_bytes
        size += detector.download_bytes if self.with_detector else 0
        self.download_size = display.data_size(size) if size else ""
