"""The models and the method: getting them, and switching."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot

from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs.status import Overview
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.settings.model_download import ModelDownload, Wanted
from lare_desktop.gui.view_model import Record, ViewModel, shown


class Models(ViewModel):
    choices = shown(list[Record]())  # {id, title, size, multilingual, installed}
    model = shown("")  # empty until the library is open
    size = shown("")
    installed = shown(True)
    method = shown("")
    switching = shown(False)

    def __init__(
        self,
        process: JobProcess,
        settings: LibrarySettings,
        download: ModelDownload,
        notices: Notices,
    ) -> None:
        super().__init__()
        self._process, self._settings = process, settings
        self._download, self._notices = download, notices
        self.download_bytes = 0
        settings.loaded.connect(self._show)

    @Slot(str, str)
    def switch_to(self, model: str, method: str) -> None:
        """Says how long the new index will take, and what must be downloaded, before starting."""
        about = next(each for each in self.choices if each["id"] == model)
        switch = partial(self._settings.configure, model=model, method=method)

        def confirm(seconds: float) -> None:
            text = self.tr(
                "Indexing your photos again will take {}. Search keeps working meanwhile."
            ).format(display.duration(seconds))
            if about["installed"]:
                self._notices.ask(self.tr("Index again?"), text, self.tr("Switch"), switch)
            else:
                self._notices.ask(
                    self.tr("Download {} and index again?").format(about["size"]),
                    text,
                    self.tr("Download and switch"),
                    partial(self._install, model, switch),
                )

        if (model, method) != (self.model, self.method):
            self._process.submit(library_call("switch_estimate", model, method), confirm)

    @Slot()
    def download(self) -> None:
        self._install(self.model, self._settings.announce_change)

    @Slot()
    def choose_folder(self) -> None:
        dialogs.choose_folder(
            self.tr("Choose the folder that holds {}").format(self.model),
            partial(self._install, self.model, self._settings.announce_change),
        )

    def _install(self, model: str, then: Callable[[], object], folder: Path | None = None) -> None:
        self._download.start(Wanted(model, self.tr("the model"), then, folder))

    @Slot(object)
    def _show(self, overview: Overview) -> None:
        self.choices = [
            {**vars(model), "size": display.data_size(model.download_bytes)}
            for model in overview.models
        ]
        for choice in self.choices:
            if choice["id"] == overview.settings.model:
                self.size, self.installed = choice["size"], choice["installed"]
                self.download_bytes = choice["download_bytes"]
        self.model, self.method = overview.settings.model, overview.settings.method
        self.switching = overview.status.switching_to is not None
