"""The filters that plain words seem to mean. They are only offered: turkey may be a bird."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lare_desktop.core.filters import Filter
from lare_desktop.search.query.filters.base import FilterKind, Known
from lare_desktop.search.query.parsing import Query, unparse

_WORDS_READ = 40  # a longer query is a description, and this runs at every keystroke
_LONGEST_PHRASE = 5  # words, as in `1 June .. July 2019` or the longest names of places
_PUNCTUATION = ",.;!?()\"'“”„«»"
_LEAD_INS = ("in", "at", "near", "from", "on", "during", "with")


@dataclass(frozen=True)
class Suggestion:
    filter: Filter
    words: str  # the words that it replaces
    query: str  # the whole query, with the filter in their place


def suggest(query: Query, kinds: Mapping[FilterKind, Known]) -> list[Suggestion]:
    """In the order of the words. Each kind comes with the library's own values."""
    words = query.words.split()
    suggestions: dict[Filter, Suggestion] = {}
    start = 0
    while start < min(len(words), _WORDS_READ):
        # The longest phrase wins, so that `new york` does not also offer York.
        for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
            phrase = " ".join(words[start:end]).strip(_PUNCTUATION + " ")
            meanings = [
                Filter(kind.name, phrase) for kind in kinds if kind.is_meant_by(phrase, kinds[kind])
            ]
            if meanings:
                break
        for meaning in meanings:
            if meaning not in query.filters:
                suggestions.setdefault(meaning, _applied(query, meaning, start, end))
        start = end
    return list(suggestions.values())


def _applied(query: Query, meaning: Filter, start: int, end: int) -> Suggestion:
    words = query.words.split()
    if start and words[start - 1].lower() in _LEAD_INS:  # `beach in kyoto` leaves `beach`
        start -= 1
    rest = " ".join(words[:start] + words[end:])
    applied = replace(query, words=rest, filters=(*query.filters, meaning))
    return Suggestion(meaning, " ".join(words[start:end]), unparse(applied))
