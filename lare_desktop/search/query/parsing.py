"""The query language: words, "phrases", filters such as `place:kyoto`, and `-subjects`."""

import functools
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.filters.base import QUOTE, QUOTES, FilterKind, Filters
from lare_desktop.search.query.filters.known import Knowledge, no_library

MOST_FILTERS = 200  # more than anyone types, and well within the depth of SQLite's expressions
LONGEST_VALUE = 12  # words without quotes: more than a folder's or a person's name has
_QUOTED = rf"[{QUOTES}](?=\s*[^\s{QUOTES}])[^{QUOTES}]+[{QUOTES}]"
_NEGATIVE = re.compile(rf"-(?P<negative>{_QUOTED}|[^\W\d_]\S*)")


@dataclass(frozen=True)
class Reading:
    """Plain words that were taken to mean filters, negatives, or nothing (`photos of`)."""

    words: str  # as typed
    filters: tuple[Filter, ...]
    negatives: tuple[str, ...]
    undo: str  # the whole query as typed, with these words in quotes


@dataclass(frozen=True)
class Query:
    words: str = ""  # what is searched for, phrases included, without their quotes
    negatives: tuple[str, ...] = ()
    filters: tuple[Filter, ...] = ()
    quoted: tuple[tuple[int, int], ...] = ()  # each phrase, as a slice of `words.split()`
    # Where some of `filters` and `negatives` came from. It makes no difference to the results.
    readings: tuple[Reading, ...] = field(default=(), compare=False)

    @property
    def phrases(self) -> tuple[str, ...]:
        """The parts of `words` that were in quotes."""
        words = self.words.split()
        return tuple(" ".join(words[start:end]) for start, end in self.quoted)


class Term(NamedTuple):
    """One word or one phrase, and where it lies in the text."""

    text: str
    start: int
    end: int
    is_phrase: bool = False


class Parts(NamedTuple):
    terms: list[Term]
    negatives: list[str]
    filters: list[Filter]

    def query(self, readings: tuple[Reading, ...] = ()) -> Query:
        filters = tuple(dict.fromkeys(self.filters))
        if len(filters) > MOST_FILTERS:
            raise UsageError(f"A query can have {MOST_FILTERS} filters at most.")
        words: list[str] = []
        quoted = []
        for term in self.terms:
            start = len(words)
            words += term.text.split()
            if term.is_phrase:
                quoted.append((start, len(words)))
        negatives = tuple(dict.fromkeys(self.negatives))
        return Query(" ".join(words), negatives, filters, tuple(quoted), readings)


def parse(text: str, kinds: Filters = FILTERS, knowledge: Knowledge = no_library) -> Query:
    """Only what is spelt out: `Library.understand` also reads the plain words.

    Any text is a query. Only a filter's wrong value, or too many filters, is a UsageError.
    """
    return split(text, kinds, knowledge).query()


def split(text: str, kinds: Filters, knowledge: Knowledge) -> Parts:
    parts = Parts([], [], [])
    position, by_name = 0, {kind.name: kind for kind in kinds}
    pattern = term_pattern(tuple(by_name))
    distinct: set[Filter] = set()
    while len(distinct) <= MOST_FILTERS and (term := pattern.search(text, position)):
        position = term.end()
        if term["kind"]:
            kind, value = by_name[term["kind"].lower()], _unquote(term["value"])
            if not QUOTE.match(term["value"]):
                value, position = _whole_value(kind, term, knowledge)
            parts.filters.append(new_filter(kind.name, value, bool(term["minus"]), kinds))
            distinct.add(parts.filters[-1])
        elif term["negative"]:
            parts.negatives.append(_unquote(term["negative"]))
        elif term["phrase"]:
            parts.terms.append(Term(_unquote(term["phrase"]), *term.span(), is_phrase=True))
        else:
            parts.terms.append(Term(term[0], *term.span()))
    return parts


def terms_of(query: Query) -> list[Term]:
    """Its words and phrases, each with its slice of `words.split()`."""
    words, ends = query.words.split(), dict(query.quoted)
    terms, start = [], 0
    while start < len(words):
        end = ends.get(start, start + 1)
        terms.append(Term(" ".join(words[start:end]), start, end, start in ends))
        start = end
    return terms


def new_filter(kind: str, value: str, negated: bool = False, kinds: Filters = FILTERS) -> Filter:
    """The filter that `kind:value` stands for. Raises UsageError as `parse` does."""
    next(it for it in kinds if it.name == kind).check(value)
    return Filter(kind, value, negated)


def unparse(query: Query) -> str:
    """Text that parses to this query."""
    words = [f'"{it.text}"' if it.is_phrase else it.text for it in terms_of(query)]
    negatives = [_negative_text(subject) for subject in query.negatives]
    if not QUOTE.search(query.words):
        return " ".join([*words, *negatives, *map(filter_text, query.filters)])
    # A stray quote would pair up with the next one, so the words go last. No value may take them.
    closed = [filter_text(each, is_closed=True) for each in query.filters]
    return " ".join([*negatives, *closed, *words])


def filter_text(condition: Filter, is_closed: bool = False) -> str:
    value = condition.value
    if len(value.split()) != 1 or (is_closed and not QUOTE.search(value)):
        value = f'"{value}"'
    return f"{'-' if condition.negated else ''}{condition.kind}:{value}"


def with_quotes(text: str, terms: Iterable[Term]) -> str:
    """The text with each run of these words, which are in order, in a pair of quotes."""
    runs: list[list[int]] = []
    for term in terms:
        if runs and text[runs[-1][1] : term.start].isspace():
            runs[-1][1] = term.end
        else:
            runs.append([term.start, term.end])
    edges = [0, *itertools.chain.from_iterable(runs), len(text)]
    return '"'.join(text[start:end] for start, end in itertools.pairwise(edges))


@functools.cache
def term_pattern(kinds: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<minus>-)?(?P<kind>(?ai:{'|'.join(kinds)})):(?P<value>{_QUOTED}|[^\s{QUOTES}]\S*)"
        rf"|{_NEGATIVE.pattern}|(?P<phrase>{_QUOTED})[^\w\s{QUOTES}]*|\S+"
    )


def _whole_value(kind: FilterKind, term: re.Match[str], knowledge: Knowledge) -> tuple[str, int]:
    """An unquoted value, with the words after it that belong to it, and where it ends."""
    following = [] if QUOTE.search(term[0]) else list(_plain_words_after(term))
    words: Sequence[str] = [term["value"], *(it[0] for it in following)]
    count = kind.length_of_value(words, knowledge(kind)) if following else 1
    return " ".join(words[:count]), [term, *following][count - 1].end()


def _plain_words_after(term: re.Match[str]) -> Iterator[re.Match[str]]:
    for word in itertools.islice(term.re.finditer(term.string, term.end()), LONGEST_VALUE - 1):
        if word["kind"] or word["negative"] or QUOTE.search(word[0]):
            return
        yield word


def _unquote(value: str) -> str:
    return value[1:-1].strip() if QUOTE.match(value) else value


def _negative_text(subject: str) -> str:
    is_plain = _NEGATIVE.fullmatch(f"-{subject}") and ":" not in subject  # or it may be a filter
    return f"-{subject}" if is_plain or QUOTE.search(subject) else f'-"{subject}"'
