"""The inside of a helper process: it runs the jobs that arrive on a pipe, one at a time."""

from __future__ import annotations

import logging
import multiprocessing
import signal
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lare_desktop.core.errors import LareError
from lare_desktop.core.logs import log_to_file

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from lare_desktop.api import Library

until_exit = ExitStack()
_library_folder: Path | None = None


@cache
def library() -> Library:
    from lare_desktop.api import Library

    opened = until_exit.enter_context(Library(_library_folder))
    with suppress(OSError):
        log_to_file(opened.folder, f"window-{multiprocessing.current_process().name}")
    return opened


def serve(pipe: Connection, library_folder: Path) -> None:
    """Answers each job with (value, None) or (None, message), until the window's end closes."""
    global _library_folder
    _library_folder = library_folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the window, which then ends us
    with until_exit, suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            answer: tuple[object, str | None]
            try:
                answer = job(), None
            except LareError as error:
                answer = None, str(error)
            except OSError as error:
                answer = None, error.strerror or str(error)
            except Exception as error:
                logging.getLogger(__name__).exception("A job of the window failed")
                answer = None, f"{type(error).__name__}: {error}"
            pipe.send(answer)
