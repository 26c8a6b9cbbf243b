"""Fetching models, or taking them from a folder, with progress and cancelling."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal, Slot

from lare_desktop.core.errors import Cancelled, LareError
from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.view_model import ViewModel, shown

_CLOSING_SECONDS = 3  # to stop the installer, which otherwise ends when we do


class Wanted(NamedTuple):
    model: str
    name: str  # as in "Downloading the model"
    then: Callable[[], object]
    folder: Path | None = None  # to take it from, instead of the network


class ModelDownload(ViewModel):
    """One at a time, in the order in which they were asked for."""

    _progressed = Signal(str, float, float)  # floats, since a model's bytes overflow Qt's int
    _ended = Signal(str, str)

    state = shown("idle")  # or "running", "cancelling", "cancelled", "failed"
    headline = shown("")
    detail = shown("")
    fraction = shown(-1.0)  # -1 when unknown
    can_cancel = shown(False)

    def __init__(self) -> None:
        super().__init__()
        self._cancel = threading.Event()
        self._thread: threading.Thread | None = None
        self._queue: list[Wanted] = []
        self._progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        self._ended.connect(self._end, Qt.ConnectionType.QueuedConnection)

    def start(self, wanted: Wanted) -> None:
        """Takes the place of any that were stopped or have failed."""
        if self.state in ("running", "cancelling"):
            self._queue.append(wanted)
        else:
            self._queue = [wanted]
            self._start_first()

    @Slot()
    def retry(self) -> None:
        if self.state in ("cancelled", "failed"):
            self._start_first()

    @Slot()
    def cancel(self) -> None:
        if self.state == "running":
            self._cancel.set()
            self.state, self.can_cancel, self.headline = "cancelling", False, self.tr("Stopping")

    @Slot()
    def dismiss(self) -> None:
        if self.state in ("cancelled", "failed"):
            self.state = "idle"

    def close(self) -> None:
        self._cancel.set()
        if self._thread:
            self._thread.join(_CLOSING_SECONDS)

    def _start_first(self) -> None:
        model, _, _, folder = self._queue[0]
        self._cancel.clear()
        self.state, self.can_cancel = "running", folder is None
        self._show_progress("prepare" if folder else "download", 0, 0)
        self._thread = threading.Thread(target=self._install, args=(model, folder), daemon=True)
        self._thread.start()

    def _install(self, model: str, folder: Path | None) -> None:
        """On a thread: it only waits, for the network and then for a process of its own."""
        try:
            from lare_desktop.models import install

            def report(progress: install.InstallProgress) -> None:
                self._progressed.emit(progress.step, progress.done, progress.total)

            if folder:
                install.add_from_folder(model, folder, report)
            else:
                install.install(model, report, self._cancel)
        except Cancelled:
            self._ended.emit("cancelled", "")
        except Exception as error:
            if not isinstance(error, LareError):
                logging.getLogger(__name__).exception("Installing %s failed", model)
            self._ended.emit("failed", str(error))
        else:
            self._ended.emit("idle", "")

    @Slot(str, float, float)
    def _show_progress(self, step: str, done: float, total: float) -> None:
        if self.state != "running":
            return
        if step == "download":
            sizes = display.data_size(int(done)), display.data_size(int(total))
            self.headline = self.tr("Downloading {}").format(self._queue[0].name)
            self.detail = self.tr("{} of {}").format(*sizes) if total else self.tr("Connecting")
            self.fraction = done / total if total else -1.0
        else:
            self.headline = self.tr("Preparing {}").format(self._queue[0].name)
            self.detail = self.tr("Fitting it to this computer takes a minute or two, once.")
            self.fraction = -1.0

    @Slot(str, str)
    def _end(self, state: str, problem: str) -> None:
        self.can_cancel = False
        if state == "idle":
            self._queue.pop(0).then()
            if self._queue:  # a Cancel that came too late for this one still stops the next
                state = "cancelled" if self._cancel.is_set() else "running"
        if state == "running":
            self._start_first()
        elif state == "cancelled":
            self.headline = self.tr("Download stopped")
            self.detail = self.tr("It will carry on from where it stopped.")
        elif state == "failed":
            self.headline = self.tr("Can’t set up {}").format(self._queue[0].name)
            self.detail = printable(problem)
        self.state = state
