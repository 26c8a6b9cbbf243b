"""What the benchmark does in the window: start, type, scroll to the end, and sit idle."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from lare_desktop.gui.app import open_window

if TYPE_CHECKING:
    from lare_desktop.gui.window import Window

_QUERIES = ("a red umbrella", "children on a beach", "bicycle", "a cup on a desk")
_KEY_SECONDS = 0.14  # a quick typist, yet slow enough that every key starts a search
_FRAME_SECONDS = 0.016  # 60 a second
_SCROLL_STOPS = 300  # each shows a screenful of photos not seen before
_SETTLE_SECONDS = 35  # by then the processes that decode originals have gone
_IDLE_SECONDS = 20  # many of the window's and the indexer's polls
_PATIENCE_SECONDS = 45  # reached only when something is wrong


def perform(window: Window) -> None:
    from PySide6.QtCore import QEvent, QObject, Qt
    from PySide6.QtGui import QGuiApplication, QKeyEvent

    gallery, view = window.gallery, window.view
    frames: list[None] = []
    view.frameSwapped.connect(lambda: frames.append(None), Qt.ConnectionType.SingleShotConnection)
    window.show()
    _wait_for(lambda: bool(frames))
    _report("window_visible", size=view.size().toTuple())

    def filled() -> bool:
        cells = [cell for cell in gallery.pool.in_use.values() if cell.tile]
        return bool(cells) and all(cell.thumbnail for cell in cells) and not window.browser.loading

    _wait_for(lambda: filled() or bool(window.opening.fault))
    if window.opening.fault:
        raise SystemExit(window.opening.fault)
    _report("photos_visible", photos=gallery.count)

    with _stalls("typing"):
        for query in _QUERIES:
            for letter in query:
                press = QKeyEvent(
                    QEvent.Type.KeyPress, ord(letter.upper()), Qt.KeyboardModifier(0), letter
                )
                QGuiApplication.sendEvent(view, press)
                _wait(_KEY_SECONDS)
            _wait_for(lambda: not (window.search.reading or window.browser.loading))
            window.browser.show_nearest()
            _wait(1)
            window.search.clear()
    _wait_for(filled)

    _report("before_scrolling")
    scroller = view.findChild(QObject, "scroller")
    assert scroller
    end = max(gallery.content_height - scroller.property("height"), 0)
    with _stalls("scrolling"):
        for frame in range(240):  # as with a touchpad
            scroller.setProperty("contentY", min(frame * 40, end))
            _wait(_FRAME_SECONDS)
        for stop in range(1, _SCROLL_STOPS + 1):  # as with the scrollbar
            scroller.setProperty("contentY", end * stop / _SCROLL_STOPS)
            _wait(_FRAME_SECONDS)
            _wait_for(filled)
            if stop == _SCROLL_STOPS // 2:
                _report("half_way_scrolling")
    _report("after_scrolling")

    _wait(_SETTLE_SECONDS)
    _report("idle", indexer_while_idle=window.indexing.state)
    _wait(_IDLE_SECONDS)
    _report("finished")
    _wait(1)


@contextmanager
def _stalls(activity: str) -> Iterator[None]:
    """Reports the longest gap between the ticks of a 2 ms timer on the UI thread."""
    from PySide6.QtCore import Qt, QTimer

    ticks = [(time.perf_counter(), time.thread_time())]
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    yield
    timer.stop()
    wall, cpu = (
        round(1000 * max(after[clock] - before[clock] for before, after in pairwise(ticks)), 1)
        for clock in (0, 1)
    )
    # The second figure leaves out waiting, for other programs on a busy machine or for drawing.
    _report(activity, **{f"stall_{activity}_ms": wall, f"stall_{activity}_cpu_ms": cpu})


def _wait(seconds: float) -> None:
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def _wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit("The window showed no photos. Is the library indexed?")
        _wait(0.005)


def _report(event: str, **values: object) -> None:
    print(json.dumps([event, values]), flush=True)


if __name__ == "__main__":
    library, *folders = map(Path, sys.argv[1:])
    with open_window(library, folders) as opened:
        if opened is None:
            raise SystemExit("This library is open in another window. Quit that first.")
        perform(opened)
