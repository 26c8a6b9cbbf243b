"""The arithmetic of the figures. docs/evaluation.md defines each one."""

from collections.abc import Hashable, Iterable, Sequence, Set
from statistics import fmean

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box

CSLS_NEIGHBOURS = 10
USEFUL_AREA = 0.10
FITTING_IOU = 0.5
SCENE_SIZED_AREA = 0.5
TOUCHING_SHARE = 0.25


def percent(values: Iterable[float]) -> float | None:
    """The mean as a percentage, or None when there was nothing to measure."""
    measured = list(values)
    return round(100 * fmean(measured), 1) if measured else None


def average_precision(ranking: Iterable[Hashable], wanted: Set[Hashable]) -> float:
    """A wanted photo that the ranking lacks counts as precision 0."""
    found, total = 0, 0.0
    for position, photo in enumerate(ranking, 1):
        if photo in wanted:
            found += 1
            total += found / position
    return total / len(wanted)


def f1(chosen: Set[Hashable], wanted: Set[Hashable]) -> float:
    return 2 * len(chosen & wanted) / (len(chosen) + len(wanted))


def box_finds(box: Box | None, objects: Sequence[Box]) -> bool:
    """Whether the box is small enough to be of use, and holds the centre of one of the objects."""
    if box is None or box.area > USEFUL_AREA:
        return False
    return any(box.contains(*target.centre) for target in objects)


def box_fits(box: Box | None, scene: bool, objects: Sequence[Box]) -> bool:
    """A result that is called a scene shows no box, which suits only a very large object."""
    if scene:
        return any(target.area > SCENE_SIZED_AREA for target in objects)
    return box is not None and any(box.iou(target) >= FITTING_IOU for target in objects)


def box_is_off(box: Box | None, scene: bool, objects: Sequence[Box]) -> bool:
    """Whether a box is shown, and hardly touches any of the objects."""
    if scene or box is None:
        return False
    return all(_shared(box, it) < TOUCHING_SHARE * min(box.area, it.area) for it in objects)


def _shared(one: Box, other: Box) -> float:
    iou = one.iou(other)
    return (one.area + other.area) * iou / (1 + iou)


def overlap(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    return len(set(first) & set(second)) / max(len(first), len(second), 1)


def csls_penalties(scores: Floats) -> Floats:
    """What CSLS takes from each photo's scores, given queries x photos (-inf where unscored).

    CSLS is `2 s(q, p) - r(p) - r(q)`, where r is the mean score of the nearest neighbours.
    r(q) is the same for every photo, so ranking by `s - r(p) / 2` gives the same order.
    """
    nearest = (np.sort(column[np.isfinite(column)])[-CSLS_NEIGHBOURS:] for column in scores.T)
    return np.array([top.mean() / 2 if len(top) else 0.0 for top in nearest], np.float32)
