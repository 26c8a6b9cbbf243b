"""A shown picture's pixels: from its file if that is safe to read, and else from its thumbnail."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lare_desktop.core.cloud import is_placeholder
from lare_desktop.core.errors import PhotoError
from lare_desktop.store import reports
from lare_desktop.store.database import Database
from lare_desktop.store.originals import stamp_as_read
from lare_desktop.store.records import Stamp
from lare_desktop.store.search_reads import ShownFile

if TYPE_CHECKING:
    from lare_desktop.photos.photo import Photo


class Original(NamedTuple):
    """Made where the library is open, and read on any thread."""

    path: Path
    stamp: Stamp | None  # None if the file is not to be touched
    thumbnail: bytes | None

    @staticmethod
    def of(db: Database, file: ShownFile) -> "Original":
        is_readable = file.online and file.moment is None  # seeking in a video takes too long
        stamp = stamp_as_read(db, file.id) if is_readable else None
        return Original(file.path, stamp, reports.thumbnail(db, file.picture))

    def read(self, short_side: int) -> "Photo | None":
        from lare_desktop.photos.decode import decode

        with suppress(OSError, PhotoError):
            if self._is_unchanged():
                return decode(self.path, short_side)
        with suppress(PhotoError):
            return decode(self.thumbnail or b"", short_side)
        return None

    def _is_unchanged(self) -> bool:
        if self.stamp is None:
            return False
        info = os.stat(self.path)
        return not is_placeholder(info) and (info.st_size, info.st_mtime_ns) == self.stamp[:2]
