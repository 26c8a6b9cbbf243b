"""Folds the files of one moment into one result: copies, RAW and JPEG pairs, and bursts."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from lare_desktop.core.filters import Condition
from lare_desktop.method.regions import unit
from lare_desktop.search.evidence.fusion import strength
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.evidence.source import Hit
from lare_desktop.store.database import Database
from lare_desktop.store.search_reads import ShownFile, files_of, files_taken_near, twins_of

_LONGEST_GAP = 5  # seconds between two shots of a burst: as long as "one more" takes
_LONGEST_REACH = 120  # seconds from the shot that is shown, or a time-lapse would be one stack
_LEAST_LIKENESS = 0.8  # a cosine, less what all photos share: the same view, with people moved


class Stack(NamedTuple):
    hit: Hit  # of the file that is shown
    files: list[ShownFile]  # that one first


def stacked(
    db: Database, hits: Iterable[Hit], condition: Condition, vectors: ProfileVectors | None
) -> Iterator[Stack]:
    """Each file once, at its best frame. With no `vectors`, a stack holds only the hit's copies."""
    seen: set[int] = set()
    for hit in hits:
        files = [it for it in copies(db, hit.picture, condition) if it.id not in seen]
        files.sort(key=lambda it: not hit.covers(it))
        if not (files and hit.covers(files[0])):  # shown already, or deleted since the search began
            continue
        if vectors is None:
            files = list(filter(hit.covers, files))
        elif others := companions(db, files[0], condition, vectors):
            files += [it for it in others if it.id not in seen]
            if hit.source:  # in date order, the best shot may not come first
                hit = max([hit, *hit.source.hits([it.picture for it in files])], key=strength)
                files.sort(key=lambda it: (it.picture != hit.picture, not hit.covers(it)))
        seen.update(it.id for it in files)
        yield Stack(hit, files)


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
    members = {it.id for it in shots}
    if len({it.format == "raw" for it in near}) > 1:
        members.update(twins_of(db, members, condition))
    others = [it for it in near if it.id in members and it.picture != shown.picture]
    return sorted(others, key=lambda it: (it.seconds, it.raw_path))


def _same_camera(shown: ShownFile, other: ShownFile) -> bool:
    return other.camera == shown.camera and other.picture != shown.picture


def _burst(shown: ShownFile, near: list[ShownFile], vectors: ProfileVectors) -> list[ShownFile]:
    """The shots that look like the one shown, and that reach it with no long gap."""
    photos = vectors.read([shown.picture, *(it.picture for it in near)])
    if shown.picture not in photos.pictures:
        return []
    centred = unit(photos.wholes - vectors.definition.calibration.whole_centre)
    alike = set(photos.pictures[centred @ centred[0] >= _LEAST_LIKENESS].tolist())
    shots = sorted(
        [shown, *(it for it in near if it.picture in alike)], key=lambda it: it.taken or 0
    )
    runs = np.cumsum(np.diff([it.taken or 0 for it in shots], prepend=0) > _LONGEST_GAP)
    own_run = runs[shots.index(shown)]
    return [it for it, run in zip(shots, runs, strict=True) if run == own_run]
