"""Measures a query against a profile's photos: roughly against all, or exactly against some."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.method.codec import Codec, Records
from lare_desktop.method.definition import Definition
from lare_desktop.method.scoring import Evidence, Term
from lare_desktop.method.sign_scan import SignScan
from lare_desktop.store.database import Database
from lare_desktop.store.profiles import StoredProfile
from lare_desktop.store.search_cache import SearchCache
from lare_desktop.store.search_reads import read_many

_BLOCKS_PER_SCAN = 7  # enough that threads seldom wait for the GIL, and few enough to stay in cache
_MOST_THREADS = 4


class Photos(NamedTuple):
    """Some photos' stored vectors."""

    pictures: Ids
    wholes: Floats
    records: Records


class ProfileVectors:
    def __init__(self, db: Database, library: Path, stored: StoredProfile) -> None:
        self._db, self.stored = db, stored
        self.definition = Definition.of(stored.profile)
        self.codec = Codec(self.definition.recipe, self.definition.calibration)
        self._cache = SearchCache(library, stored, self.definition)

    def read(self, pictures: Ids | list[int]) -> Photos:
        found = read_many(self._db, self.stored, pictures)
        return Photos(found.pictures, found.wholes, self.codec.records(found.regions))

    def measure(self, photos: Photos, term: Term) -> Evidence:
        # Not a matrix product, whose rounding would depend on the photo's place in the batch.
        whole = np.vecdot(photos.wholes, term.whole_vector)
        best = whole[:, None]
        if self.codec.count:
            queries = np.stack([term.region_vector, *term.part_vectors])
            best = self.codec.scores(photos.records, queries).max(axis=1)
        hubness, refined = photos.records["hubness"], photos.records["refined"].astype(np.float32)
        return Evidence(whole, best[:, 0], best[:, 1:].sum(axis=1), hubness, refined)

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
