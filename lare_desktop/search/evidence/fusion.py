"""One order of hits from the evidence of every source."""

import heapq
import itertools
from collections.abc import Iterator, Sequence

from lare_desktop.search.evidence.candidates import Candidates
from lare_desktop.search.evidence.source import Hit, Source


def fuse(
    sources: Sequence[Source], candidates: Candidates, *, by_date: bool, matches_only: bool
) -> Iterator[Hit]:
    """The matches, then the nearest others. A picture may come again, and its first hit counts."""
    if not sources:
        return (Hit(int(picture), 0.0, True) for picture in candidates.newest_pictures)
    by_score = heapq.merge(*(source.by_score() for source in sources), key=strength, reverse=True)
    if by_date:
        matches = _by_date(sources, candidates)
        return matches if matches_only else itertools.chain(matches, by_score)
    return itertools.takewhile(lambda hit: hit.match, by_score) if matches_only else by_score


def strength(hit: Hit) -> tuple[bool, float]:
    return hit.match, hit.score


def _by_date(sources: Sequence[Source], candidates: Candidates) -> Iterator[Hit]:
    ordered = candidates.newest_pictures
    matches = (source.matches_among(ordered) for source in sources)
    return heapq.merge(*matches, key=lambda hit: candidates.places_by_date[hit.picture])
