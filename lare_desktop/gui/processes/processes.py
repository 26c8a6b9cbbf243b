"""One process for each kind of wait, so that a slow kind never holds up a quick one."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from lare_desktop.gui.processes.job_process import JobProcess

_SOON_IDLE_SECONDS = 5  # for one that starts in a moment
_LATER_IDLE_SECONDS = 30  # for one that loads a model, and is likely to be needed again
_DECODE_SECONDS = 120  # as long as the indexer waits for one photo
_LOOK_SECONDS = 90  # a page of large RAW files; a better order that came later would be of no use
_EXPORT_SECONDS = 600  # the largest file, from one slow share to another
_ABANDON_SECONDS = 5  # longer than an ordinary photo takes to decode, or a model to load
_CLOSING_SECONDS = 5  # to finish a file, or to stop the indexer in good order
_MOST_DRIVES = 4  # so many may hang before another has to wait


class Processes(QObject):
    failed = Signal(str)
    upgrading = Signal(object)

    def __init__(self, library: Path) -> None:
        super().__init__()
        self._folder = library
        self._all: list[JobProcess] = []
        self.library = self._add("library")  # reads and writes the library, and no other file
        self.search = self._add("search")  # holds the text model
        self.originals = self._add(
            "originals", _LATER_IDLE_SECONDS, _DECODE_SECONDS, _ABANDON_SECONDS
        )
        self.closer = self._add("closer", _LATER_IDLE_SECONDS, _LOOK_SECONDS, _ABANDON_SECONDS)
        self.export = self._add("export", _SOON_IDLE_SECONDS, _EXPORT_SECONDS)
        self.drives = [self._add(f"drive-{n}", _SOON_IDLE_SECONDS) for n in range(_MOST_DRIVES)]

    def close(self) -> None:
        for process in self._all:
            process.close(_CLOSING_SECONDS if process in (self.library, self.export) else 0)

    def _add(self, name: str, *seconds: float) -> JobProcess:
        process = JobProcess(name, self._folder, *seconds)
        process.setParent(self)
        process.failed.connect(self.failed)
        process.upgrading.connect(self.upgrading)
        self._all.append(process)
        return process
