"""Handing files to the rest of the desktop, and taking files from it."""

import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QStandardPaths, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QFileDialog

from lare_desktop.gui.display import printable

# Having no parent widget, a dialog lives for as long as Python refers to it.
_open_dialogs: set[QFileDialog] = set()


def url_of(path: Path) -> QUrl:
    """By way of bytes, since a file's name need not be valid text."""
    return QUrl.fromEncoded(path.as_uri().encode())


def path_of(url: QUrl) -> Path:
    if sys.platform == "win32":
        return Path(url.toLocalFile())
    encoded = url.path(QUrl.ComponentFormattingOption.FullyEncoded)
    return Path(os.fsdecode(unquote_to_bytes(encoded)))


def file_list(paths: Sequence[Path]) -> QMimeData:
    """The files as the clipboard and a drag carry them."""
    data, uris = QMimeData(), [path.as_uri() for path in paths]
    data.setUrls([url_of(path) for path in paths])
    data.setText("\n".join(map(printable, paths)))
    if sys.platform == "linux":
        data.setData("x-special/gnome-copied-files", "\n".join(["copy", *uris]).encode())
    return data


def open_file(path: Path) -> bool:
    return QDesktopServices.openUrl(url_of(path))


def reveal(path: Path) -> None:
    """Shows the file, selected, in the file manager."""
    if sys.platform == "win32":
        subprocess.Popen(f'explorer /select,"{path}"')  # it parses its own command line
    elif sys.platform == "darwin":
        subprocess.Popen(["open", "-R", path])
    else:
        _reveal_through_dbus(path)


def _reveal_through_dbus(path: Path) -> None:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage, QDBusPendingCallWatcher

    def finish() -> None:
        if watcher.isError():
            open_file(path.parent)
        watcher.deleteLater()

    bus = QDBusConnection.sessionBus()
    if not bus.isConnected():
        open_file(path.parent)
        return
    service = "org.freedesktop.FileManager1"
    call = QDBusMessage.createMethodCall(
        service, "/org/freedesktop/FileManager1", service, "ShowItems"
    )
    call.setArguments([[path.as_uri()], ""])
    watcher = QDBusPendingCallWatcher(bus.asyncCall(call), QGuiApplication.instance())
    watcher.finished.connect(finish)


def pictures_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.PicturesLocation))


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
