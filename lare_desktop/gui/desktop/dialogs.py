"""Asking the user for a file or a folder."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

# Having no parent widget, a dialog lives for as long as Python refers to it.
_open_dialogs: set[QFileDialog] = set()


def choose_folder(title: str, use: Callable[[Path], object]) -> None:
    _choose(title, QFileDialog.FileMode.Directory, use)


def choose_file(title: str, use: Callable[[Path], object]) -> None:
    _choose(title, QFileDialog.FileMode.ExistingFile, use)


def _choose(title: str, mode: QFileDialog.FileMode, use: Callable[[Path], object]) -> None:
    """Not made transient for the window, whose shortcuts would then take the dialog's keys."""
    dialog = QFileDialog(caption=title, directory=str(Path.home()))
    dialog.setFileMode(mode)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly, mode == QFileDialog.FileMode.Directory)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.fileSelected.connect(lambda chosen: use(Path(chosen)))
    _open_dialogs.add(dialog)
    dialog.destroyed.connect(lambda: _open_dialogs.discard(dialog))
    dialog.show()
