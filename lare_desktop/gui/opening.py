"""What stands between the start and the photos: a fault."""

from PySide6.QtCore import Signal, Slot

from lare_desktop.core.text import printable
from lare_desktop.gui.view_model import ViewModel, shown


class Opening(ViewModel):
    retried = Signal()

    fault = shown("")  # why the library cannot be opened

    @Slot(str)
    def show_fault(self, problem: str) -> None:
        self.fault = printable(problem)

    @Slot()
    def retry(self) -> None:
        self.fault = ""
        self.retried.emit()
