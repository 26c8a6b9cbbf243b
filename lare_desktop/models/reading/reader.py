"""A glance at the whole photo, and a close look only if that shows text."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.geometry import Box
from lare_desktop.core.words import Lines, Word
from lare_desktop.models.reading.lines import Line, find_lines, in_rows
from lare_desktop.models.reading.networks import Networks
from lare_desktop.models.reading.spelling_out import Reading, best_reading, read_line

# Areas in pixels. The first network's time grows with them, and is most of what a photo costs.
_GLANCE = 180_000  # the most that leaves a photo with no text at about 0.1 s
_CLOSE_LOOK = 1_200_000  # the small print of a page is 12 pixels high or more
_MOST_ENLARGED = 4  # in area: enlarging further shows nothing new
_USUAL_SHAPE = 2.2  # a longer picture, such as a scrolled screenshot, gets more pixels
_MOST_SHAPES = 4  # but only this many times as many

# How certain the first network is of a line. Leaves and gravel give hundreds of spots below 0.35.
_WORTH_READING = 0.4
_SURELY_TEXT = 0.75
_PROBES = 3  # lines of the glance that are read, to see whether they are text and which way up
_MOST_READ = 150_000  # pixels of strips in one photo: a page of small print, about 8,000 letters


class Reader:
    """Each call uses one core, and any thread may make one."""

    def __init__(self) -> None:
        cv2.setNumThreads(0)
        self._networks = Networks()

    def read(self, pixels: Pixels) -> Lines:
        glimpsed = self._look(pixels, _GLANCE)
        probes = [best_reading(self._networks, pixels, it) for it in glimpsed[:_PROBES]]
        if not any(it.is_legible or _is_surely_text(it.line) for it in probes):
            return []
        if turns := _quarter_turns(probes):
            pixels = np.ascontiguousarray(np.rot90(pixels, turns))
            glimpsed = self._look(pixels, _GLANCE)
        lines = self._look(pixels, _CLOSE_LOOK)
        # Very large letters, and some faint ones, show only in the smaller view.
        lines += [it for it in glimpsed if not any(other.holds(it.centre) for other in lines)]
        readings = _without_junk(list(self._read_all(pixels, lines)))
        rows = in_rows([it.line for it in readings])
        return [
            [word for at in row for word in _words(readings[at], pixels, turns)] for row in rows
        ]

    def _look(self, pixels: Pixels, area: float) -> list[Line]:
        short, long = sorted(pixels.shape[:2])
        area *= min(max(long / short / _USUAL_SHAPE, 1), _MOST_SHAPES)
        area = min(area, _MOST_ENLARGED * short * long)
        return find_lines(self._networks, pixels, area, _WORTH_READING)

    def _read_all(self, pixels: Pixels, lines: Iterable[Line]) -> Iterator[Reading]:
        left = _MOST_READ
        for line in lines:
            if (left := left - line.strip_length) < 0:
                return
            read = best_reading if line.quarter_turns else read_line
            yield read(self._networks, pixels, line)


def _is_surely_text(line: Line) -> bool:
    """Even if it cannot be read, as when several lines of small print run into one."""
    return line.certainty >= _SURELY_TEXT and line.length > 2 * line.height


def _quarter_turns(probes: list[Reading]) -> int:
    """What brings most of the text upright."""
    legible = [it for it in probes if it.is_legible]
    turns = np.array([it.line.quarter_turns for it in legible], int)
    return int(np.bincount(turns, [it.weight for it in legible], minlength=1).argmax())


def _without_junk(readings: list[Reading]) -> list[Reading]:
    """A pictogram or a window frame reads as one letter, so that counts only among other text."""
    if not any(it.is_legible for it in readings):
        return []
    return [it for it in readings if it.is_legible or it.is_plain_digit]


def _words(reading: Reading, pixels: Pixels, turns: int) -> Iterator[Word]:
    for text, start, end in reading.words():
        x, y = np.clip(reading.line.corners(start, end) / pixels.shape[1::-1], 0, 1).T
        for _ in range(turns):
            x, y = 1 - y, x
        yield Word(text, Box(float(x.min()), float(y.min()), float(x.max()), float(y.max())))
