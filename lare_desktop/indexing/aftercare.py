"""Work that follows indexing: the search cache, albums, the end of a switch, and expiry."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from lare_desktop.core.errors import LareError
from lare_desktop.store import expiry, profiles, search_cache, tasks
from lare_desktop.store.albums import following
from lare_desktop.store.database import Database, GarbledError, change_count, connect
from lare_desktop.store.profiles import StoredProfile
from lare_desktop.store.vectors import discard_garbled_vectors

log = logging.getLogger(__name__)

CACHE_SECONDS = 5.0  # leaves a search only a few dozen photos to catch up on
EXPIRY_SECONDS = 3600.0  # the grace period is counted in days


class Aftercare:
    def __init__(self, db: Database, library: Path, wake: Callable[[], None]) -> None:
        self._db = db
        self._library = library
        self._wake = wake
        # A thread of its own, so that a long update leaves no worker unfed.
        self._thread = ThreadPoolExecutor(1, "cache")
        self._update: Future[None] | None = None
        self._cached_changes: int | None = None
        self._cache_due = math.inf
        self._expiry_due = 0.0

    def follow(self, target: StoredProfile) -> None:
        """Lets the cache trail the indexing by a few seconds."""
        self._cache_due = min(self._cache_due, time.monotonic() + CACHE_SECONDS)
        if time.monotonic() >= self._cache_due:
            self._cache_is_current(target)

    def finish_switch(self, target: StoredProfile) -> None:
        """Call it once every photo is searchable by the new profile."""
        old = profiles.active_profile_id(self._db)
        if old is not None and old != target.id and profiles.has_vectors(self._db, target.id):
            profiles.activate(self._db, target.id)
            search_cache.drop_cache(self._library, old)

    def finish(self, target: StoredProfile) -> bool:
        """Does a little of what is left once the queue is empty. True when nothing is."""
        if time.monotonic() >= self._expiry_due:
            if expiry.expire_pictures(self._db, expiry.grace_cutoff()):
                self._wake()
                return False
            for profile_id in expiry.expire_profiles(self._db, expiry.grace_cutoff()):
                search_cache.drop_cache(self._library, profile_id)
            self._expiry_due = time.monotonic() + EXPIRY_SECONDS
        return self._cache_is_current(target)

    def close(self) -> None:
        self._thread.shutdown(wait=False)

    def _cache_is_current(self, target: StoredProfile) -> bool:
        """Starts an update if it is not."""
        if self._update:
            if not self._update.done():
                return False
            self._update.result()
        self._update, self._cache_due = None, math.inf
        changes = change_count(self._db)
        if changes == self._cached_changes:
            return True
        self._cached_changes = changes
        self._update = self._thread.submit(self._update_cache, target)
        self._update.add_done_callback(lambda _: self._wake())
        return False

    def _update_cache(self, target: StoredProfile) -> None:
        with closing(connect(self._library)) as db:
            try:
                following.follow(db, self._library)
            except (LareError, OSError) as error:  # indexing can go on without them
                log.warning("The albums are not followed: %s", error)
            try:
                search_cache.update_cache(db, self._library, target)
            except GarbledError:
                log.warning("Garbled vectors, queued again: %d", discard_garbled_vectors(db))
                tasks.replan(db)
