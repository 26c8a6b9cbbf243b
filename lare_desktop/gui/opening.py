"""What may stand between the start and the photos: an upgrade of the library, or a fault."""

from PySide6.QtCore import Signal, Slot

from lare_desktop.core.text import printable
from lare_desktop.gui.view_model import ViewModel, shown


class Opening(ViewModel):
    retried = Signal()

    upgrading = shown(False)
    upgraded = shown(-1.0)  # the fraction; -1 when unknown, as while another program does it
    fault = shown("")  # why the library cannot be opened

    @Slot(str)
    def show_fault(self, problem: str) -> None:
        self.fault = printable(problem)

    @Slot()
    def retry(self) -> None:
        self.fault, self.upgraded = "", -1.0
        self.retried.emit()

    @Slot(object)
    def show_upgrade(self, fraction: float | None) -> None:
        """One process does it, while the others report 0 and wait. It is over for all at once."""
        self.upgrading = fraction is not None
        if fraction:
            self.upgraded = fraction
