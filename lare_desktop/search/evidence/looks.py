"""What photos look like, as evidence."""

from collections.abc import Callable, Iterator

from lare_desktop.core.arrays import Ids
from lare_desktop.search.evidence.closer import CloserLook
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.evidence.ranking import Ranking, Scored
from lare_desktop.search.evidence.source import Hit, Marks
from lare_desktop.search.results.marks import highlight
from lare_desktop.store.search_reads import ShownFile


class Looks:
    def __init__(self, vectors: ProfileVectors, criteria: Criteria, pictures: Ids) -> None:
        self._vectors, self._criteria = vectors, criteria
        self._ranking = Ranking(vectors, criteria, pictures)

    def by_score(self) -> Iterator[Hit]:
        return map(self._hit, self._ranking.by_score())

    def best_among(self, pictures: Ids) -> Iterator[Hit]:
        return map(self._hit, self._ranking.best_among(pictures))

    def matches_among(self, ordered: Ids) -> Iterator[Hit]:
        return map(self._hit, self._ranking.matches_among(ordered))

    def hits(self, pictures: Ids | list[int]) -> list[Hit]:
        return [self._hit(it) for it in self._ranking.hits(pictures)]

    def look_closer(self, look: CloserLook, cancelled: Callable[[], bool]) -> None:
        """Scores the best photos again. Call it before asking for any hit."""
        gains = look.gains(self._vectors, self._criteria, self._ranking.by_score(), cancelled)
        self._ranking.add_to_scores(gains)

    @property
    def least_match(self) -> float:
        return self._ranking.cut_off

    def level(self, score: float) -> float:
        """0 for an ordinary photo, and 1 for one that is only just a match."""
        ordinary = self._criteria.ordinary_score
        return (score - ordinary) / (self._ranking.cut_off - ordinary)

    def marks(self, file: ShownFile) -> list[Marks]:
        return [Marks("looks", *highlight(self._vectors, self._criteria, file))]

    def _hit(self, scored: Scored) -> Hit:
        return Hit(*scored, scored.score >= self._ranking.cut_off, self)
