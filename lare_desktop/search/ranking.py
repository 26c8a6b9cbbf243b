"""Orders photos by their exact scores, while computing only as many of those as are needed."""

import functools
import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.vectors import Floats
from lare_desktop.search.question import Question
from lare_desktop.search.vectors import ProfileVectors
from lare_desktop.store import search_cache
from lare_desktop.store.search_reads import Ids

# The first pass is rough, so exact scoring runs well ahead of what has been handed out.
_PAGE = 100
_SCORED_PER_RESULT = 5
_SCORED_FIRST = 800
_SHARE_SCORED_FIRST = 1 / 250
_BATCH = 128
_SAMPLE = 300


class Hit(NamedTuple):
    picture: int
    score: float


class Ranking:
    """The order depends on the question and the library alone, never on how it is paged."""

    def __init__(self, vectors: ProfileVectors, question: Question, pictures: Ids) -> None:
        self._vectors, self._question = vectors, question
        self._exact: dict[int, float] = {}
        self._candidates = pictures
        self._estimates: Floats | None = None
        if len(pictures) > search_cache.SMALLEST_CACHED:
            cached, evidence = vectors.estimate(question.terms)
            allowed = np.isin(cached, pictures, kind="table")
            estimates = question.scores(evidence)[allowed]
            order = np.argsort(-estimates)
            self._candidates, self._estimates = cached[allowed][order], estimates[order]
        self._first_depth = len(pictures)
        if self._estimates is not None:
            self._first_depth = _SCORED_FIRST + int(len(pictures) * _SHARE_SCORED_FIRST)

    @functools.cached_property
    def cut_off(self) -> float:
        """The least score of a match."""
        depth, photos = self._first_depth, len(self._candidates)
        scores = np.array([hit.score for hit in self.hits(self._candidates[:depth])], np.float32)
        if self._estimates is not None and len(scores) == depth:
            # The cut-off looks further down than is scored exactly. Corrected estimates will do.
            error = np.median((scores - self._estimates[:depth])[-_PAGE:])
            scores = np.concatenate([scores, self._estimates[depth : photos // 100] + error])
        return self._question.cut_off(np.sort(scores)[::-1], photos)

    def hits(self, pictures: Ids | list[int]) -> list[Hit]:
        """Exact scores, in the order given. Pictures that have no vectors are left out."""
        wanted = np.asarray(pictures).tolist()
        for start in range(0, len(wanted), _BATCH):
            if new := [it for it in wanted[start : start + _BATCH] if it not in self._exact]:
                photos = self._vectors.read(new)
                evidence = [self._vectors.measure(photos, term) for term in self._question.terms]
                scores = self._question.scores(evidence)
                self._exact.update(zip(photos.pictures.tolist(), scores.tolist(), strict=True))
        return [Hit(it, self._exact[it]) for it in wanted if it in self._exact]

    def by_score(self) -> Iterator[Hit]:
        waiting: list[tuple[float, int]] = []
        start, end = 0, self._first_depth
        while waiting or start < len(self._candidates):
            for hit in self.hits(self._candidates[start:end]):
                heapq.heappush(waiting, (-hit.score, hit.picture))
            for _ in range(min(_PAGE, len(waiting))):
                negated, picture = heapq.heappop(waiting)
                yield Hit(picture, -negated)
            start, end = end, end + _PAGE * _SCORED_PER_RESULT

    def matches(self) -> Iterator[Hit]:
        return itertools.takewhile(lambda hit: hit.score >= self.cut_off, self.by_score())

    def matches_among(self, ordered: Ids) -> Iterator[Hit]:
        """The matches in the order of these pictures, without first scoring every one of them."""
        likely = ordered[np.isin(ordered, self._likely_matches())]
        for start in range(0, len(likely), _BATCH):
            hits = self.hits(likely[start : start + _BATCH])
            yield from (hit for hit in hits if hit.score >= self.cut_off)

    def _likely_matches(self) -> NDArray[np.int64]:
        if self._estimates is None:
            return self._candidates
        few = list(itertools.islice(self.matches(), 3 * _PAGE))
        if len(few) < 3 * _PAGE:
            return np.array([hit.picture for hit in few], np.int64)
        # Too many to list. Allow for the largest error seen in a sample of the estimates.
        step = len(self._candidates) // _SAMPLE + 1
        estimate = dict(
            zip(self._candidates[::step].tolist(), self._estimates[::step], strict=True)
        )
        error = max(hit.score - estimate[hit.picture] for hit in self.hits(list(estimate)))
        return self._candidates[self._estimates + 1.5 * max(error, 0.0) >= self.cut_off]
