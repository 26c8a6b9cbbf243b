"""The filters that plain words may mean. They are only offered: turkey may be a bird."""

from dataclasses import dataclass

from lare_desktop.core.filters import Filter
from lare_desktop.search.query.filters.base import QUOTE, QUOTES, Filters
from lare_desktop.search.query.filters.known import Knowledge
from lare_desktop.search.query.parsing import Parts, Query, Term, terms_of, unparse
from lare_desktop.search.query.plain.sentence import PUNCTUATION
from lare_desktop.search.query.understanding import MOST_WORDS

_LONGEST_PHRASE = 5  # words, as in `1 June .. July 2019` or the longest names of places
_LEAD_INS = ("in", "at", "near", "from", "on", "during", "with")


@dataclass(frozen=True)
class Suggestion:
    filter: Filter
    words: str  # the words that it replaces
    query: str  # the whole query, with the filter in their place


def suggest(query: Query, kinds: Filters, knowledge: Knowledge) -> list[Suggestion]:
    """In the order of the words. Those in quotes are meant as they are."""
    terms = terms_of(query)
    suggestions: dict[Filter, Suggestion] = {}
    start = 0
    while start < min(len(terms), MOST_WORDS):
        # The longest phrase wins, so that `new york` does not also offer York.
        for end in range(min(start + _LONGEST_PHRASE, len(terms)), start, -1):
            if meanings := _meanings(terms[start:end], kinds, knowledge):
                break
        for meaning in meanings:
            if meaning not in query.filters:
                suggestions.setdefault(meaning, _applied(query, meaning, start, end))
        start = end
    return list(suggestions.values())


def _meanings(terms: list[Term], kinds: Filters, knowledge: Knowledge) -> list[Filter]:
    phrase = " ".join(it.text for it in terms).strip(f"{PUNCTUATION}{QUOTES}' ")
    if not phrase or QUOTE.search(phrase) or any(it.is_phrase for it in terms):
        return []
    return [Filter(it.name, phrase) for it in kinds if it.is_meant_by(phrase, knowledge(it))]


def _applied(query: Query, meaning: Filter, start: int, end: int) -> Suggestion:
    terms = terms_of(query)
    if start and terms[start - 1].text.lower() in _LEAD_INS:  # `beach in kyoto` leaves `beach`
        start -= 1
    rest = Parts(terms[:start] + terms[end:], [*query.negatives], [*query.filters, meaning])
    words = " ".join(it.text for it in terms[start:end])
    return Suggestion(meaning, words, unparse(rest.query()))
