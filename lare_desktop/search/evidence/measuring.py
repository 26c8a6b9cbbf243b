"""Measures a query against a profile's photos: roughly against all, or exactly against some."""

import functools
import math
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.method import objects
from lare_desktop.method.codec import Codec, Records, boxes_of
from lare_desktop.method.definition import Definition
from lare_desktop.method.lexicon import Lexicon
from lare_desktop.method.objects import record
from lare_desktop.method.objects.evidence import detected
from lare_desktop.method.scoring import Evidence, Term
from lare_desktop.method.sign_scan import SignScan
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.lexicons import load_lexicon
from lare_desktop.models.profiles import installed_model
from lare_desktop.store.database import Database
from lare_desktop.store.findings import read_findings
from lare_desktop.store.profiles import StoredProfile
from lare_desktop.store.search_cache import SearchCache
from lare_desktop.store.search_reads import read_many

_BLOCKS_PER_SCAN = 7  # enough that threads seldom wait for the GIL, and few enough to stay in cache
_MOST_THREADS = 4  # the scan then waits for memory


@dataclass
class Photos:
    """What is stored of some photos."""

    db: Database
    pictures: Ids
    wholes: Floats
    records: Records

    @functools.cached_property
    def objects(self) -> tuple[list[int], Records]:
        """The places of those that the detector has reached, and their records."""
        pictures = self.pictures.tolist()
        found = read_findings(self.db, objects.NAME, objects.VERSION, pictures)
        places = [place for place, picture in enumerate(pictures) if picture in found]
        return places, record.records([found[pictures[it]] for it in places])


class ProfileVectors:
    def __init__(self, db: Database, library: Path, stored: StoredProfile) -> None:
        self._db, self.stored = db, stored
        self.definition = Definition.of(stored.profile)
        self.codec = Codec(self.definition.recipe, self.definition.calibration)
        self._cache = SearchCache(library, stored, self.definition)

    @functools.cached_property
    def lexicon(self) -> Lexicon:
        return load_lexicon(self.model)

    @property
    def model(self) -> ModelSpec:
        return installed_model(self.stored.profile.model, self.definition)

    def read(self, pictures: Ids | list[int]) -> Photos:
        found = read_many(self._db, self.stored, pictures)
        return Photos(self._db, found.pictures, found.wholes, self.codec.records(found.regions))

    def measure(self, photos: Photos, term: Term) -> Evidence:
        # Not a matrix product, whose rounding would depend on the photo's place in the batch.
        whole = np.vecdot(photos.wholes, term.whole_vector)
        records, calibration = photos.records, self.definition.calibration
        refined = records["refined"].astype(np.float32)
        evidence = Evidence(whole, whole, np.zeros_like(whole), records["hubness"], refined)
        if not self.codec.count:
            return evidence
        scores = self.codec.scores(records, term.region_vector[None])[..., 0]
        best = scores.argmax(axis=1)
        evidence = evidence._replace(
            region=scores.max(axis=1),
            background=scores.mean(axis=1) - term.region_vector @ calibration.region_centre,
        )
        if term.part_vectors:
            parts = self.codec.scores(records, np.stack(term.part_vectors))
            evidence = evidence._replace(
                parts=np.ascontiguousarray(parts.swapaxes(1, 2)).max(axis=2).sum(axis=1)
            )
        if term.weighs_rivals:
            rivals = calibration.rivalry(self.codec.projected(records, best))
            evidence = evidence._replace(rivals=rivals)
        if term.weighs_detections and term.detector_query and photos.objects[0]:
            evidence = evidence._replace(detected=_detected(photos, term, best))
        return evidence

    def estimate(self, terms: list[Term]) -> tuple[Ids, list[Evidence]]:
        """Every picture of the profile, and for each term its evidence by the search cache."""
        blocks, count = self._cache.current(self._db)
        estimates = [self._estimate(blocks, count, term) for term in terms]
        return blocks["pictures"].ravel()[:count], estimates

    def _estimate(self, blocks: Records, count: int, term: Term) -> Evidence:
        import numkong

        def column(name: str) -> Floats:
            values: Floats = np.concatenate(blocks[name])[:count]
            return values

        step = max(float(np.abs(term.whole_vector).max()), 1e-9) / 127
        query = numkong.dots_pack(
            (term.whole_vector[None] / step).round().astype(np.int8), dtype="int8"
        )
        sums = np.concatenate(
            [np.asarray(numkong.dots_packed(it, query)) for it in blocks["wholes"]]
        )
        whole = sums[:count, 0].astype(np.float32) * column("whole_scales") * step
        whole += term.whole_vector @ self.definition.calibration.whole_centre
        region = whole
        if self.codec.is_packed:
            weights, offset = self.codec.project(term.region_vector)
            scan = SignScan(weights)
            signs = blocks["signs"].swapaxes(0, 1)
            groups = np.array_split(signs, math.ceil(len(blocks) / _BLOCKS_PER_SCAN), axis=1)
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
                best = np.concatenate(list(pool.map(scan.best_products, groups))).ravel()
            region = best[:count] * column("spreads") + offset
        parts = np.zeros_like(whole)  # they move a score too little to be worth scans of their own
        return Evidence(whole, region, parts, column("hubness"), column("refined"))


def _detected(photos: Photos, term: Term, best_regions: NDArray[np.intp]) -> Floats:
    assert term.detector_query
    places, found = photos.objects
    logits = record.logits(found, term.detector_query())
    regions = boxes_of(photos.records)[places, best_regions[places]]
    values = np.full(len(photos.pictures), np.nan, np.float32)
    values[places] = detected(found, logits, regions, is_name=term.kinds.is_name)
    return values
