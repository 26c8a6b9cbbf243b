"""The closer look: the best results are encoded again around their boxes, and scored again."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lare_desktop.core.errors import Cancelled
from lare_desktop.core.filters import Condition
from lare_desktop.core.geometry import Box
from lare_desktop.method import closer
from lare_desktop.method.regions import View
from lare_desktop.models.devices import worker_count
from lare_desktop.models.prepared import read_facts
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.evidence.originals import Original
from lare_desktop.search.evidence.ranking import Scored
from lare_desktop.search.results.marks import highlight
from lare_desktop.store.database import Database
from lare_desktop.store.search_reads import ShownFile, files_of

if TYPE_CHECKING:
    from lare_desktop.models.run.image_tower import ImageTower

_LOOKS = 30  # two or three seconds on two cores, with a camera's files
_DEEPEST = 60  # among the best results. One from further down would seldom reach the first page
_DEEPEST_DESCRIBED = 20  # few photos suit a description, and those come early
_REMEMBERED = 1000  # crops, of about 10 kB each: searches often return to the same things


class _Crop(NamedTuple):
    picture: int
    box: Box
    around: Box
    is_online: bool  # so that a thumbnail's crop is not kept once the drive is back


class CloserLook:
    """Keeps the image tower and its crops for as long as the library's profile stays."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._tower: tuple[int, ImageTower] | None = None
        self._seen: dict[_Crop, closer.Sight] = {}  # the least recently used first

    def gains(
        self,
        vectors: ProfileVectors,
        criteria: Criteria,
        ranked: Iterable[Scored],
        cancelled: Callable[[], bool],
    ) -> dict[int, float]:
        """By picture, what to add to its score. Only words for one thing gain by a closer look."""
        if not (criteria.wanted and criteria.wanted[0].gains_by_closer_look):
            return {}
        _check(cancelled)
        term, calibration = criteria.wanted[0], vectors.definition.calibration
        best = list(
            itertools.islice(ranked, _DEEPEST if term.kinds.is_name else _DEEPEST_DESCRIBED)
        )
        if not best or best[0].score + closer.MOST_GAIN < term.tail.sure:
            return {}  # it could make no match of any
        chosen = list(itertools.islice(self._worth_a_look(vectors, criteria, best), _LOOKS))
        if not chosen:
            return {}
        self._look_at({crop: file for _, crop, file in chosen}, vectors, cancelled)
        seen = {scored: self._seen[crop] for scored, crop, _ in chosen if crop in self._seen}
        if not seen:
            return {}
        scores = np.array([it.score for it in seen], np.float32)
        gains = closer.gains(list(seen.values()), scores, term, calibration)
        return {it.picture: gain for it, gain in zip(seen, gains.tolist(), strict=True)}

    def _worth_a_look(
        self, vectors: ProfileVectors, criteria: Criteria, ranked: Iterable[Scored]
    ) -> Iterator[tuple[Scored, _Crop, ShownFile]]:
        for scored in ranked:
            files = files_of(self._db, scored.picture, Condition())
            if file := max(files, key=lambda it: it.online, default=None):
                boxes, is_scene = highlight(vectors, criteria, file)
                if not is_scene and boxes[0].area < closer.LARGEST_AREA:
                    around = closer.crop_around(boxes[0], file.width, file.height)
                    yield scored, _Crop(scored.picture, boxes[0], around, bool(file.online)), file

    def _look_at(
        self, crops: dict[_Crop, ShownFile], vectors: ProfileVectors, cancelled: Callable[[], bool]
    ) -> None:
        """Afterwards each is in `_seen`, unless not even its thumbnail could be read."""
        tower, size = self._tower_of(vectors), read_facts(vectors.model).image_size

        def see(crop: _Crop, original: Original) -> closer.Sight | None:
            photo = original.read(math.ceil(size / max(crop.around.width, crop.around.height)))
            if photo is None:
                return None
            (encoding,) = tower.encode([photo.view(crop.around, (size, size))], whole=False)
            return closer.sight(
                View(crop.around, encoding.patches), crop.box, vectors.definition.calibration
            )

        self._seen |= {crop: self._seen.pop(crop) for crop in crops if crop in self._seen}
        new = {
            it: Original.of(self._db, file) for it, file in crops.items() if it not in self._seen
        }
        pool = ThreadPoolExecutor(worker_count())
        try:
            for crop, sight in zip(new, pool.map(see, new, new.values()), strict=True):
                if sight:
                    self._seen[crop] = sight
                _check(cancelled)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        for crop in list(self._seen)[:-_REMEMBERED]:
            del self._seen[crop]

    def _tower_of(self, vectors: ProfileVectors) -> "ImageTower":
        from threadpoolctl import threadpool_limits

        from lare_desktop.models.run.image_tower import load_image_tower

        if self._tower is None or self._tower[0] != vectors.stored.id:
            threadpool_limits(1, "blas")  # our own threads fill the cores
            self._tower = vectors.stored.id, load_image_tower(vectors.model, "cpu")
            self._seen.clear()
        return self._tower[1]


def _check(cancelled: Callable[[], bool]) -> None:
    if cancelled():
        raise Cancelled("The search was cancelled.")
