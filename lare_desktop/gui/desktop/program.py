"""The program as a whole: its version, starting at login, and quitting."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, Slot

import lare_desktop
from lare_desktop.gui import display
from lare_desktop.gui.desktop import autostart
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.view_model import ViewModel, shown


class Program(ViewModel):
    version = shown(lare_desktop.__version__)
    library = shown("")
    starts_at_login = shown(False)

    def __init__(self, library: Path, notices: Notices) -> None:
        super().__init__()
        self._library, self._notices = library, notices
        self.library = display.short_path(library)
        self.starts_at_login = autostart.is_enabled()

    @Slot(bool)
    def set_starts_at_login(self, wanted: bool) -> None:
        try:
            if wanted:
                autostart.enable(self._library)
            else:
                autostart.disable()
        except OSError as error:
            self._notices.warn(self.tr("Can’t change the login items: {}").format(error.strerror))
        self.starts_at_login = autostart.is_enabled()

    @Slot()
    def quit(self) -> None:
        QCoreApplication.exit()
