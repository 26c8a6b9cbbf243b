"""Jobs about a path that the user has named, whose drive may never answer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from lare_desktop.gui import display
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.opening import Opening
from lare_desktop.gui.processes.job_process import JobProcess

T = TypeVar("T")

_SLOW_MILLISECONDS = 4000  # longer than a process takes to start on a busy computer


class Drives(QObject):
    """Each job goes to the least busy process, so that only the drive that hangs has to wait."""

    def __init__(self, processes: Sequence[JobProcess], opening: Opening, notices: Notices) -> None:
        super().__init__()
        self._processes, self._opening, self._notices = processes, opening, notices

    def submit(
        self,
        path: Path,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """Says so if the wait is long. It has no limit, since a drive may yet come back."""
        message = self.tr("Waiting for “{}”, whose drive is slow to answer.").format(
            display.file_name(path)
        )

        def complain() -> None:
            if self._opening.upgrading:  # the drive is not to blame
                slow.start()
            else:
                self._notices.warn(message)

        slow = QTimer(self, singleShot=True, interval=_SLOW_MILLISECONDS)
        slow.timeout.connect(complain)
        slow.start()

        def ended(use: Callable[[Any], object], answer: object) -> None:
            slow.stop()
            slow.deleteLater()
            if self._notices.message == message:
                self._notices.dismiss()
            use(answer)

        process = min(self._processes, key=lambda it: it.waiting)
        process.submit(job, partial(ended, done), partial(ended, failed or self._notices.warn))
