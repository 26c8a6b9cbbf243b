"""From a query's words and its example to the terms that photos are scored by."""

import functools
import re

from lare_desktop.core.arrays import Floats
from lare_desktop.core.errors import LareError
from lare_desktop.core.results import Example
from lare_desktop.method import objects
from lare_desktop.method.examples import PhotoExample, RegionExample, example_name
from lare_desktop.method.objects.basis import bank_queries, shipped_basis
from lare_desktop.method.scoring import Term, text_term
from lare_desktop.models.catalogue import DETECTOR
from lare_desktop.models.prepared import is_prepared
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.search.evidence.criteria import Criteria
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.search.query.parsing import Query
from lare_desktop.store.database import Database
from lare_desktop.store.state import load_settings

_MOST_NEGATIVES = 8  # each costs as much as a search of its own


def criteria_of(
    db: Database, vectors: ProfileVectors, query: Query, like: Example | None
) -> Criteria | None:
    """None for a query of filters alone."""
    with_objects = vectors.codec.is_packed and objects.NAME not in load_settings(db).analysers_off
    wanted = [_words(vectors, query.words, with_objects)] if query.words else []
    unwanted = [_words(vectors, it, with_objects) for it in query.negatives[:_MOST_NEGATIVES]]
    if like is not None:
        if like.fingerprint != vectors.stored.profile.fingerprint:
            raise LareError("The library's model has changed. Choose the example again.")
        if like.is_region:
            wanted.insert(0, _drawn_box(vectors, like.vector, with_objects))
        else:  # last, so that words choose the box
            wanted.append(PhotoExample(like.vector, vectors.definition.calibration))
    return Criteria(wanted, unwanted) if wanted or unwanted else None


def _words(vectors: ProfileVectors, text: str, with_objects: bool) -> Term:
    definition, lexicon = vectors.definition, vectors.lexicon
    vector = text_tower(vectors.model).encode(text)
    term = text_term(vector, definition.recipe, definition.calibration, lexicon.kinds(vector))
    if with_objects:
        term.detector_query = functools.cache(
            lambda: lexicon.detector_query(vector, _as_the_detector_reads(text))
        )
    return term


def _as_the_detector_reads(text: str) -> Floats | None:
    """Its text tower is loaded only for words that are new to it, and that it may know."""
    if (known := bank_queries().get(text.lower())) is not None:
        return known
    # It may have been removed since it found its boxes.
    if not (re.search("[A-Za-z]", text) and is_prepared(DETECTOR)):
        return None
    return shipped_basis().query(text_tower(DETECTOR).encode(text))


def _drawn_box(vectors: ProfileVectors, vector: Floats, with_objects: bool) -> Term:
    calibration = vectors.definition.calibration
    term = RegionExample(vector, calibration)
    if with_objects:
        term.detector_query = functools.cache(
            lambda: vectors.lexicon.detector_query(example_name(vector, calibration), None)
        )
    return term
