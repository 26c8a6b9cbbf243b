"""Where the window keeps copies of the photos that it shows, and removing them."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import platformdirs

from lare_desktop.core.paths import APP_NAME

_RELEASED_FOLDER = "[0-9a-f]{16}"  # the first release kept one for each library in the user's cache


def window_copies_folder(library: Path) -> Path:
    return library / "cache" / "window"


def remove_window_copies(library: Path) -> None:
    """An open window makes again those that it needs. Raises OSError if any is left."""
    cache = platformdirs.user_cache_path(APP_NAME, appauthor=False)
    released = [it for it in cache.glob("*") if re.fullmatch(_RELEASED_FOLDER, it.name)]
    for folder in (window_copies_folder(library), *released):
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
