"""The one search engine behind the window, the command line and the Python API."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.core.filters import Condition
from lare_desktop.core.profile import Profile
from lare_desktop.core.results import Example, Result, Timeline
from lare_desktop.method.definition import Definition
from lare_desktop.search.evidence.candidates import Candidates
from lare_desktop.search.evidence.closer import CloserLook
from lare_desktop.search.evidence.fusion import fuse
from lare_desktop.search.evidence.looks import Looks
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.evidence.source import Hit, Source
from lare_desktop.search.evidence.terms import criteria_of
from lare_desktop.search.evidence.wording import Wording
from lare_desktop.search.query.filters.base import Filters
from lare_desktop.search.query.parsing import Query
from lare_desktop.search.query.reader import QueryReader
from lare_desktop.search.results.explaining import explain
from lare_desktop.search.results.marks import heat_map
from lare_desktop.search.results.stacks import companions, copies, stacked
from lare_desktop.store import search_reads
from lare_desktop.store.database import Database, change_count
from lare_desktop.store.profiles import active_profile, active_profile_id
from lare_desktop.store.search_reads import ShownFile


class Searcher:
    def __init__(self, db: Database, library: Path, filters: Filters) -> None:
        self._db, self._library = db, library
        self.reader = QueryReader(db, filters)
        self._closer_look = CloserLook(db)
        self._vectors: ProfileVectors | None = None
        self._chosen: tuple[object, Candidates] | None = None

    def search(
        self,
        query: str | Query = "",
        *,
        like: Example | None = None,
        sort: Literal["relevance", "date"] = "relevance",
        stacks: bool = True,
        matches_only: bool = True,
        closer: bool = False,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Iterator[Result]:
        """Every match, then with `matches_only` off the other photos, nearest first."""
        query = self.reader.understand(query)
        candidates, vectors = self._candidates(query), self._active_vectors()
        if vectors is None:
            return
        looks = self._looks(query, like, candidates.pictures, vectors)
        if looks and closer:
            looks.look_closer(self._closer_look, cancelled)
        sources = self._gather(query, like, looks, candidates, vectors) if looks else []
        hits = fuse(sources, candidates, by_date=sort == "date", matches_only=matches_only)
        bursts = vectors if stacks else None
        for hit, files in stacked(self._db, hits, candidates.condition, bursts):
            for members in [files] if stacks else [[it] for it in files]:
                yield explain(hit, members, sources)

    def scores(self, query: str | Query) -> tuple[Ids, Floats]:
        """Every picture and its exact score by its looks."""
        query, vectors = self.reader.understand(query), self._active_vectors()
        pictures = self._candidates(query).pictures
        looks = vectors and self._looks(query, None, pictures, vectors)
        hits = looks.hits(pictures) if looks else []
        scores = np.array([it.score for it in hits], np.float32)
        return np.array([it.picture for it in hits], np.int64), scores

    def score_with(self, profile: Profile) -> None:
        if vectors := self._active_vectors():
            vectors.definition = Definition.of(profile)

    def timeline(self, query: str | Query = "") -> Timeline:
        return self._candidates(self.reader.understand(query)).timeline

    def timeline_results(self, files: Sequence[int]) -> list[Result | None]:
        def result(file: ShownFile) -> Result:
            same = copies(self._db, file.picture, Condition())
            same.sort(key=lambda it: (not it.online, it.id != file.id))
            stack = [*(same or [file]), *companions(self._db, file, Condition(), None)]
            return explain(Hit(file.picture, 0.0, True), stack)

        found = {file.id: result(file) for file in search_reads.files_by_id(self._db, files)}
        return [found.get(int(id)) for id in files]

    def heat_map(self, picture: int, query: str | Query, like: Example | None) -> Floats | None:
        vectors = self._active_vectors()
        criteria = vectors and criteria_of(self._db, vectors, self.reader.understand(query), like)
        return heat_map(vectors, criteria, picture) if vectors and criteria else None

    def warm_up(self) -> None:
        """Loads the text tower and the search cache, so that the first query is quick too."""
        next(self.search("photo"), None)

    def _looks(
        self, query: Query, like: Example | None, pictures: Ids, vectors: ProfileVectors
    ) -> Looks | None:
        """None for a query of filters alone."""
        criteria = criteria_of(self._db, vectors, query, like)
        return Looks(vectors, criteria, pictures) if criteria else None

    def _gather(
        self,
        query: Query,
        like: Example | None,
        looks: Looks,
        candidates: Candidates,
        vectors: ProfileVectors,
    ) -> list[Source]:
        """Each source that has anything to say of this query."""
        if like or not query.words:  # a result must suit the example, which only looks can tell
            return [looks]

        def look_for(words: str, pictures: Ids) -> Looks:
            other = self._looks(replace(query, words=words, quoted=()), None, pictures, vectors)
            assert other
            return other

        return [looks, *Wording(self._db, query, looks, candidates.pictures).sources(look_for)]

    def _active_vectors(self) -> ProfileVectors | None:
        if self._vectors is None or self._vectors.stored.id != active_profile_id(self._db):
            stored = active_profile(self._db)
            self._vectors = ProfileVectors(self._db, self._library, stored) if stored else None
        return self._vectors

    def _candidates(self, query: Query) -> Candidates:
        condition = self.reader.condition(query)
        key = condition, change_count(self._db)
        if self._chosen is None or self._chosen[0] != key:
            self._chosen = key, Candidates(self._db, condition)
        return self._chosen[1]
