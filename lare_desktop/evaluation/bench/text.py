"""What reading costs, in the processor time of one core."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from statistics import fmean

from lare_desktop.core.errors import PhotoError
from lare_desktop.indexing.analysers.text import Text
from lare_desktop.photos.decode import decode

_CROPS_SIDE = 523  # the decode that the default model and method need anyway


def time_reading(photos: Iterable[Path]) -> dict[str, dict[str, float]]:
    """The mean for photos with and without text, with what its larger decode adds."""
    from lare_desktop.models.reading.reader import Reader

    reader = Reader()
    spent: dict[str, list[float]] = {"without_text": [], "with_text": []}
    for path in photos:
        with suppress(PhotoError):
            started = time.process_time()
            decode(path, _CROPS_SIDE)
            decoded = time.process_time()
            lines = reader.read(decode(path, Text.short_side).pixels())
            seconds = (time.process_time() - decoded) - (decoded - started)
            spent["with_text" if lines else "without_text"].append(seconds)
    return {
        kind: {"photos": len(times), "core_s": round(fmean(times), 3)}
        for kind, times in spent.items()
        if times
    }
