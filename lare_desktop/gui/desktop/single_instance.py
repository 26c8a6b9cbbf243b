"""One window for each library: a second start hands its folders to the first, and leaves."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from lare_desktop.core.errors import LareError

_PATIENCE_SECONDS = 10  # as long as a window that is quitting may take
_SOCKET_MILLISECONDS = 1000  # the system answers a local socket at once, or nobody listens


def _private_folder() -> Path:
    session = os.environ.get("XDG_RUNTIME_DIR", "")
    return Path(session) if os.access(session, os.W_OK) else Path(tempfile.gettempdir())


class SingleInstance(QObject):
    started_again = Signal(list)  # the folders that the second start named

    def __init__(self, lock_file: Path) -> None:
        """The lock's name also names the socket, so it must be particular to user and library."""
        super().__init__()
        self._name = f"lare-{lock_file.stem}"
        if sys.platform == "linux":  # or it would lie in /tmp, where another user could take it
            self._name = str(_private_folder() / self._name)
        self._lock = QLockFile(str(lock_file))
        self._lock.setStaleLockTime(0)  # stale only once its owner has died
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._accept)

    def claim(self, folders: Sequence[Path]) -> bool:
        """True if this is the first window. Otherwise the first has been given the folders."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._lock.tryLock(0):
            if self._lock.error() != QLockFile.LockError.LockFailedError:
                return True  # a full disk is no reason to stay shut
            if self._hand_over(folders):
                return False
            if time.monotonic() > deadline:
                raise LareError("LARE is already open but does not answer. Quit it and try again.")
            time.sleep(0.1)  # the other is just starting, or just quitting
        QLocalServer.removeServer(self._name)
        self._server.listen(self._name)
        return True

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _hand_over(self, folders: Sequence[Path]) -> bool:
        socket = QLocalSocket()
        socket.connectToServer(self._name)
        if not socket.waitForConnected(_SOCKET_MILLISECONDS):
            return False
        socket.write(json.dumps([str(folder) for folder in folders]).encode() + b"\n")
        socket.waitForBytesWritten(_SOCKET_MILLISECONDS)
        return True

    def _accept(self) -> None:
        while socket := self._server.nextPendingConnection():
            socket.readyRead.connect(partial(self._read, socket))
            socket.disconnected.connect(socket.deleteLater)
            self._read(socket)

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            folders = json.loads(bytes(socket.readLine().data()))
            self.started_again.emit([Path(folder) for folder in folders])
