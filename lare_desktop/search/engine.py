"""The one search engine behind the window, the command line and the Python API."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.core.errors import LareError
from lare_desktop.core.geometry import Box
from lare_desktop.core.profile import Profile
from lare_desktop.core.results import Example, Facets, Result, Timeline
from lare_desktop.method.definition import Definition
from lare_desktop.method.scoring import PhotoExample, RegionExample, Term, text_term
from lare_desktop.models.profiles import installed_model
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.search.evidence.candidates import Candidates
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.evidence.ranking import Hit, Ranking
from lare_desktop.search.query.parsing import Query, parse
from lare_desktop.search.query.suggestions import Suggestion, suggest
from lare_desktop.search.results.marks import heat_map, highlight
from lare_desktop.search.results.stacks import companions, copies
from lare_desktop.store import search_filters, search_reads
from lare_desktop.store.database import Database, change_count
from lare_desktop.store.profiles import active_profile, active_profile_id
from lare_desktop.store.search_reads import ShownFile

_MOST_NEGATIVES = 8


class Searcher:
    def __init__(self, db: Database, library: Path) -> None:
        self._db, self._library = db, library
        self._vectors: ProfileVectors | None = None
        self._selected: tuple[object, Candidates] | None = None

    def search(
        self,
        query: str = "",
        *,
        like: Example | None = None,
        sort: Literal["relevance", "date"] = "relevance",
        stacks: bool = True,
        matches_only: bool = True,
    ) -> Iterator[Result]:
        """Every match, then with `matches_only` off the other photos, nearest first."""
        parsed = parse(query)
        candidates = self._select(parsed)
        vectors = self._active_vectors()
        if vectors is None:
            return
        criteria = _criteria(vectors, parsed, like)
        ranking = Ranking(vectors, criteria, candidates.pictures) if criteria else None
        seen: set[int] = set()
        for hit in _hits(ranking, candidates, sort, matches_only):
            if hit.picture in seen:
                continue
            files = copies(self._db, hit.picture, candidates.condition)
            if not files:  # deleted since the search began
                continue
            if stacks and (others := companions(self._db, files[0], candidates.condition, vectors)):
                files += [it for it in others if it.picture not in seen]
                if ranking:  # in date order, the best shot may not come first
                    shots = ranking.hits([it.picture for it in files])
                    hit = max([hit, *shots], key=lambda it: it.score)
                    files.sort(key=lambda it: (it.picture != hit.picture, not it.online))
            seen.update(it.picture for it in files)
            match = ranking is None or hit.score >= ranking.cut_off
            box, scene = highlight(vectors, criteria, files[0]) if criteria else (None, False)
            for members in [files] if stacks else [[it] for it in files]:
                yield _result(members, hit.score, match, box, scene)

    def scores(self, query: str) -> tuple[Ids, Floats]:
        """Every picture and its exact score."""
        parsed, vectors = parse(query), self._active_vectors()
        if vectors is None or (criteria := _criteria(vectors, parsed, None)) is None:
            return np.zeros(0, np.int64), np.zeros(0, np.float32)
        pictures = self._select(parsed).pictures
        hits = Ranking(vectors, criteria, pictures).hits(pictures)
        scores = np.array([it.score for it in hits], np.float32)
        return np.array([it.picture for it in hits], np.int64), scores

    def score_with(self, profile: Profile) -> None:
        if vectors := self._active_vectors():
            vectors.definition = Definition.of(profile)

    def timeline(self, query: str = "") -> Timeline:
        return self._select(parse(query)).timeline

    def timeline_results(self, files: Sequence[int]) -> list[Result | None]:
        everything = search_filters.Condition()

        def result(file: ShownFile) -> Result:
            same = copies(self._db, file.picture, everything)
            same.sort(key=lambda it: (not it.online, it.id != file.id))
            return _result([*(same or [file]), *companions(self._db, file, everything, None)])

        found = {file.id: result(file) for file in search_reads.files_by_id(self._db, files)}
        return [found.get(int(id)) for id in files]

    def heat_map(self, picture: int, query: str, like: Example | None = None) -> Floats | None:
        vectors = self._active_vectors()
        criteria = vectors and _criteria(vectors, parse(query), like)
        return heat_map(vectors, criteria, picture) if vectors and criteria else None

    def suggestions(self, query: str) -> list[Suggestion]:
        places, cameras = search_filters.place_names(self._db), search_filters.cameras(self._db)
        return suggest(parse(query), places, cameras)

    def facets(self) -> Facets:
        return search_reads.facets(self._db)

    def warm_up(self) -> None:
        """Loads the text tower and the search cache, so that the first query is quick too."""
        next(self.search("photo"), None)

    def _active_vectors(self) -> ProfileVectors | None:
        if self._vectors is None or self._vectors.stored.id != active_profile_id(self._db):
            stored = active_profile(self._db)
            self._vectors = ProfileVectors(self._db, self._library, stored) if stored else None
        return self._vectors

    def _select(self, query: Query) -> Candidates:
        key = query.filters, change_count(self._db)
        if self._selected is None or self._selected[0] != key:
            self._selected = key, Candidates(self._db, query.filters)
        return self._selected[1]


def _criteria(vectors: ProfileVectors, query: Query, like: Example | None) -> Criteria | None:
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


def _hits(
    ranking: Ranking | None, candidates: Candidates, sort: str, matches_only: bool
) -> Iterator[Hit]:
    if ranking is None:
        return (Hit(int(picture), 0.0) for picture in candidates.newest_pictures)
    matches = (
        ranking.matches_among(candidates.newest_pictures) if sort == "date" else ranking.matches()
    )
    return matches if matches_only else itertools.chain(matches, ranking.by_score())


def _result(
    files: list[ShownFile],
    score: float = 0.0,
    match: bool = True,
    box: Box | None = None,
    scene: bool = False,
) -> Result:
    shown = files[0]
    return Result(
        path=shown.path,
        score=score,
        match=match,
        box=box,
        scene=scene,
        online=bool(shown.online),
        files=tuple(it.path for it in files),
        picture=shown.picture,
        width=shown.width,
        height=shown.height,
        date=shown.date,
    )
