"""Asking a drive that may never answer, as a network mount whose server has gone does not.

Such a call cannot be interrupted, so it runs on a thread that can be left behind. Until that thread
returns, all else that is asked of the same place fails at once.
"""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from lare_desktop.store.paths import is_within

PATIENCE_SECONDS = 30.0  # a sleeping NAS can take this long to spin up

_T = TypeVar("_T")


class Hung(OSError):
    def __init__(self, path: str) -> None:
        super().__init__("it does not answer")
        self.path = path


@dataclass
class _Step:
    path: str
    began: float


class _Thread(threading.local):
    def __init__(self) -> None:
        self.step = _Step("", 0.0)  # of the look that it runs, if any
        self.delegated = 0.0  # processor time of the looks that it has asked for


_thread = _Thread()
_unanswered: dict[str, Future[Any]] = {}


def ask(path: str, look: Callable[[], _T], drive: str | None = None) -> _T:
    """Runs `look`, which examines `path`. If that hangs, so does the rest of its `drive`."""
    _refuse_if_hung(path)
    step = _Step(path, time.monotonic())

    def run() -> tuple[_T, float]:
        _thread.step = step
        return look(), time.thread_time()

    answer = in_background(run)
    while not wait([answer], step.began + PATIENCE_SECONDS - time.monotonic()).done:
        if time.monotonic() >= step.began + PATIENCE_SECONDS:
            blamed = drive if drive and step.path == path else step.path
            _unanswered[blamed] = answer
            raise Hung(blamed)
    found, seconds = answer.result()
    _thread.delegated += seconds
    return found


def ask_or(otherwise: _T, look: Callable[[str], _T], path: str) -> _T:
    try:
        return ask(path, lambda: look(path))
    except Hung:
        return otherwise


def examining(path: str) -> None:
    """A long look calls this at each step, so that a slow drive does not pass for a hung one."""
    if _unanswered:
        _refuse_if_hung(path)
    _thread.step.path, _thread.step.began = path, time.monotonic()


def thread_time() -> float:
    """This thread's processor time, with that of its looks."""
    return time.thread_time() + _thread.delegated


def in_background(work: Callable[[], _T]) -> Future[_T]:
    """Unlike an executor's threads, this one does not keep the process from ending."""
    answer: Future[_T] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as error:  # noqa: BLE001 (whoever waits raises it)
            answer.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return answer


def _refuse_if_hung(path: str) -> None:
    for place, answer in list(_unanswered.items()):
        if answer.done():
            _unanswered.pop(place, None)
        elif is_within(path, place):
            raise Hung(place)
