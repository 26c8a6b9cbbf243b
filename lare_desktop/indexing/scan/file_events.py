"""File system events, which only say where a scan should look."""

import logging
import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from functools import partial
from pathlib import Path, PurePath

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

from lare_desktop.core.formats import is_photo_name
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.exclusions import is_housekeeping
from lare_desktop.indexing.scan.listing import identity_of
from lare_desktop.store.paths import is_within

log = logging.getLogger(__name__)

# Without a filter, our own reads would raise events.
_WANTED: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirAttribEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]

_Watch = Future[BaseObserver | None]  # None where only rescans find changes


class FileEvents:
    """Calls `hint` with each directory in which something happens, or None if events were lost."""

    def __init__(self, library: Path, hint: Callable[[str | None], None]) -> None:
        self._library = os.path.realpath(library)
        self._hint = hint
        self._watches: dict[str, tuple[str | None, _Watch | None]] = {}

    def watch(self, roots: Iterable[str]) -> list[str]:
        """Keeps a live watch on each root. Returns those on which events may have been missed."""
        identities = {root: identity_of(root) for root in roots}
        for root, (identity, watch) in list(self._watches.items()):
            replaced = root not in identities or identities[root] != identity
            if replaced or (watch and _has_died(watch)):
                del self._watches[root]
                if watch:
                    watch.add_done_callback(_stop)
        fresh = [root for root in identities if root not in self._watches]
        for root in fresh:
            self._watches[root] = identities[root], self._start(root) if identities[root] else None
        return fresh

    def _start(self, root: str) -> _Watch:
        """On Linux, starting walks the whole tree, which a slow or hung drive may never finish."""
        watch = drives.in_background(partial(self._observe, root))
        if not wait([watch], drives.PATIENCE_SECONDS).done:
            watch.add_done_callback(lambda _: self._hint(None))
        return watch

    def _observe(self, root: str) -> BaseObserver | None:
        observer = Observer()
        handler = _Handler(root, self._library, self._hint)
        try:
            observer.schedule(handler, root, recursive=True, event_filter=_WANTED)
            observer.start()
        except OSError as error:
            log.warning("Cannot watch %s, so only rescans will find changes: %s", root, error)
            return None
        return observer


class _Handler(events.FileSystemEventHandler):
    def __init__(self, root: str, library: str, hint: Callable[[str | None], None]) -> None:
        self._root = root
        self._library = library
        self._hint = hint

    def dispatch(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.EventsLostEvent):
            self._hint(None)
            return
        for path in map(os.fsdecode, filter(None, (event.src_path, event.dest_path))):
            if isinstance(event, events.FileModifiedEvent) and not is_photo_name(path):
                continue
            if is_within(path, self._root) and not self._is_passed_over(path):
                if path != self._root:
                    self._hint(os.path.dirname(path))
                if event.is_directory:
                    self._hint(path)

    def _is_passed_over(self, path: str) -> bool:
        if is_within(path, self._library) and not is_within(self._root, self._library):
            return True
        return any(map(is_housekeeping, PurePath(path).relative_to(self._root).parts))


def _has_died(watch: _Watch) -> bool:
    observer = watch.result() if watch.done() else None
    return observer is not None and not all(it.is_alive() for it in (observer, *observer.emitters))


def _stop(watch: _Watch) -> None:
    if observer := watch.result():
        observer.stop()
