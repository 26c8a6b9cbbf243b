"""The library's own values for the filter that is being typed."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Slot

from lare_desktop.core.text import printable
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.search.chips import filter_icon
from lare_desktop.gui.view_model import Record, ViewModel, shown

if TYPE_CHECKING:
    from lare_desktop.search.query.completions import Completion


class Completer(ViewModel):
    offers = shown(list[Record]())  # {icon, label, query}

    def __init__(self, library: JobProcess) -> None:
        super().__init__()
        self._library = library

    @Slot(str)
    def complete(self, text: str) -> None:
        """Offers of names are left out: `ca` is more often the start of `cat` than of `camera:`."""
        self.dismiss()
        if ":" in text:
            job = library_call("completions", text)
            self._library.submit(job, self._offer, lambda _: None, "completions")

    @Slot()
    def dismiss(self) -> None:
        self._library.cancel("completions")
        self.offers = []

    def _offer(self, completions: "list[Completion]") -> None:
        self.offers = [
            {
                "icon": filter_icon(each.filter.kind),
                "label": printable(each.filter.value),
                "query": each.query,
            }
            for each in completions
            if each.filter.value
        ]
