"""Images for QML to load, as short-lived files.

Qt reads and decodes files on its own thread. A Python image provider would need the GIL there, and
Qt never frees a data URL that it has loaded.
"""

import os
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lare_desktop.gui.desktop.handover import url_of
from lare_desktop.gui.display import image_url

_LIMIT_BYTES = 40_000_000  # over a thousand thumbnails: a few screens of the smallest tiles


def save_copy(folder: Path, data: bytes, suffix: str = "") -> Path:
    """Makes the folder again after a purge, but never the library that holds it."""
    for needed in (folder.parent, folder):
        needed.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"{os.urandom(8).hex()}{suffix}"  # Qt remembers images by name
    file.write_bytes(data)
    return file


class _Entry(NamedTuple):
    url: str
    size: int
    file: Path | None


class ImageCache:
    """JPEGs up to a total size. The least recently used go first, and a purge may take any."""

    def __init__(self, folder: Path, limit: int = _LIMIT_BYTES) -> None:
        self._folder = folder
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._room = limit

    def __contains__(self, key: Hashable) -> bool:
        entry = self._entries.get(key)
        if entry and entry.file and not os.path.exists(entry.file):
            self._drop(key)
        return key in self._entries

    def get(self, key: Hashable) -> str:
        if key not in self:
            return ""
        self._entries.move_to_end(key)
        return self._entries[key].url

    def put(self, key: Hashable, jpeg: bytes | None) -> str:
        """Returns the image's URL. None records that there is no image, whose URL is empty."""
        if key not in self:
            self._entries[key] = self._saved(jpeg) if jpeg else _Entry("", 0, None)
            self._room -= self._entries[key].size
        while self._room < 0 and len(self._entries) > 1:
            self._drop(next(iter(self._entries)))
        return self.get(key)

    def _saved(self, jpeg: bytes) -> _Entry:
        try:
            file = save_copy(self._folder, jpeg, ".jpg")
        except OSError:  # a full or read-only disk
            return _Entry(image_url(jpeg), len(jpeg), None)
        # QML's URLs are text, which the path of a library need not be.
        url = url_of(file).toString() if str(file).isprintable() else image_url(jpeg)
        return _Entry(url, len(jpeg), file)

    def _drop(self, key: Hashable) -> None:
        entry = self._entries.pop(key)
        self._room += entry.size
        if entry.file:
            with suppress(OSError):  # Windows refuses while Qt is still reading it
                entry.file.unlink()
