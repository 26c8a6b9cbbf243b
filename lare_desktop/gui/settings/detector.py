"""The object detector: a second download, which the user may decline or turn off."""

from pathlib import Path

from PySide6.QtCore import Slot

from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs
from lare_desktop.gui.processes.jobs.status import Overview
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.settings.model_download import ModelDownload, Wanted
from lare_desktop.gui.view_model import ViewModel, shown


class Detector(ViewModel):
    size = shown("")
    installed = shown(True)
    on = shown(False)
    waiting = shown(0)  # photos; none while it is off, or with a method that does not use it

    def __init__(self, settings: LibrarySettings, download: ModelDownload) -> None:
        super().__init__()
        self._settings, self._download = settings, download
        self.download_bytes = 0
        self._id = self._title = self._analyser = ""
        settings.loaded.connect(self._show)

    @Slot()
    def download(self) -> None:
        self._install(None)

    @Slot()
    def choose_folder(self) -> None:
        title = self.tr("Choose the folder that holds {}").format(self._title)
        dialogs.choose_folder(title, self._install)

    @Slot(bool)
    def switch_on(self, on: bool) -> None:
        self._settings.change(library_call("switch_analysers", self._analyser, on=on))

    def _install(self, folder: Path | None) -> None:
        name = self.tr("the detector")
        self._download.start(Wanted(self._id, name, lambda: self.switch_on(True), folder))

    @Slot(object)
    def _show(self, overview: Overview) -> None:
        detector, objects = overview.detector, overview.objects
        self._id, self._title = detector.id, detector.title
        self.download_bytes = detector.download_bytes
        self.size, self.installed = display.data_size(detector.download_bytes), detector.installed
        self._analyser, self.on, self.waiting = objects.name, objects.on, objects.waiting
