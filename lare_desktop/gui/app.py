"""Starts the window."""

import hashlib
import os
import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lare_desktop.core.errors import LareError
from lare_desktop.core.paths import data_folder
from lare_desktop.gui.desktop.system_libraries import check_system_libraries

if TYPE_CHECKING:
    from lare_desktop.gui.window import Window


def run(library: Path, folders: list[Path], hidden: bool = False) -> int:
    """Runs until the user quits. With `hidden` it starts in the tray, if one comes."""
    with open_window(library, folders) as window:
        if window is None:
            return 0
        if hidden:
            window.tray.start_hidden()
        else:
            window.show()
        return _run_event_loop()


def _run_event_loop() -> int:
    """Python handles a signal only while it runs, so Ctrl+C has to wake Qt through a socket."""
    from PySide6.QtCore import QCoreApplication, QSocketNotifier

    heard, told = socket.socketpair()
    with heard, told:
        told.setblocking(False)
        notifier = QSocketNotifier(heard.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: QCoreApplication.exit())
        signal.set_wakeup_fd(told.fileno())
        for interruption in (signal.SIGINT, signal.SIGTERM):
            signal.signal(interruption, lambda *_: None)
        try:
            return QCoreApplication.exec()
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(-1)


@contextmanager
def open_window(library: Path, folders: Sequence[Path] = ()) -> "Iterator[Window | None]":
    """The window, not yet shown; or None if this library has one already, which is then raised."""
    check_system_libraries()
    try:
        from PySide6.QtWidgets import QApplication

        from lare_desktop.gui.desktop.single_instance import SingleInstance
        from lare_desktop.gui.window import Window
    except ImportError as error:
        raise LareError(f"The window cannot load Qt: {error}") from error

    if not QApplication.instance():
        QApplication(sys.argv[:1])
    library, folders = library.resolve(), [folder.absolute() for folder in folders]
    own_files = data_folder() / "window"
    own_files.mkdir(mode=0o700, parents=True, exist_ok=True)
    name = hashlib.sha256(os.fsencode(f"{own_files}\n{library}")).hexdigest()[:16]
    instance = SingleInstance(own_files / f"{name}.lock")
    if not instance.claim(folders):
        yield None
        return
    try:
        window = Window(library)
        instance.started_again.connect(window.greet_second_start)
        try:
            window.start(folders)
            yield window
        finally:
            window.close()
    finally:
        instance.release()
