"""Exporting the selected photos, or their matching crops, one file at a time."""

from collections import deque
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Slot

from lare_desktop.core.copying import export_copy
from lare_desktop.core.geometry import WHOLE
from lare_desktop.core.results import Result
from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs
from lare_desktop.gui.grid.gallery import Gallery
from lare_desktop.gui.grid.listing import boxes_of
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs import exporting
from lare_desktop.gui.view_model import ViewModel, shown


class Exporter(ViewModel):
    done = shown(0)
    total = shown(0)  # 0 when no export is running

    def __init__(self, process: JobProcess, gallery: Gallery, notices: Notices) -> None:
        super().__init__()
        self._process, self._gallery, self._notices = process, gallery, notices
        self._queue: deque[tuple[Result, bool, Path]] = deque()
        self._problems: list[str] = []

    @Slot(bool)
    def export_selected(self, crops: bool) -> None:
        def ask_where(tiles: list[Result]) -> None:
            title = self.tr("Export crops to") if crops else self.tr("Export copies to")
            dialogs.choose_folder(title, partial(self._start, tiles, crops))

        self._gallery.with_selected(ask_where)

    @Slot()
    def cancel(self) -> None:
        self._queue.clear()

    def _start(self, tiles: list[Result], crops: bool, folder: Path) -> None:
        idle = not self.total
        self._queue.extend((tile, crops, folder) for tile in tiles)
        self.total += len(tiles)
        if idle and tiles:
            self._export_next()

    def _export_next(self) -> None:
        tile, crops, folder = self._queue.popleft()
        if not tile.online:  # opening a cloud placeholder would download it
            QTimer.singleShot(
                0, self, partial(self._exported, tile, folder, self.tr("Its drive is offline"))
            )
            return
        if crops:
            job = partial(exporting.export_crop, tile.path, (*boxes_of(tile), WHOLE)[0], folder)
        else:
            job = partial(export_copy, tile.path, folder)
        exported = partial(self._exported, tile, folder)
        self._process.submit(job, exported, exported)

    def _exported(self, tile: Result, folder: Path, problem: str | None) -> None:
        self.done += 1
        if problem:
            self._problems.append(f"{display.file_name(tile.path)}: {problem}")
        if self._queue:
            self._export_next()
            return
        count = display.photo_count(self.done - len(self._problems))
        summary = self.tr("Exported {} to “{}”").format(count, display.file_name(folder))
        if self._problems:
            failures = self.tr("{}, but {} failed. {}")
            self._notices.warn(failures.format(summary, len(self._problems), self._problems[0]))
        else:
            self._notices.tell(summary)
        self._problems, self.done, self.total = [], 0, 0
