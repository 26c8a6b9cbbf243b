"""A glance at the whole photo, and a close look only if that shows text."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.geometry import Box
from lare_desktop.core.words import Lines, Word, is_unspaced
from lare_desktop.models.reading.lines import Line, find_lines, in_rows
from lare_desktop.models.reading.networks import Networks
from lare_desktop.models.reading.spelling_out import Reading, best_reading, read_line

# Areas in pixels. The first network's time grows with them, and is most of what a photo costs.
_GLANCE = 180_000  # the most that leaves a photo with no text at about 0.1 s
_CLOSE_LOOK = 1_200_000  # the small print of a page is 12 pixels high, and more finds no more signs
_SPOT = (224, 160)  # a few small words
_MOST_ENLARGED = 2  # enlarging further shows nothing new
_USUAL_SHAPE = 2.2  # a longer picture, such as a scrolled screenshot, gets more pixels
_MOST_SHAPES = 4  # but only this many times as many

# How certain the first network is of a line. Leaves and gravel give hundreds of spots below 0.35.
_WORTH_READING = 0.4
_SURELY_TEXT = 0.75  # even if it is illegible, as when lines of small print run into one
_PROBES = 3  # lines of the glance that decide whether there is text, and which way up
_MOST_READ = 150_000  # pixels of strips in one photo: a page of small print, about 8,000 letters
_MOST_READ_AGAIN = 5_000  # a few signs


class Reader:
    """Each call uses one core, and any thread may make one."""

    def __init__(self) -> None:
        cv2.setNumThreads(0)
        self._networks = Networks()

    def read(self, pixels: Pixels) -> Lines:
        glimpsed = self._look(pixels, _GLANCE)
        if not any(self._shows_text(pixels, it) for it in glimpsed[:_PROBES]):
            return []
        probes = [best_reading(self._networks, pixels, it) for it in glimpsed[:_PROBES]]
        if turns := _quarter_turns(probes):
            pixels = np.ascontiguousarray(np.rot90(pixels, turns))
            glimpsed = self._look(pixels, _GLANCE)
        readings = self._read_all(pixels, self._look(pixels, _CLOSE_LOOK), _MOST_READ)
        readings = _without_junk(self._with_second_opinion(pixels, readings, glimpsed))
        rows = in_rows([it.line for it in readings])
        return [
            [word for at in row for word in _words(readings[at], pixels, turns)] for row in rows
        ]

    def _look(self, pixels: Pixels, area: float) -> list[Line]:
        return find_lines(self._networks, pixels, _scale(pixels, area), _WORTH_READING)

    def _shows_text(self, pixels: Pixels, glimpsed: Line) -> bool:
        """A doubtful spot gets a close look of its own, which costs a thirtieth of the whole."""
        if glimpsed.certainty >= _SURELY_TEXT:
            return True
        scale = _scale(pixels, _CLOSE_LOOK)
        reach = np.array(_SPOT) / scale / 2
        left, top = np.maximum(glimpsed.centre - reach, 0).astype(int)
        right, bottom = np.ceil(glimpsed.centre + reach).astype(int)
        spot = pixels[top:bottom, left:right]
        return bool(find_lines(self._networks, spot, scale, _SURELY_TEXT))

    def _read_all(self, pixels: Pixels, lines: Iterable[Line], most: int) -> list[Reading]:
        readings = []
        for line in lines:
            if (most := most - line.strip_length) < 0:
                break
            read = best_reading if line.quarter_turns else read_line
            readings.append(read(self._networks, pixels, line))
        return readings

    def _with_second_opinion(
        self, pixels: Pixels, readings: list[Reading], glimpsed: list[Line]
    ) -> list[Reading]:
        """Very large letters, and some faint ones, are outlined better in the smaller view."""
        plain = [it.line for it in readings if it.is_plain]
        unsettled = (it for it in glimpsed if not any(map(it.meets, plain)))
        for second in self._read_all(pixels, unsettled, _MOST_READ_AGAIN):
            rivals = [at for at, it in enumerate(readings) if it.line.meets(second.line)]
            if second.weight > sum(readings[at].weight for at in rivals):
                readings = [it for at, it in enumerate(readings) if at not in rivals] + [second]
        return readings


def _scale(pixels: Pixels, area: float) -> float:
    short, long = sorted(pixels.shape[:2])
    area *= min(max(long / short / _USUAL_SHAPE, 1), _MOST_SHAPES)
    return min(math.sqrt(area / short / long), _MOST_ENLARGED)


def _quarter_turns(probes: list[Reading]) -> int:
    """What brings most of the text upright."""
    legible = [it for it in probes if it.is_legible]
    turns = np.array([it.line.quarter_turns for it in legible], int)
    return int(np.bincount(turns, [it.weight for it in legible], minlength=1).argmax())


def _without_junk(readings: list[Reading]) -> list[Reading]:
    """A pictogram or a window frame reads as one letter, which counts only among its own kind."""
    scripts = {is_unspaced(each.text) for it in readings if it.is_legible for each in it.letters}
    return [
        it
        for it in readings
        if it.is_legible or (it.is_plain and is_unspaced(it.letters[0].text) in scripts)
    ]


def _words(reading: Reading, pixels: Pixels, turns: int) -> Iterator[Word]:
    for text, start, end in reading.words():
        x, y = np.clip(reading.line.corners(start, end) / pixels.shape[1::-1], 0, 1).T
        for _ in range(turns):
            x, y = 1 - y, x
        yield Word(text, Box(float(x.min()), float(y.min()), float(x.max()), float(y.max())))
