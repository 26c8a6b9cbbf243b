"""File events on Linux, where each directory takes one of a limited number of watches.

watchdog's observer would walk each tree itself, spend watches on hidden directories, and drop them
all at the limit. So this uses the layer below it.
"""

import errno
import logging
import os
import threading
from collections.abc import Collection
from dataclasses import dataclass

from watchdog.observers.inotify_c import (
    CallbackId,
    InotifyEvent,
    InotifyFD,
    Mask,
    WatchDescriptor,
)
from watchdog.observers.inotify_c import InotifyConstants as In

from lare_desktop.indexing.scan.file_events import Hint, is_worth_a_scan
from lare_desktop.store.records import Directory

log = logging.getLogger(__name__)

_WRITTEN_TO = In.IN_MODIFY | In.IN_ATTRIB
_WANTED = Mask(_WRITTEN_TO | In.IN_CREATE | In.IN_DELETE | In.IN_MOVED_FROM | In.IN_MOVED_TO)


@dataclass
class _Watch:
    """Its methods are what `InotifyFD` calls."""

    directory: Directory
    hint: Hint
    descriptor: WatchDescriptor | None = None  # None if it could not be set, or has ended

    def on_event(self, event: InotifyEvent) -> None:
        name = os.fsdecode(event.name)
        is_write = bool(event.mask & _WRITTEN_TO)
        if not name or is_worth_a_scan(name, only_written_to=is_write and not event.is_directory):
            self.hint(self.directory.path)

    def on_watch_deleted(self, wd: WatchDescriptor) -> None:
        """Its directory was removed, or its drive unmounted, or the reading thread has died."""
        self.descriptor = None
        self.hint(self.directory.path)

    def on_queue_overflow(self) -> None:
        pass

    def on_events_lost(self) -> None:
        self.hint(None)


class DirectoryWatches:
    def __init__(self, hint: Hint) -> None:
        self._hint = hint
        self._inotify: InotifyFD | None = None
        self._watches: dict[str, _Watch] = {}
        self._lock = threading.Lock()  # a look that hung may return at any time
        self._is_closed = self._has_warned = False

    def watch(self, directory: Directory) -> None:
        before = self._watches.get(directory.path)
        if before and before.descriptor and before.directory == directory:
            return
        # Opened first, since finding the path may hang, and must not while locks are held.
        opened = os.open(directory.path, os.O_RDONLY | os.O_DIRECTORY)
        try:
            with self._lock:
                if not self._is_closed:
                    self._drop(directory.path)
                    self._add(directory, os.fsencode(f"/proc/self/fd/{opened}"))
        finally:
            os.close(opened)

    def keep(self, paths: Collection[str]) -> None:
        with self._lock:
            for path in [it for it in self._watches if it not in paths]:
                self._drop(path)

    def unwatched(self) -> list[Directory]:
        with self._lock:
            return [it.directory for it in self._watches.values() if not it.descriptor]

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._inotify:
                self._inotify.stop()
                self._inotify.join()

    def _add(self, directory: Directory, opened: bytes) -> None:
        watch = self._watches[directory.path] = _Watch(directory, self._hint)
        try:
            if not (self._inotify and self._inotify.should_keep_running()):
                self._inotify = InotifyFD()
                self._inotify.start()
            added = self._inotify.add_callback(opened, _WANTED, watch, CallbackId(id(watch)))
            watch.descriptor = added if added > 0 else None
        except OSError as error:
            if not self._has_warned or error.errno not in (errno.ENOSPC, errno.EMFILE):
                log.warning("Cannot watch %s, so it is rescanned often: %s", directory.path, error)
            self._has_warned = True

    def _drop(self, path: str) -> None:
        watch = self._watches.pop(path, None)
        if watch and (descriptor := watch.descriptor) and self._inotify:
            self._inotify.remove_callbacks([(descriptor, CallbackId(id(watch)))])
