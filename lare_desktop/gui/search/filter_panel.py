"""The values that the filter panel offers, drawn from the library."""

from PySide6.QtCore import Slot

from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs import browsing
from lare_desktop.gui.view_model import Record, ViewModel, shown

_MOST_VALUES = 40  # about what the panel's height holds; the rest can be typed


class FilterPanel(ViewModel):
    open = shown(False)
    choices = shown(Record())  # for each kind of filter, a list of {value, label, count}

    def __init__(self, process: JobProcess) -> None:
        super().__init__()
        self._process = process

    @Slot()
    def toggle(self) -> None:
        self.open = not self.open
        self.refresh()

    def refresh(self) -> None:
        if self.open:
            self._process.submit(browsing.facets, self._show, topic="facets")

    def _show(self, facets: dict[str, list[tuple[str, int]]]) -> None:
        self.choices = {
            kind: [
                {
                    "value": value,
                    "label": value.upper() if kind == "type" else printable(value),
                    "count": display.number(count),
                }
                for value, count in values[:_MOST_VALUES]
            ]
            for kind, values in facets.items()
        }
