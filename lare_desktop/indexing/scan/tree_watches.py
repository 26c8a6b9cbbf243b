"""File events on Windows and macOS, where one watch covers a whole tree."""

import logging
import os
import sys
import threading
from collections import defaultdict
from collections.abc import Collection

from watchdog import events
from watchdog.observers.api import BaseObserver

from lare_desktop.indexing.scan.file_events import Hint, is_worth_a_scan
from lare_desktop.store.paths import folded_path
from lare_desktop.store.records import Directory

log = logging.getLogger(__name__)

_WRITES = (events.FileModifiedEvent, events.FileAttribEvent)
# Without a filter, our own reads would raise events.
_WANTED: list[type[events.FileSystemEvent]] = [
    *_WRITES,
    events.FileCreatedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirAttribEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class TreeWatches(events.FileSystemEventHandler):
    def __init__(self, hint: Hint) -> None:
        self._hint = hint
        self._directories: dict[str, tuple[Directory, str]] = {}  # each with the top of its tree
        self._observers: dict[str, BaseObserver | None] = {}  # by top
        # By folded real path: events need not spell a name as a listing does, nor follow links.
        self._named: defaultdict[str, set[str]] = defaultdict(set)
        self._lock = threading.Lock()  # a look that hung may return at any time

    def watch(self, directory: Directory) -> None:
        path, real = directory.path, os.path.realpath(directory.path)
        parent, top = self._directories.get(os.path.dirname(path), (None, path))
        if not parent or directory.kind != "plain" or parent.folder_id != directory.folder_id:
            top = path
        is_new = self._directories.get(path) != (directory, top)
        if top == path and (is_new or not _is_alive(self._observers.get(path))):
            _stop(self._observers.get(path))
            self._observers[path] = self._observe(real)
        with self._lock:
            self._directories[path] = directory, top
            self._named[folded_path(real)].add(path)

    def keep(self, paths: Collection[str]) -> None:
        with self._lock:
            self._directories = {it: kept for it, kept in self._directories.items() if it in paths}
            for name, spellings in list(self._named.items()):
                spellings &= {it for it in spellings if it in paths}
                if not spellings:
                    del self._named[name]
        for top in [it for it in list(self._observers) if it not in paths]:
            _stop(self._observers.pop(top))

    def unwatched(self) -> list[Directory]:
        alive = {top for top, observer in list(self._observers.items()) if _is_alive(observer)}
        with self._lock:
            return [directory for directory, top in self._directories.values() if top not in alive]

    def close(self) -> None:
        self.keep(())

    def dispatch(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.EventsLostEvent):
            self._hint(None)
            return
        for path in map(os.fsdecode, filter(None, (event.src_path, event.dest_path))):
            parent, name = os.path.split(path)
            if is_worth_a_scan(name, only_written_to=isinstance(event, _WRITES)):
                with self._lock:
                    hinted = list(self._named.get(folded_path(parent), ()))
                for directory in hinted:
                    self._hint(directory)

    def _observe(self, top: str) -> BaseObserver | None:
        if _may_be_ejected(top):
            return None
        observer = _new_observer()
        try:
            observer.schedule(self, top, recursive=True, event_filter=_WANTED)
            observer.start()
        except OSError as error:
            observer.stop()
            log.warning("Cannot watch %s, so it is rescanned often: %s", top, error)
            return None
        return observer


def _may_be_ejected(path: str) -> bool:
    """On Windows a watch blocks "Safely remove", and USB disks pass for fixed ones."""
    drive = os.path.splitdrive(path)[0].upper()  # empty elsewhere; a share's has no colon
    return drive.endswith(":") and drive != os.environ.get("SYSTEMDRIVE", "C:").upper()


def _new_observer() -> BaseObserver:
    if sys.platform == "win32":
        from watchdog.observers import winapi
        from watchdog.observers.read_directory_changes import WindowsApiObserver

        all_but_reads = winapi.WATCHDOG_FILE_NOTIFY_FLAGS & ~winapi.FILE_NOTIFY_CHANGE_LAST_ACCESS
        return WindowsApiObserver(notify_filter=all_but_reads)
    from watchdog.observers import Observer

    return Observer()


def _is_alive(observer: BaseObserver | None) -> bool:
    return observer is not None and all(it.is_alive() for it in (observer, *observer.emitters))


def _stop(observer: BaseObserver | None) -> None:
    if observer:
        observer.stop()
