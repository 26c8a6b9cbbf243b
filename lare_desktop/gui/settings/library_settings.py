"""The library's totals and settings, and changing them."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal, Slot

from lare_desktop.core.status import Failure
from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.desktop import handover
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs.status import Overview, overview
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.view_model import Record, ViewModel, shown


class LibrarySettings(ViewModel):
    loaded = Signal(object)  # an Overview
    changed = Signal()  # by the user, here

    exclusions = shown(list[str]())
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

    def __init__(self, process: JobProcess) -> None:
        super().__init__()
        self._process = process
        self.answering = ("", "")  # the model and method that searches use, even mid-switch
        self._failure_paths: list[Path] = []

    @Slot()
    def refresh(self) -> None:
        # A library that cannot be read is reported once, by the indexing status.
        self._process.submit(overview, self._show, lambda _: None, "settings")

    @Slot(int)
    def reveal_failure(self, index: int) -> None:
        handover.reveal(self._failure_paths[index])

    @Slot()
    def retry_failures(self) -> None:
        self.change(library_call("retry_failures"))

    @Slot(str)
    def add_exclusion(self, pattern: str) -> None:
        if (pattern := pattern.strip()) and pattern not in self.exclusions:
            self.configure(exclusions=(*self.exclusions, pattern))

    @Slot(str)
    def remove_exclusion(self, pattern: str) -> None:
        self.configure(exclusions=tuple(each for each in self.exclusions if each != pattern))

    @Slot(str)
    def set_device(self, device: str) -> None:
        self.configure(device=device)

    @Slot(bool)
    def set_paused(self, paused: bool) -> None:
        self.configure(paused=paused)

    @Slot(bool)
    def set_pause_on_battery(self, pause: bool) -> None:
        self.configure(pause_on_battery=pause)

    def configure(self, **changes: object) -> None:
        self.change(library_call("configure", **changes))

    def change(self, job: Callable[[], None]) -> None:
        self._process.submit(job, lambda _: self.announce_change())

    def announce_change(self) -> None:
        self.refresh()
        self.changed.emit()

    def _reason(self, failure: Failure) -> str:
        if failure.analyser is None:
            return failure.reason
        return self.tr("Its “{}” analysis failed: {}").format(failure.analyser, failure.reason)

    def _show(self, found: Overview) -> None:
        status, settings = found.status, found.settings
        self._failure_paths = [failure.path for failure in status.failures]
        self.failures = [
            {
                "name": display.file_name(failure.path),
                "folder": display.parent_folder(failure.path),
                "reason": printable(self._reason(failure)),
            }
            for failure in status.failures
        ]
        self.device, self.exclusions = settings.device, list(settings.exclusions)
        self.pause_on_battery, self.paused = settings.pause_on_battery, settings.paused
        self.indexed, self.pending, self.offline = status.indexed, status.pending, status.offline
        self.failed = status.failed
        self.videos, self.placeholders = status.skipped.videos, status.skipped.placeholders
        self.answering = status.model, status.method
        self.loaded.emit(found)
