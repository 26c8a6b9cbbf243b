"""The filter panel: a section for each kind of filter, with the library's values for it."""

from PySide6.QtCore import Slot

from lare_desktop.core.results import Facets
from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.search.chips import filter_icon
from lare_desktop.gui.view_model import Record, ViewModel, shown
from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.filters.base import FilterKind, typeable

_MOST_VALUES = 40  # about what the panel's height holds; the rest can be typed


class FilterPanel(ViewModel):
    open = shown(False)
    sections = shown(list[Record]())  # {kind, icon, title, hint, capitals}
    choices = shown(Record())  # for each kind of filter, a list of {value, label, count}

    def __init__(self, process: JobProcess) -> None:
        super().__init__()
        self._process = process
        self.sections = [self._section(kind) for kind in FILTERS]

    @Slot()
    def toggle(self) -> None:
        self.open = not self.open
        self.refresh()

    def refresh(self) -> None:
        if self.open:
            self._process.submit(library_call("facets"), self._show, topic="facets")

    def _section(self, kind: FilterKind) -> Record:
        """A section has a field to type in if it has a hint. A new kind needs no labels here."""
        labels: dict[str, Record] = {
            "taken": {"title": self.tr("Date"), "hint": self.tr("June 2019, or 2018..2020")},
            "place": {"title": self.tr("Place"), "hint": self.tr("A city, region or country")},
            "camera": {"title": self.tr("Camera")},
            "type": {"title": self.tr("File type"), "capitals": True},
            "folder": {"title": self.tr("Folder"), "hint": self.tr("A folder’s name")},
            "name": {"title": self.tr("File name"), "hint": self.tr("Any part of it")},
            "text": {"title": self.tr("Text"), "hint": self.tr("Words seen in the photo")},
            "caption": {"title": self.tr("Caption"), "hint": self.tr("Any part of it")},
            "is": {"title": self.tr("Kind")},
            "album": {"title": self.tr("Album"), "hint": self.tr("An album’s name")},
        }
        return {
            "kind": kind.name,
            "icon": filter_icon(kind.name),
            "title": kind.name.capitalize(),
            "hint": "" if kind.facet else self.tr("Type a value"),
            "capitals": False,
        } | labels.get(kind.name, {})

    def _show(self, facets: Facets) -> None:
        self.choices = {
            kind: [
                {
                    "value": typeable(value),
                    "label": printable(value),
                    "count": display.number(count),
                }
                for value, count in values[:_MOST_VALUES]
            ]
            for kind, values in facets.items()
        }
