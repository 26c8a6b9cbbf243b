"""The library's folders, and changing them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Slot

from lare_desktop.core.status import AbsentDrive
from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.processes.drives import Drives
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs.status import Overview
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.settings.library_settings import LibrarySettings
from lare_desktop.gui.view_model import Record, ViewModel, shown

_MOST_NAMED = 8  # lines that a question can hold in the smallest window


class Folders(ViewModel):
    watched = shown(list[Record]())  # {name, path, online, photos, rescanned, absent}
    adding = shown(False)  # some are on their way into `watched`

    def __init__(
        self, process: JobProcess, drives: Drives, settings: LibrarySettings, notices: Notices
    ) -> None:
        super().__init__()
        self._process, self._drives = process, drives
        self._settings, self._notices = settings, notices
        self._paths: list[Path] = []
        self._coming: set[Path] = set()
        settings.loaded.connect(self._show)

    def add(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path not in self._coming:  # asking a hung drive twice would hold up two processes
                self._coming.add(path)
                self.adding = True
                added, refused = partial(self._added, path), partial(self._refused, path)
                self._drives.submit(path, library_call("add_folder", path), added, refused)

    def confirm(self, paths: Sequence[Path]) -> None:
        self._notices.ask(
            self.tr("Add to the library?"),
            "\n".join(map(display.short_path, paths[:_MOST_NAMED])),
            self.tr("Add"),
            partial(self.add, paths),
        )

    @Slot()
    def choose(self) -> None:
        dialogs.choose_folder(self.tr("Add a folder"), lambda path: self.add([path]))

    @Slot(int)
    def remove(self, index: int) -> None:
        path = self._paths[index]

        def confirm(photos: int) -> None:
            self._notices.ask(
                self.tr("Remove “{}”?").format(display.file_name(path)),
                self.tr(
                    "LARE will forget the work of indexing {}. Your files stay as they are."
                ).format(display.photo_count(photos)),
                self.tr("Remove"),
                partial(self._settings.change, library_call("remove_folder", path)),
            )

        self._process.submit(library_call("folder_work", path), confirm)

    @Slot(int)
    def forget_drive(self, number: int) -> None:
        self._notices.ask(
            self.tr("Forget this drive?"),
            self.tr("Its photos leave the library. Your files stay as they are."),
            self.tr("Forget"),
            partial(self._settings.change, library_call("forget_drive", number)),
        )

    @Slot(int)
    def relocate(self, index: int) -> None:
        old = self._paths[index]

        def move_to(new: Path) -> None:
            job = library_call("relocate_folder", old, new)
            self._drives.submit(new, job, lambda _: self._settings.announce_change())

        dialogs.choose_folder(self.tr("Where is “{}” now?").format(display.file_name(old)), move_to)

    def _added(self, path: Path, moved_from: Path | None) -> None:
        if moved_from:
            message = self.tr("This is {} in a new place, so its photos need no indexing.")
            self._notices.tell(message.format(display.short_path(moved_from)))
        self._coming.discard(path)
        self._settings.announce_change()

    def _refused(self, path: Path, problem: str) -> None:
        self._notices.warn(problem)
        self._added(path, None)

    def _describe(self, drive: AbsentDrive) -> Record:
        text = self.tr("A drive that is away holds {}, such as {}")
        photos, example = display.photo_count(drive.files), display.short_path(drive.example)
        return {"number": drive.number, "text": text.format(photos, example)}

    @Slot(object)
    def _show(self, overview: Overview) -> None:
        folders = overview.status.folders
        self._paths = [folder.path for folder in folders]
        self.watched = [
            {
                "name": display.file_name(folder.path),
                "path": display.short_path(folder.path),
                "online": folder.online,
                "photos": display.photo_count(folder.files),
                "rescanned": folder.online and not folder.watched,
                # One that holds all of the folder's photos is the folder itself, shown as offline.
                "absent": [self._describe(it) for it in folder.absent if it.files < folder.files],
            }
            for folder in folders
        ]
        self.adding = bool(self._coming)
