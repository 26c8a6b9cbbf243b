"""Where in a photo a search is answered."""

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box
from lare_desktop.method import boxes
from lare_desktop.method.codec import boxes_of
from lare_desktop.method.scoring import PhotoExample, Term
from lare_desktop.method.windows import tiles
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import Photos, ProfileVectors
from lare_desktop.store.search_reads import ShownFile


def highlight(
    vectors: ProfileVectors, criteria: Criteria, file: ShownFile
) -> tuple[Box | None, bool]:
    """The best region, and whether the whole scene is what matched."""
    photo = vectors.read([file.picture])
    if not vectors.codec.count or not len(photo.pictures):
        return None, True
    term = criteria.terms[0]
    scores, places = _regions(vectors, photo, term)
    whole_leads = term.whole_leads(vectors.measure(photo, term))
    is_about_whole = not criteria.wanted or isinstance(term, PhotoExample)
    if not vectors.codec.is_packed:  # the regions are the crops themselves
        return Box(*places[scores.argmax()].tolist()), is_about_whole or whole_leads
    box = boxes.best_box(scores, places, tiles(file.width, file.height)[0])
    return box, is_about_whole or boxes.is_scene(box, scores, places, whole_leads)


def heat_map(vectors: ProfileVectors, criteria: Criteria, picture: int) -> Floats | None:
    photo = vectors.read([picture])
    if not (vectors.codec.count and criteria.wanted and len(photo.pictures)):
        return None
    return boxes.heat_map(*_regions(vectors, photo, criteria.wanted[0]))


def _regions(vectors: ProfileVectors, photo: Photos, term: Term) -> tuple[Floats, Floats]:
    """Each region's score in spreads, and its box."""
    scores = vectors.codec.scores(photo.records, term.region_vector[None])[0, :, 0]
    return scores / term.region_spread, boxes_of(photo.records[0])
