"""Orders photos by their exact scores, while computing only as many of those as are needed."""

import functools
import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.store import search_cache

# The first pass is rough, so exact scoring runs well ahead of what has been handed out.
_PAGE = 100  # results between two rounds of scoring: about what a window shows at once
_SCORED_PER_RESULT = 5  # with the next two, the least that finds 99 in 100 of the true first fifty
_SCORED_FIRST = 550
_SHARE_SCORED_FIRST = 1 / 300  # the more photos, the more of them the first pass overrates
_BATCH = 128  # photos, whose records then stay in the processor's cache


class Scored(NamedTuple):
    picture: int
    score: float


class Ranking:
    """The order depends on the criteria and the library alone, never on how it is paged."""

    def __init__(self, vectors: ProfileVectors, criteria: Criteria, pictures: Ids) -> None:
        self._vectors, self._criteria = vectors, criteria
        self._exact: dict[int, float] = {}
        self._candidates = pictures
        self._estimates: Floats | None = None
        self._first_depth = len(pictures)
        if len(pictures) > search_cache.SMALLEST_CACHED:
            cached, evidence = vectors.estimate(criteria.terms)
            allowed = np.isin(cached, pictures, kind="table")
            estimates = criteria.scores(evidence)[allowed]
            order = np.argsort(-estimates)
            self._candidates, self._estimates = cached[allowed][order], estimates[order]
            self._first_depth = _SCORED_FIRST + int(len(pictures) * _SHARE_SCORED_FIRST)

    @functools.cached_property
    def cut_off(self) -> float:
        """The least score of a match."""
        photos = len(self._candidates)
        best = self._likely_scores[: max(self._first_depth, photos // 100)]
        return self._criteria.cut_off(np.sort(best)[::-1], photos)

    @functools.cached_property
    def _likely_scores(self) -> Floats:
        """The first candidates' exact scores, then the others' estimates less their usual error."""
        depth = self._first_depth
        exact = np.array([hit.score for hit in self.hits(self._candidates[:depth])], np.float32)
        if self._estimates is None or len(exact) < depth:
            return exact
        error = np.median((exact - self._estimates[:depth])[-_PAGE:])
        return np.concatenate([exact, self._estimates[depth:] + error])

    def hits(self, pictures: Ids | list[int]) -> list[Scored]:
        """Exact scores, in the order given. Pictures that have no vectors are left out."""
        wanted = np.asarray(pictures).tolist()
        for start in range(0, len(wanted), _BATCH):
            if new := [it for it in wanted[start : start + _BATCH] if it not in self._exact]:
                photos = self._vectors.read(new)
                evidence = [self._vectors.measure(photos, term) for term in self._criteria.terms]
                scores = self._criteria.scores(evidence)
                self._exact.update(zip(photos.pictures.tolist(), scores.tolist(), strict=True))
        return [Scored(it, self._exact[it]) for it in wanted if it in self._exact]

    def add_to_scores(self, gains: dict[int, float]) -> None:
        """For pictures that have been scored, and before the cut-off is asked for."""
        for picture, gain in gains.items():
            self._exact[picture] += gain

    def by_score(self) -> Iterator[Scored]:
        return self._best_first(self._candidates, self._first_depth)

    def best_among(self, pictures: Ids) -> Iterator[Scored]:
        """For some of the candidates, which are all wanted, so that their order matters less."""
        among = self._candidates[np.isin(self._candidates, pictures, kind="table")]
        return self._best_first(among, len(among) if self._estimates is None else 2 * _PAGE)

    def _best_first(self, candidates: Ids, depth: int) -> Iterator[Scored]:
        waiting: list[tuple[float, int]] = []
        start, end = 0, depth
        while waiting or start < len(candidates):
            for hit in self.hits(candidates[start:end]):
                heapq.heappush(waiting, (-hit.score, hit.picture))
            for _ in range(min(_PAGE, len(waiting))):
                negated, picture = heapq.heappop(waiting)
                yield Scored(picture, -negated)
            start, end = end, end + _PAGE * _SCORED_PER_RESULT

    def matches_among(self, ordered: Ids) -> Iterator[Scored]:
        """The matches in the order of these pictures, without first scoring every one of them."""
        expected = int((self._likely_scores >= self.cut_off).sum())
        depth = self._first_depth + expected // _PAGE * _PAGE * _SCORED_PER_RESULT  # as by_score
        likely = ordered[np.isin(ordered, self._candidates[:depth], kind="table")]
        for start in range(0, len(likely), _BATCH):
            hits = self.hits(likely[start : start + _BATCH])
            yield from (hit for hit in hits if hit.score >= self.cut_off)
