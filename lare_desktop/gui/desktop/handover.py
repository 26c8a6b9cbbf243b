"""Handing files to the rest of the desktop, and taking files from it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote_to_bytes

from PySide6.QtCore import QMimeData, QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from lare_desktop.core.text import printable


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
