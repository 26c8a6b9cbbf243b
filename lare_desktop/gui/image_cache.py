"""Images for QML to load, as short-lived files.

Qt reads and decodes files on its own thread. A Python image provider would need the GIL there, and
Qt never frees a data URL that it has loaded.
"""

import itertools
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl

from lare_desktop.gui.display import image_url

_LIMIT_BYTES = 40_000_000
_numbers = itertools.count()


class _Entry(NamedTuple):
    url: str
    size: int
    file: Path


class ImageCache:
    """JPEGs up to a total size. The least recently used go first."""

    def __init__(self, folder: Path, limit: int = _LIMIT_BYTES) -> None:
        self._folder = folder
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._room = limit

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable) -> str:
        if key not in self._entries:
            return ""
        self._entries.move_to_end(key)
        return self._entries[key].url

    def put(self, key: Hashable, jpeg: bytes | None) -> str:
        """Returns the image's URL. None records that there is no image, whose URL is empty."""
        if key not in self._entries:
            file, url = self._folder / f"{next(_numbers)}.jpg", ""
            if jpeg:
                try:
                    file.write_bytes(jpeg)
                    url = QUrl.fromLocalFile(file).toString()
                except OSError:  # a full disk
                    url = image_url(jpeg)
            self._entries[key] = _Entry(url, len(jpeg or b""), file)
            self._room -= self._entries[key].size
        while self._room < 0 and len(self._entries) > 1:
            oldest = self._entries.popitem(last=False)[1]
            self._room += oldest.size
            with suppress(OSError):  # Windows refuses while Qt is still reading it
                oldest.file.unlink()
        return self.get(key)
