"""Where in a photo a search is answered."""

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.method import boxes
from lare_desktop.method.codec import boxes_of
from lare_desktop.method.objects import record
from lare_desktop.method.objects.instances import instances
from lare_desktop.method.scoring import Term
from lare_desktop.method.windows import tiles
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import Photos, ProfileVectors
from lare_desktop.store.search_reads import ShownFile


def highlight(
    vectors: ProfileVectors, criteria: Criteria, file: ShownFile
) -> tuple[tuple[Box, ...], bool]:
    """Every place that matches, best first, and whether it is rather the whole scene that does."""
    if not vectors.codec.count:
        return (), True
    term = criteria.terms[0]
    if not criteria.wanted or term.kinds.is_about_whole:
        return (WHOLE,), True
    photo = vectors.read([file.picture])
    if not len(photo.pictures):
        return (), True

    def whole_leads() -> bool:
        return term.whole_leads(vectors.measure(photo, term))

    scores, places = _regions(vectors, photo, term)
    if not vectors.codec.is_packed:  # the regions are the crops themselves
        return (Box(*places[scores.argmax()].tolist()),), whole_leads()
    if term.kinds.is_caption and whole_leads():
        return (WHOLE,), True
    if found := _detected(photo, term, scores, places):
        return tuple(found), False
    box = boxes.best_box(scores, places, tiles(file.width, file.height)[0])
    return (box,), boxes.is_scene(box, scores, places, whole_leads())


def heat_map(vectors: ProfileVectors, criteria: Criteria, picture: int) -> Floats | None:
    photo = vectors.read([picture])
    if not (vectors.codec.count and criteria.wanted and len(photo.pictures)):
        return None
    return boxes.heat_map(*_regions(vectors, photo, criteria.wanted[0]))


def _detected(photo: Photos, term: Term, scores: Floats, places: Floats) -> list[Box]:
    if not (term.detector_query and photo.objects[0]):
        return []
    found = photo.objects[1]
    logits = record.logits(found, term.detector_query())[0]
    edges = found["boxes"][0].astype(np.float32)
    return instances(edges, logits, places, scores, is_name=term.kinds.is_name)


def _regions(vectors: ProfileVectors, photo: Photos, term: Term) -> tuple[Floats, Floats]:
    """Each region's score in spreads, and its box."""
    scores = vectors.codec.scores(photo.records, term.region_vector[None])[0, :, 0]
    return scores / term.region_spread, boxes_of(photo.records[0])
