"""Folds the files of one moment into one result: copies, RAW and JPEG pairs, and bursts."""

import numpy as np

from lare_desktop.core.text import fold
from lare_desktop.method.regions import unit
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.store.database import Database
from lare_desktop.store.search_filters import Condition
from lare_desktop.store.search_reads import ShownFile, files_of, files_taken_near

_LONGEST_GAP = 5  # seconds between two shots of a burst
_LONGEST_REACH = 120  # seconds from the shot that is shown
_LEAST_LIKENESS = 0.8  # a cosine, once what all photos share is taken away


def copies(db: Database, picture: int, condition: Condition) -> list[ShownFile]:
    """The files that hold this picture, an online one first."""
    return sorted(files_of(db, picture, condition), key=lambda it: (not it.online, it.raw_path))


def companions(
    db: Database, shown: ShownFile, condition: Condition, vectors: ProfileVectors | None
) -> list[ShownFile]:
    """Other pictures of the same moment, in order of time. Bursts need `vectors`."""
    if shown.taken is None:
        return []
    near = files_taken_near(db, shown.taken, _LONGEST_GAP, condition)
    shots = [shown]
    if vectors and shown.camera and any(_same_camera(shown, it) for it in near):
        near = files_taken_near(db, shown.taken, _LONGEST_REACH, condition)
        shots += _burst(shown, [it for it in near if _same_camera(shown, it)], vectors)
    members = {
        it.id: it for it in near if it in shots or any(_are_twins(it, shot) for shot in shots)
    }
    others = [it for it in members.values() if it.picture != shown.picture]
    return sorted(others, key=lambda it: (it.seconds, it.raw_path))


def _same_camera(shown: ShownFile, other: ShownFile) -> bool:
    return other.camera == shown.camera and other.picture != shown.picture


def _are_twins(one: ShownFile, other: ShownFile) -> bool:
    return (
        (one.format == "raw") != (other.format == "raw")
        and abs(one.seconds - other.seconds) <= 1
        and fold(one.path.name).partition(".")[0] == fold(other.path.name).partition(".")[0]
    )


def _burst(shown: ShownFile, near: list[ShownFile], vectors: ProfileVectors) -> list[ShownFile]:
    """The shots that look like the one shown, and that reach it with no long gap."""
    photos = vectors.read([shown.picture, *(it.picture for it in near)])
    if shown.picture not in photos.pictures:
        return []
    centred = unit(photos.wholes - vectors.definition.calibration.whole_centre)
    alike = set(photos.pictures[centred @ centred[0] >= _LEAST_LIKENESS].tolist())
    shots = sorted([shown, *(it for it in near if it.picture in alike)], key=lambda it: it.seconds)
    runs = np.cumsum(np.diff([it.seconds for it in shots], prepend=0) > _LONGEST_GAP)
    own_run = runs[shots.index(shown)]
    return [it for it, run in zip(shots, runs, strict=True) if run == own_run]
