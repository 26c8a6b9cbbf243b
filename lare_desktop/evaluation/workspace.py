"""The work folder, which lets a stopped evaluation or Dense-Set carry on where it was."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from lare_desktop.core.paths import data_folder

T = TypeVar("T")
Progress = Callable[[str, int, int], None]  # the step, how much of it is done, and its total


def track(progress: Progress, step: str, items: Sequence[T]) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
    progress(step, len(items), len(items))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:20]


def stamp(file: Path) -> tuple[str, int, int]:
    """Differs once the file has changed."""
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns


def link(photo: Path, place: Path) -> None:
    """Makes the photo appear at `place` too, by a copy only where links are not allowed."""
    place.parent.mkdir(parents=True, exist_ok=True)
    try:
        place.symlink_to(photo)
    except FileExistsError:
        raise
    except OSError:  # Windows without developer mode, and FAT drives
        shutil.copy2(photo, place)


class Workspace:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder() / "evaluation").resolve()
        self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)

    def remember(self, key: object, compute: Callable[[], Any], *, again: bool = False) -> Any:
        """The JSON value computed earlier for that key, or else computed now and kept."""
        name = digest(key)
        file = self.folder / "finished" / name[:2] / f"{name}.json"
        if again or not file.exists():
            value = compute()
            file.parent.mkdir(parents=True, exist_ok=True)
            partial = file.with_suffix(f".{os.getpid()}.partial")
            partial.write_text(json.dumps(value), encoding="utf-8")
            partial.replace(file)
        return json.loads(file.read_bytes())
