"""Has the first page of results looked at more closely, once typing pauses."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal, Slot

from lare_desktop.core.results import Result
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs import searching
from lare_desktop.gui.search.ordering import Look
from lare_desktop.gui.search.request import SearchRequest
from lare_desktop.gui.view_model import ViewModel, shown

_PAUSE_MILLISECONDS = 600  # longer than the gap between two words
_SETTLED_MILLISECONDS = 5000  # two refreshes: results that indexing keeps changing are left alone
_TOPIC = "look"


class CloserLook(ViewModel):
    arrived = Signal()

    working = shown(False)

    def __init__(self, process: JobProcess) -> None:
        super().__init__()
        self._process = process
        self.look = Look()
        self._request = SearchRequest()
        self._page: Sequence[Result] = ()
        self._start_soon = self.timer(0, self._start)

    def want(self, request: SearchRequest, page: Sequence[Result]) -> None:
        """Called with a search's first page, and again whenever that is refreshed."""
        if _outline(page) != _outline(self._page):
            self._start_soon.start(_SETTLED_MILLISECONDS if self._page else _PAUSE_MILLISECONDS)
            self._request, self._page = request, page

    @Slot()
    def postpone(self) -> None:
        if self.working or self._start_soon.isActive():
            self._stop()
            self._start_soon.start(_PAUSE_MILLISECONDS)

    def forget(self) -> None:
        self._stop()
        self.look, self._page = Look(), ()

    def _stop(self) -> None:
        self._start_soon.stop()
        self._process.cancel(_TOPIC)
        self.working = False

    @Slot()
    def _start(self) -> None:
        self.working = True
        job = partial(searching.look_closer, self._request, self._page)
        self._process.submit(job, partial(self._keep, self._page), self._give_up, _TOPIC)

    def _keep(self, before: Sequence[Result], after: list[Result]) -> None:
        self.look, self.working = Look(before, after), False
        self.arrived.emit()

    def _give_up(self, problem: str) -> None:
        """The results are sound without it, so the user is not troubled."""
        self.working = False


def _outline(page: Sequence[Result]) -> list[object]:
    return [(result.files, result.box, result.online) for result in page]
