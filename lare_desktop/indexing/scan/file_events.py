"""File system events, which only say where a scan should look."""

import sys
from collections.abc import Callable, Collection
from typing import Protocol

from lare_desktop.core.formats import is_photo_name, is_video_name
from lare_desktop.indexing.scan.exclusions import is_housekeeping
from lare_desktop.photos.tags.sidecar_names import is_sidecar_name
from lare_desktop.store.records import Directory

Hint = Callable[[str | None], None]  # takes a directory, or None if events were lost


class FileEvents(Protocol):
    """Watches the directories that scans enter, and so none that is hidden or excluded."""

    def watch(self, directory: Directory) -> None:
        """Called before each listing, on a thread that its drive may hang."""

    def keep(self, paths: Collection[str]) -> None:
        """Lets go of all other directories."""

    def unwatched(self) -> list[Directory]:
        """Those that raise no events."""

    def close(self) -> None: ...


def start_file_events(hint: Hint) -> FileEvents:
    if sys.platform == "linux":
        from lare_desktop.indexing.scan.directory_watches import DirectoryWatches

        return DirectoryWatches(hint)
    from lare_desktop.indexing.scan.tree_watches import TreeWatches

    return TreeWatches(hint)


def is_worth_a_scan(name: str, *, only_written_to: bool) -> bool:
    """A log or a database beside the photos may be written to all day."""
    if is_housekeeping(name):
        return False
    return (
        not only_written_to or is_photo_name(name) or is_video_name(name) or is_sidecar_name(name)
    )
