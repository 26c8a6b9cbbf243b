"""A query as it was meant: what is spelt out, and what its plain words say."""

from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.filters.base import QUOTE, Filters
from lare_desktop.search.query.filters.known import Knowledge, no_library
from lare_desktop.search.query.parsing import Parts, Query, Reading, split, with_quotes
from lare_desktop.search.query.plain.absence import read_absence
from lare_desktop.search.query.plain.media import read_media
from lare_desktop.search.query.plain.sentence import Found, Sentence
from lare_desktop.search.query.plain.when import read_date

# Dates go first: they end the subject in `without people in july 2019`.
_RULES = (read_date, read_absence, read_media)
MOST_WORDS = 40  # a longer query is prose, and this runs at every keystroke


def understand(text: str, kinds: Filters = FILTERS, knowledge: Knowledge = no_library) -> Query:
    """Reads until nothing more can be read, so that the result, typed, is read as itself."""
    parts = split(text, kinds, knowledge)
    if len(parts.terms) > MOST_WORDS or any(QUOTE.search(it.text) for it in parts.terms):
        return parts.query()  # a stray quote may be the first of a pair
    readings = {}
    while found := _next_reading(parts, kinds, knowledge):
        terms = parts.terms[found.start : found.end]
        del parts.terms[found.start : found.end]
        parts.filters.extend(found.filters)
        parts.negatives.extend(found.negatives)
        words, undo = " ".join(it.text for it in terms), with_quotes(text, terms)
        readings[terms[0].start] = Reading(words, found.filters, found.negatives, undo)
    return parts.query(tuple(readings[start] for start in sorted(readings)))


def _next_reading(parts: Parts, kinds: Filters, knowledge: Knowledge) -> Found | None:
    is_narrowed = bool(parts.filters or parts.negatives)
    sentence = Sentence(parts.terms, parts.filters, is_narrowed, kinds, knowledge)
    return next((found for rule in _RULES if (found := rule(sentence))), None)
