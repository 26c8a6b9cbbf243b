"""Child processes that end when their parent does, however it ends.

They are started afresh, never forked, and talk in pickles over standard input and output. Unlike
with multiprocessing, the parent's main script is not run again, so it needs no guard.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import IO, Any, NoReturn

CHILD_FLAG = "--lare-child"  # how a frozen program is told to be one of its own children
_CHILD_PROGRAM = f"from {__name__} import run_child; run_child()"


@dataclass(frozen=True)
class Ended:
    """The last message from any child."""

    status: int


class Child:
    """The parent's end. `receive` and `complaint` (each line of stderr) run on other threads.

    `main` is `module:function`, by name so that the parent need not import what the child runs.
    The function is given the child's end, a `Parent`.
    """

    def __init__(
        self, main: str, receive: Callable[[Any], object], complaint: Callable[[str], object]
    ) -> None:
        frozen = getattr(sys, "frozen", False)
        entry = [CHILD_FLAG] if frozen else ["-P", "-c", _CHILD_PROGRAM]
        self._process = subprocess.Popen(
            [sys.executable, *entry, main],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.pid = self._process.pid
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._threads = [
            _start(self._write, self._process.stdin),
            _start(self._read, self._process.stdout, receive),
            _start(self._read_complaints, self._process.stderr, complaint),
        ]

    def send(self, message: object) -> None:
        """Never blocks, even if the child hangs."""
        self._outbox.put(message)

    def stop(self, grace_seconds: float = 0.0) -> None:
        self._outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace_seconds)
        self._process.kill()
        for thread in self._threads:
            thread.join(1.0)  # a process stuck on a dead drive cannot even be killed

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while (message := self._outbox.get()) is not None:
                pickle.dump(message, stream)
                stream.flush()

    def _read(self, stream: IO[bytes], receive: Callable[[Any], object]) -> None:
        _read_messages(stream, receive)
        self._outbox.put(None)
        receive(Ended(self._process.wait()))

    def _read_complaints(self, stream: IO[bytes], complaint: Callable[[str], object]) -> None:
        with stream:
            for line in stream:
                complaint(line.decode(errors="replace").rstrip())


class Parent:
    """The child's end."""

    def __init__(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        # On Windows, loading a library can wait for ever on a standard input that is being read.
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)  # whatever a library prints must not pass for a message
        self._sending = threading.Lock()

    def first_message(self) -> Any:
        return pickle.load(self._input)

    def listen(self, receive: Callable[[Any], object], gone: Callable[[], object]) -> None:
        def run() -> None:
            _read_messages(self._input, receive)
            gone()

        _start(run)

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        with self._sending, suppress(OSError):  # `gone` deals with a parent that has ended
            self._output.write(data)
            self._output.flush()


def run_child() -> NoReturn:
    """Where every child starts. Its last argument names its main function."""
    parent = Parent()
    status = 1
    try:
        pkgutil.resolve_name(sys.argv[-1])(parent)
        status = 0
    except Exception:  # noqa: BLE001 (the parent logs what is printed)
        traceback.print_exc()
    finally:
        os._exit(status)  # without waiting for threads, which a dead drive can hold for ever


def _read_messages(stream: IO[bytes], receive: Callable[[Any], object]) -> None:
    with stream, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            receive(pickle.load(stream))


def _start(target: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=target, args=arguments, daemon=True)
    thread.start()
    return thread
