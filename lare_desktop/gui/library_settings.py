"""The library's folders, totals and settings, and changing them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal, Slot

from lare_desktop.gui import desktop, display
from lare_desktop.gui.helper import Helper
from lare_desktop.gui.jobs import upkeep
from lare_desktop.gui.model_download import ModelDownload
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.view_model import Record, ViewModel, shown


class LibrarySettings(ViewModel):
    loaded = Signal()
    changed = Signal()  # by the user, here

    folders = shown(list[Record]())  # {name, path, online, photos}
    exclusions = shown(list[str]())
    models = shown(list[Record]())  # {id, title, size, multilingual, installed}
    model = shown("")
    model_size = shown("")
    model_installed = shown(True)
    method = shown("")
    switching = shown(False)
    device = shown("")
    pause_on_battery = shown(True)
    paused = shown(False)
    indexed = shown(0)
    pending = shown(0)
    offline = shown(0)
    videos = shown(0)
    placeholders = shown(0)
    failed = shown(0)
    failures = shown(list[Record]())  # {name, folder, reason}

    def __init__(self, catalogue: Helper, download: ModelDownload, notices: Notices) -> None:
        super().__init__()
        self._catalogue, self._download, self._notices = catalogue, download, notices
        self.answering = ("", "")  # the model and method that searches use, even mid-switch
        self._folder_paths: list[Path] = []
        self._failure_paths: list[Path] = []

    @Slot()
    def refresh(self) -> None:
        # A library that cannot be read is reported once, by the indexing status.
        self._catalogue.submit(upkeep.overview, self._show, lambda _: None, "settings")

    def add_folders(self, paths: Sequence[Path]) -> None:
        for path in paths:
            self._change(partial(upkeep.add_folder, path))

    def confirm_folders(self, paths: Sequence[Path]) -> None:
        self._notices.ask(
            self.tr("Add to the library?"),
            "\n".join(map(display.short_path, paths[:8])),
            self.tr("Add"),
            partial(self.add_folders, paths),
        )

    @Slot()
    def choose_folder(self) -> None:
        desktop.choose_folder(self.tr("Add a folder"), lambda path: self.add_folders([path]))

    @Slot(int)
    def remove_folder(self, index: int) -> None:
        path = self._folder_paths[index]

        def confirm(photos: int) -> None:
            self._notices.ask(
                self.tr("Remove “{}”?").format(display.file_name(path)),
                self.tr(
                    "LARE will forget the work of indexing {}. Your files stay as they are."
                ).format(display.photo_count(photos)),
                self.tr("Remove"),
                partial(self._change, partial(upkeep.remove_folder, path)),
            )

        self._catalogue.submit(partial(upkeep.folder_work, path), confirm)

    @Slot(int)
    def relocate_folder(self, index: int) -> None:
        old = self._folder_paths[index]
        desktop.choose_folder(
            self.tr("Where is “{}” now?").format(display.file_name(old)),
            lambda new: self._change(partial(upkeep.relocate_folder, old, new)),
        )

    @Slot(int)
    def reveal_failure(self, index: int) -> None:
        desktop.reveal(self._failure_paths[index])

    @Slot()
    def retry_failures(self) -> None:
        self._change(upkeep.retry_failures)

    @Slot(str)
    def add_exclusion(self, pattern: str) -> None:
        if (pattern := pattern.strip()) and pattern not in self.exclusions:
            self._configure(exclusions=(*self.exclusions, pattern))

    @Slot(str)
    def remove_exclusion(self, pattern: str) -> None:
        self._configure(exclusions=tuple(each for each in self.exclusions if each != pattern))

    @Slot(str)
    def set_device(self, device: str) -> None:
        self._configure(device=device)

    @Slot(bool)
    def set_paused(self, paused: bool) -> None:
        self._configure(paused=paused)

    @Slot(bool)
    def set_pause_on_battery(self, pause: bool) -> None:
        self._configure(pause_on_battery=pause)

    @Slot(str, str)
    def switch_to(self, model: str, method: str) -> None:
        """Says how long the new index will take, and what must be downloaded, before starting."""
        about = next(each for each in self.models if each["id"] == model)
        switch = partial(self._configure, model=model, method=method)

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
                    partial(self._download.start, model, switch),
                )

        if (model, method) != (self.model, self.method):
            self._catalogue.submit(partial(upkeep.switch_estimate, model, method), confirm)

    @Slot()
    def download_model(self) -> None:
        self._download.start(self.model, self._announce_change)

    @Slot()
    def choose_model_folder(self) -> None:
        desktop.choose_folder(
            self.tr("Choose the folder that holds {}").format(self.model),
            partial(self._download.start, self.model, self._announce_change),
        )

    def _configure(self, **changes: Any) -> None:
        self._change(partial(upkeep.configure, **changes))

    def _change(self, job: Callable[[], None]) -> None:
        self._catalogue.submit(job, lambda _: self._announce_change())

    def _announce_change(self) -> None:
        self.refresh()
        self.changed.emit()

    def _show(self, overview: upkeep.Overview) -> None:
        status, settings = overview.status, overview.settings
        self._folder_paths = [folder.path for folder in status.folders]
        self.folders = [
            {
                "name": display.file_name(folder.path),
                "path": display.short_path(folder.path),
                "online": folder.online,
                "photos": display.photo_count(folder.files),
            }
            for folder in status.folders
        ]
        self._failure_paths = [failure.path for failure in status.failures]
        self.failures = [
            {
                "name": display.file_name(failure.path),
                "folder": display.short_path(failure.path.parent),
                "reason": display.printable(failure.reason),
            }
            for failure in status.failures
        ]
        self.models = [
            {**vars(model), "size": display.data_size(model.download_bytes)}
            for model in overview.models
        ]
        for model in self.models:
            if model["id"] == settings.model:
                self.model_size, self.model_installed = model["size"], model["installed"]
        self.model, self.method, self.device = settings.model, settings.method, settings.device
        self.exclusions = list(settings.exclusions)
        self.pause_on_battery, self.paused = settings.pause_on_battery, settings.paused
        self.indexed, self.pending, self.offline = status.indexed, status.pending, status.offline
        self.failed, self.switching = status.failed, status.switching_to is not None
        self.videos, self.placeholders = status.skipped.videos, status.skipped.placeholders
        self.answering = status.model, status.method
        self.loaded.emit()
