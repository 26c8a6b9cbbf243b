"""Files that the query's words name, or in which they can be read, as evidence."""

import itertools
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from lare_desktop.core.arrays import Ids
from lare_desktop.search.evidence.looks import Looks
from lare_desktop.search.evidence.source import Hit, Marks
from lare_desktop.store.search_reads import ShownFile

Explain = Callable[[ShownFile], list[Marks]]

_LEAD = 0.01  # any amount would do; this one shows in two decimals
_CLEAR_LEVEL = 1.5  # half as far again above an ordinary photo as a match must be


class Mentions:
    """Every one is a match, and their looks order them.

    Those that are `deliberate` come before the photos that only look right. The others come after
    those, so that a word which happens to be in a path or on a sign buries nothing.
    """

    def __init__(
        self, looks: Looks, pictures: Ids, files: Ids | None, explain: Explain, *, deliberate: bool
    ) -> None:
        """`files`, one for each of `pictures`, is None where every copy of a picture matches."""
        self._looks, self._pictures, self._files = looks, pictures, files
        self.marks = explain
        self._deliberate = deliberate

    def by_score(self) -> Iterator[Hit]:
        return filter(None, map(self._hit, self._ranked()))

    def matches_among(self, ordered: Ids) -> Iterator[Hit]:
        for picture in ordered[np.isin(ordered, self._pictures)].tolist():
            yield from self.hits([picture])

    def hits(self, pictures: Ids | list[int]) -> list[Hit]:
        mentioned = [it for it in pictures if it in self._files_by_picture]
        return list(filter(None, map(self._hit, self._ranker.hits(mentioned))))

    @property
    def _ranker(self) -> Looks:
        return self._looks

    def _ranked(self) -> Iterator[Hit]:
        return self._looks.best_among(self._pictures)

    def _hit(self, seen: Hit) -> Hit | None:
        score = self._looks.least_match
        if self._deliberate:
            score = self._above_looks + max(self._ranker.level(seen.score), 0.0)
        return Hit(seen.picture, score, True, self, self._files_by_picture[seen.picture])

    @cached_property
    def _above_looks(self) -> float:
        best = next(self._looks.by_score(), None)
        return max(best.score if best else 0.0, self._looks.least_match) + _LEAD

    @cached_property
    def _files_by_picture(self) -> dict[int, tuple[int, ...] | None]:
        if self._files is None:
            return dict.fromkeys(self._pictures.tolist())
        files: dict[int, tuple[int, ...] | None] = {}
        for picture, file in zip(self._pictures.tolist(), self._files.tolist(), strict=True):
            files[picture] = (*(files.get(picture) or ()), file)
        return files


class MentionsInTurn(Mentions):
    """These take turns with the photos that look right, so that neither kind buries the other.

    In each turn the mention goes first, unless its rival's looks are clear and its own are wrong.
    """

    def by_score(self) -> Iterator[Hit]:
        rivals = itertools.takewhile(lambda hit: hit.match, self._looks.by_score())
        before = self._above_looks
        for own in self._ranked():
            rival = next(rivals, None)
            score = rival.score if rival else self._looks.least_match
            yields = self._looks.level(score) >= _CLEAR_LEVEL and not own.match
            yield Hit(own.picture, score if yields else before, True, self)  # looks win a tie
            before = score


class SeenAmongMentions(Mentions):
    """Where some words name files, and `rest` is what the other words look like in those."""

    def __init__(
        self, looks: Looks, rest: Looks, pictures: Ids, files: Ids, marks: Explain, deliberate: bool
    ) -> None:
        def explain(file: ShownFile) -> list[Marks]:
            return [*rest.marks(file), *marks(file)]

        super().__init__(looks, pictures, files, explain, deliberate=deliberate)
        self._rest = rest

    def matches_among(self, ordered: Ids) -> Iterator[Hit]:
        return filter(None, map(self._hit, self._rest.matches_among(ordered)))

    @property
    def _ranker(self) -> Looks:
        return self._rest

    def _ranked(self) -> Iterator[Hit]:
        return itertools.takewhile(lambda hit: hit.match, self._rest.by_score())

    def _hit(self, seen: Hit) -> Hit | None:
        return super()._hit(seen) if seen.match else None
