"""Where lines of text lie, however they lean, and cutting them out."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from lare_desktop.core.arrays import Floats, Pixels
from lare_desktop.models.reading.networks import GRID, LINE_HEIGHT, Networks

_CORE = 0.2  # the chance from which a pixel belongs to a line; a low one keeps faint ends
# From a line's core to its edge, in units of the core's area over its perimeter. On street signs
# this reads more words than 1.4 or 1.8, which take in parts of the next line.
_GROWTH = 1.1
_OUT_OF_LINE = 0.25  # of its height: pieces of one line agree better, and the next line is at 1
_THINNEST = 2  # pixels of a core
_TALL = 1.5  # a shape this much higher than wide runs down the page; a lone letter does not
_LONGEST_STRIP = 3200  # pixels: 160 letters or more, and longer lines are squeezed
_STEP = 8  # pixels of a strip for which the network names one letter


class Line(NamedTuple):
    """A rectangle, in pixels."""

    corner: Floats  # where its reading starts, at the top of the letters
    along: Floats
    down: Floats
    certainty: float

    @property
    def length(self) -> float:
        return math.hypot(*self.along)

    @property
    def height(self) -> float:
        return math.hypot(*self.down)

    @property
    def centre(self) -> Floats:
        return self.corner + (self.along + self.down) / 2

    @property
    def quarter_turns(self) -> int:
        """How often the page has to be turned anticlockwise for this to read from left to right."""
        return round(math.atan2(self.along[1], self.along[0]) / (math.pi / 2)) % 4

    @property
    def strip_length(self) -> int:
        steps = math.ceil(LINE_HEIGHT * self.length / self.height / _STEP)
        return min(steps * _STEP, _LONGEST_STRIP)

    def meets(self, other: "Line") -> bool:
        return self._holds(other.centre) or other._holds(self.centre)

    def _holds(self, point: Floats) -> bool:
        offset = point - self.corner
        return all(0 <= offset @ side <= side @ side for side in (self.along, self.down))

    def upside_down(self) -> "Line":
        return Line(self.corner + self.along + self.down, -self.along, -self.down, self.certainty)

    def corners(self, start: float = 0, end: float = 1) -> Floats:
        """Of the part between these fractions of its length."""
        top = self.corner + np.outer([start, end], self.along)
        return np.concatenate([top, top + self.down], dtype=np.float32)


def find_lines(networks: Networks, pixels: Pixels, scale: float, least: float) -> list[Line]:
    """In a view of about that scale. The most certain is first."""
    size = np.array(pixels.shape[1::-1])
    seen = np.maximum(np.round(size * scale / GRID), 1).astype(int) * GRID
    chances = networks.text_map(_resized(pixels, *seen))
    cores = (chances > _CORE).astype(np.uint8)
    lines = []
    for outline in cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(outline)
        if min(width, height) > _THINNEST:
            inside = np.zeros((height, width), np.uint8)
            cv2.fillPoly(inside, [outline], (1,), offset=(-x, -y))
            certainty = cv2.mean(chances[y : y + height, x : x + width], inside)[0]
            if certainty >= least:
                points = ((outline + 0.5) * size / seen).astype(np.float32)
                lines.append(_around(points, certainty, pixel=float((size / seen).mean())))
    return sorted(mended(lines), key=lambda it: -it.certainty)


def mended(lines: list[Line]) -> list[Line]:
    """Joins pieces of one line that overlap, which would both read the letter between them."""
    whole: list[Line] = []
    for line in sorted(lines, key=lambda it: it.centre[0]):
        for at, left in enumerate(whole):
            if _runs_into(left, line):
                points = np.concatenate([left.corners(), line.corners()])
                whole[at] = _around(points, max(left.certainty, line.certainty))
                break
        else:
            whole.append(line)
    return whole


def cut_out(pixels: Pixels, line: Line) -> Pixels:
    """Level, and as high as the network wants it."""
    height = max(round(line.height), LINE_HEIGHT)  # warping cannot shrink without aliasing
    length = round(line.strip_length * height / LINE_HEIGHT)
    along, down = line.along / length, line.down / height
    to_photo = np.column_stack([along, down, line.corner + (along + down) / 2 - 0.5])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    level = cv2.warpAffine(pixels, to_photo, (length, height), None, flags, cv2.BORDER_REPLICATE)
    return _resized(np.asarray(level, np.uint8), line.strip_length, LINE_HEIGHT)


def in_rows(lines: list[Line]) -> list[list[int]]:
    """The lines' numbers in reading order, with those that stand side by side in one row."""
    along = sum((it.along for it in lines if not it.quarter_turns), np.array([1.0, 0.0]))
    cos, sin = along / math.hypot(*along)  # a scan may lean
    lefts, tops = (
        np.array([[cos, sin], [-sin, cos]]) @ np.reshape([it.centre for it in lines], (-1, 2)).T
    )
    rows: list[list[int]] = []
    for at in np.argsort(tops).tolist():
        first = rows[-1][0] if rows else at
        if not rows or tops[at] - tops[first] > min(lines[at].height, lines[first].height) / 2:
            rows.append([])
        rows[-1].append(at)
    return [sorted(row, key=lambda at: lefts[at]) for row in rows]


def _runs_into(left: Line, right: Line) -> bool:
    height = left.height
    if math.dist(left.corner + left.along, right.corner) > height:
        return False
    (x, y), (_, far_y) = (
        (offset @ left.along / left.length, offset @ left.down / height)
        for offset in (
            right.corner - left.corner,
            right.corner + right.along + right.down - left.corner,
        )
    )
    return bool(x < left.length and max(abs(y), abs(far_y - height)) < _OUT_OF_LINE * height)


def _around(points: Floats, certainty: float, pixel: float | None = None) -> Line:
    """It reads to the right, or else downwards. With `pixel`, the points outline only its core."""
    centre, (width, height), degrees = cv2.minAreaRect(points)
    while degrees > 45:
        width, height, degrees = height, width, degrees - 90
    while degrees <= -45:
        width, height, degrees = height, width, degrees + 90
    if pixel:
        width, height = width + pixel, height + pixel  # an outline joins its pixels' middles
        margin = _GROWTH * width * height / (width + height)
        width, height = width + margin, height + margin
    if height > _TALL * width:
        width, height, degrees = height, width, degrees + 90
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    along, down = np.array([[cos * width, sin * width], [-sin * height, cos * height]], np.float32)
    return Line(np.array(centre, np.float32) - (along + down) / 2, along, down, certainty)


def _resized(pixels: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if width < pixels.shape[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, (int(width), int(height)), interpolation=method), np.uint8)
