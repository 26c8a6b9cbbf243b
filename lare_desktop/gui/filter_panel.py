"""The values that the filter panel offers, drawn from the library."""

from PySide6.QtCore import Slot

from lare_desktop.gui import display
from lare_desktop.gui.helper import Helper
from lare_desktop.gui.jobs import browsing
from lare_desktop.gui.view_model import Record, ViewModel, shown

_MOST_VALUES = 40  # the rest can be typed


class FilterPanel(ViewModel):
    open = shown(False)
    choices = shown(Record())  # for each kind of filter, a list of {value, label, count}

    def __init__(self, catalogue: Helper) -> None:
        super().__init__()
        self._catalogue = catalogue

    @Slot()
    def toggle(self) -> None:
        self.open = not self.open
        self.refresh()

    def refresh(self) -> None:
        if self.open:
            self._catalogue.submit(browsing.facets, self._show, topic="facets")

    def _show(self, facets: dict[str, list[tuple[str, int]]]) -> None:
        self.choices = {
            kind: [
                {
                    "value": value,
                    "label": value.upper() if kind == "type" else display.printable(value),
                    "count": display.number(count),
                }
                for value, count in values[:_MOST_VALUES]
            ]
            for kind, values in facets.items()
        }
