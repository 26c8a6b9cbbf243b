"""Follows the indexer, restarts it if it dies, and says when the library has changed."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal, Slot

from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.processes.job_process import JobProcess
from lare_desktop.gui.processes.jobs import status
from lare_desktop.gui.processes.serving import library_call
from lare_desktop.gui.view_model import ViewModel, shown

if TYPE_CHECKING:
    from lare_desktop.core.status import Progress

_POLL_MILLISECONDS = 700  # counts seem to run, and can still be read
_IDLE_POLL_MILLISECONDS = 1500  # a new photo shows promptly, for under 1% of a core
_LONGEST_RESTART_WAIT = 60  # seconds; an indexer that always dies then costs next to nothing
# Searching again takes time from indexing, the more so the larger the library.
_LEAST_REFRESH_SECONDS, _MOST_REFRESH_SECONDS, _PHOTOS_PER_REFRESH_SECOND = 2, 15, 10_000
_WORKING = ("scanning", "indexing", "refining")


class IndexingStatus(ViewModel):
    library_changed = Signal()
    state_changed = Signal()
    unreachable = Signal(str)

    state = shown("starting")  # Progress.state, or "starting" or "restarting"
    working = shown(False)
    fraction = shown(-1.0)  # -1 when unknown
    headline = shown("")
    counts = shown("")
    time_left = shown("")
    explanation = shown("")

    def __init__(self, process: JobProcess, notices: Notices) -> None:
        super().__init__()
        self._process, self._notices = process, notices
        self._announced: int | None = None
        self._next_announcement = 0.0
        self._restarts = 0
        self._started_at = 0.0
        self._poll_soon = self.timer(_POLL_MILLISECONDS, self.poll)
        self._on_screen: list[int] = []
        self._restart_soon = self.timer(0, self.start)

    @Slot()
    def start(self) -> None:
        self._started_at = time.monotonic()
        self._process.submit(status.start_indexer, lambda _: self.poll(), self.unreachable.emit)

    @Slot()
    def poll(self) -> None:
        self._poll_soon.stop()
        self._process.submit(status.progress, self._polled, self._poll_failed, "progress")

    @Slot(object)
    def hurry(self, on_screen: list[int]) -> None:
        """Each poll gives the latest of these their turn first."""
        self._on_screen = on_screen

    def _polled(self, answer: tuple[Progress, bool]) -> None:
        progress, alive = answer
        if alive:
            self._describe(progress)
            self._poll_soon.start(_POLL_MILLISECONDS if self.working else _IDLE_POLL_MILLISECONDS)
        else:
            self._restart(progress.message if progress.state == "error" else "")
        if self._on_screen and progress.state != "idle":
            self._process.submit(library_call("hurry", self._on_screen), failed=lambda _: None)
        now = time.monotonic()
        if progress.changes != self._announced and (
            now > self._next_announcement or not self.working
        ):
            self._announced = progress.changes
            wait = _LEAST_REFRESH_SECONDS + progress.total / _PHOTOS_PER_REFRESH_SECOND
            self._next_announcement = now + min(wait, _MOST_REFRESH_SECONDS)
            self.library_changed.emit()

    def _poll_failed(self, problem: str) -> None:
        self._show("error", self.tr("Can’t read the library"), problem)
        self._poll_soon.start(_IDLE_POLL_MILLISECONDS)

    def _restart(self, reason: str) -> None:
        if time.monotonic() - self._started_at > _LONGEST_RESTART_WAIT:
            self._restarts = 0
        message = self.tr("The indexer stopped unexpectedly and is restarting. No work is lost.")
        self._show("restarting", self.tr("Restarting the indexer"), reason or message)
        if not self._restarts:
            self._notices.warn(message)
        self._restart_soon.start(1000 * min(2**self._restarts, _LONGEST_RESTART_WAIT))
        self._restarts += 1

    def _describe(self, progress: Progress) -> None:
        headline, explanation = {
            "stopped": (self.tr("Starting"), ""),
            "idle": (self.tr("Up to date"), self.tr("New photos are picked up by themselves.")),
            "scanning": (self.tr("Looking for photos"), ""),
            "indexing": (self.tr("Indexing"), self.tr("Newest first. You can search already.")),
            "refining": (
                self.tr("Analysing"),
                self.tr(
                    "Every photo is searchable. Small things follow, first in those on screen."
                ),
            ),
            "paused": (self.tr("Paused"), self.tr("Search works on what is indexed so far.")),
            "on_battery": (
                self.tr("Paused on battery"),
                self.tr("Indexing carries on when you plug in."),
            ),
            "needs_model": (self.tr("Model needed"), self.tr("Indexing waits for its download.")),
            "error": (self.tr("Indexing problem"), progress.message),
        }[progress.state]
        self._show(progress.state, headline, explanation)
        if progress.total and progress.state in ("indexing", "refining", "paused", "on_battery"):
            self.fraction = progress.done / progress.total
            numbers = display.number(progress.done), display.number(progress.total)
            self.counts = self.tr("{} of {}").format(*numbers)
        else:
            self.fraction, self.counts = -1.0, ""
        left = progress.seconds_left if self.working else None
        self.time_left = self.tr("{} left").format(display.duration(left)) if left else ""

    def _show(self, state: str, headline: str, explanation: str) -> None:
        if state != self.state:
            self.state, self.working = state, state in _WORKING
            self.state_changed.emit()
        self.headline, self.explanation = headline, printable(explanation)
        if state in ("restarting", "error"):
            self.fraction, self.counts, self.time_left = -1.0, "", ""
