"""What photos look like, as evidence."""

from collections.abc import Iterator, Sequence

from lare_desktop.core.arrays import Ids
from lare_desktop.core.errors import LareError
from lare_desktop.core.results import Example
from lare_desktop.method.scoring import PhotoExample, RegionExample, Term, text_term
from lare_desktop.models.profiles import installed_model
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.evidence.ranking import Ranking, Scored
from lare_desktop.search.evidence.source import Hit, Marks
from lare_desktop.search.query.parsing import Query
from lare_desktop.search.results.marks import highlight
from lare_desktop.store.search_reads import ShownFile

_MOST_NEGATIVES = 8  # each costs as much as a search of its own


class Looks:
    def __init__(self, vectors: ProfileVectors, criteria: Criteria, pictures: Ids) -> None:
        self._vectors, self._criteria = vectors, criteria
        self._ranking = Ranking(vectors, criteria, pictures)

    def by_score(self) -> Iterator[Hit]:
        return map(self._hit, self._ranking.by_score())

    def matches_among(self, ordered: Ids) -> Iterator[Hit]:
        return map(self._hit, self._ranking.matches_among(ordered))

    def hits(self, pictures: Ids | list[int]) -> list[Hit]:
        return [self._hit(it) for it in self._ranking.hits(pictures)]

    def marks(self, file: ShownFile) -> Marks:
        box, scene = highlight(self._vectors, self._criteria, file)
        return Marks("looks", (box,) if box else (), scene)

    def _hit(self, scored: Scored) -> Hit:
        return Hit(*scored, scored.score >= self._ranking.cut_off, self)


def criteria_of(vectors: ProfileVectors, query: Query, like: Example | None) -> Criteria | None:
    """None for a query of filters alone."""
    definition, profile = vectors.definition, vectors.stored.profile

    def terms(texts: Sequence[str]) -> list[Term]:
        if not any(texts):
            return []
        tower = text_tower(installed_model(profile.model, definition))
        return [
            text_term(tower.encode(text), definition.recipe, definition.calibration)
            for text in texts
        ]

    wanted, unwanted = terms([query.words]), terms(query.negatives[:_MOST_NEGATIVES])
    if like is not None:
        if like.fingerprint != profile.fingerprint:
            raise LareError("The library's model has changed. Choose the example again.")
        if like.is_region:
            wanted.insert(0, RegionExample(like.vector, definition.calibration))
        else:  # last, so that words choose the box
            wanted.append(PhotoExample(like.vector, definition.calibration))
    return Criteria(wanted, unwanted) if wanted or unwanted else None
