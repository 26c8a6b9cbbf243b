"""Timing a rescan of unchanged files, beside the plainest walk that could notice a change."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.indexing.scan.scanner import Scanner
from lare_desktop.store import database, folders


@dataclass(frozen=True)
class RescanTimes:
    files: int
    first_scan: float
    rescan: float
    plain_walk: float


def time_rescan(
    scratch: Path,
    files: int,
    per_directory: int = 100,
    clock: Callable[[], float] = time.perf_counter,
) -> RescanTimes:
    """Fills the empty folder `scratch` with empty photo files and a library. None is ever read."""
    photos, library = scratch / "photos", scratch / "library"
    for number in range(files):
        directory = photos / f"{number // per_directory // 100}" / f"{number // per_directory}"
        if number % per_directory == 0:
            directory.mkdir(parents=True)
        (directory / f"IMG_{number:06}.jpg").touch()

    def timed(run: Callable[[], None]) -> float:
        start = clock()
        run()
        return clock() - start

    def scan() -> None:
        with closing(database.connect(library)) as db:
            folders.add_folder(db, os.path.realpath(photos))
            Scanner(db, library).scan_all()

    return RescanTimes(files, timed(scan), timed(scan), timed(lambda: _walk(str(photos))))


def _walk(directory: str) -> None:
    with os.scandir(directory) as entries:
        for entry in entries:
            if entry.is_dir():
                _walk(entry.path)
            else:
                entry.stat()
