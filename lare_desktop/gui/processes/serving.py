"""The inside of a job process: it runs the jobs that arrive, one at a time."""

from __future__ import annotations

import logging
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple

from lare_desktop.core.errors import LareError
from lare_desktop.core.logs import log_to_file

if TYPE_CHECKING:
    from lare_desktop.api import Library
    from lare_desktop.core.processes import Parent

UNWANTED = "unwanted"  # the message that nobody waits for the job under way
_ORPHAN_SECONDS = 30  # without its window, a job may still finish the file that it is exporting


class Answer(NamedTuple):
    value: Any = None
    problem: str | None = None


class Upgrading(NamedTuple):
    """Sent in the course of a job that had to bring the library to the present format first."""

    fraction: float


until_exit = ExitStack()
unwanted = threading.Event()  # for a long job to look at
_parent: Parent
_name: str
_library_folder: Path


@cache
def library() -> Library:
    from lare_desktop.api import Library

    def report(done: int, total: int) -> None:
        _parent.send(Upgrading(done / total))

    opened = until_exit.enter_context(Library(_library_folder, upgrading=report))
    with suppress(OSError):
        log_to_file(opened.folder, f"window-{_name}")
    return opened


def library_call(method: str, /, *arguments: object, **options: object) -> Callable[[], Any]:
    """A job that calls a method of Library: by name, since the window does not import it."""
    return partial(_call, method, arguments, options)


def serve(parent: Parent) -> None:
    global _parent, _name, _library_folder
    _parent = parent
    _name, _library_folder = parent.first_message()
    jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()

    def receive(message: Any) -> None:
        if message == UNWANTED:
            unwanted.set()
        else:  # it is sent only once the job before it has been answered
            unwanted.clear()
            jobs.put(message)

    def gone() -> None:
        unwanted.set()
        jobs.put(None)
        time.sleep(_ORPHAN_SECONDS)
        os._exit(1)

    parent.listen(receive, gone)
    with until_exit:
        while job := jobs.get():
            parent.send(_answer(job))


def _answer(job: Callable[[], object]) -> Answer:
    try:
        return Answer(job())
    except LareError as error:
        return Answer(problem=str(error))
    except OSError as error:
        return Answer(problem=error.strerror or str(error))
    except Exception as error:
        logging.getLogger(__name__).exception("A job of the window failed")
        return Answer(problem=f"{type(error).__name__}: {error}")


def _call(method: str, arguments: tuple[object, ...], options: dict[str, object]) -> object:
    return getattr(library(), method)(*arguments, **options)
