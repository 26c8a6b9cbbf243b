"""The query language: words, filters such as `place:kyoto`, and `-subjects` to push down."""

import functools
import re
from dataclasses import dataclass

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.filters.base import Filters

MOST_FILTERS = 200  # more than anyone types, and well within the depth of SQLite's expressions
_QUOTES = '"“”„«»'  # keyboards and editors substitute these for the plain one
_QUOTE = re.compile(f"[{_QUOTES}]")
_QUOTED = rf"[{_QUOTES}](?=\s*[^\s{_QUOTES}])[^{_QUOTES}]+[{_QUOTES}]"
_NEGATIVE = re.compile(rf"-(?P<negative>{_QUOTED}|[^\W\d_]\S*)")


@dataclass(frozen=True)
class Query:
    words: str = ""
    negatives: tuple[str, ...] = ()
    filters: tuple[Filter, ...] = ()


def parse(text: str, kinds: Filters = FILTERS) -> Query:
    """Any text is a query. Only a filter's wrong value, or too many filters, is a UsageError."""
    words, negatives, filters = [], [], []
    position, by_name = 0, {kind.name: kind for kind in kinds}
    while term := _term_pattern(tuple(by_name)).search(text, position):
        position = term.end()
        if term["kind"]:
            kind = by_name[term["kind"].lower()]
            if not _QUOTE.match(term["value"]):
                position = kind.end_of_value(text, *term.span("value"))
            value = _unquote(text[term.start("value") : position])
            filters.append(new_filter(kind.name, value, bool(term["minus"]), kinds))
        elif term["negative"]:
            negatives.append(_unquote(term["negative"]))
        else:
            words.append(term[0])
    if len(set(filters)) > MOST_FILTERS:
        raise UsageError(f"A query can have {MOST_FILTERS} filters at most.")
    return Query(" ".join(words), tuple(dict.fromkeys(negatives)), tuple(dict.fromkeys(filters)))


def new_filter(kind: str, value: str, negated: bool = False, kinds: Filters = FILTERS) -> Filter:
    """The filter that `kind:value` stands for. Raises UsageError as `parse` does."""
    next(it for it in kinds if it.name == kind).check(value)
    return Filter(kind, value, negated)


def unparse(query: Query) -> str:
    """Text that parses to this query."""
    terms = [_negative_text(subject) for subject in query.negatives]
    terms += [filter_text(each) for each in query.filters]
    # A stray quote among the words would pair up with the next quote after it.
    terms.insert(len(terms) if _QUOTE.search(query.words) else 0, query.words)
    return " ".join(term for term in terms if term)


def filter_text(condition: Filter) -> str:
    return f"{'-' if condition.negated else ''}{condition.kind}:{_quote(condition.value)}"


@functools.cache
def _term_pattern(kinds: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<minus>-)?(?P<kind>(?ai:{'|'.join(kinds)})):(?P<value>{_QUOTED}|[^\s{_QUOTES}]\S*)"
        rf"|{_NEGATIVE.pattern}|\S+"
    )


def _unquote(value: str) -> str:
    return value[1:-1].strip() if _QUOTE.match(value) else value


def _quote(value: str) -> str:
    return value if len(value.split()) == 1 else f'"{value}"'


def _negative_text(subject: str) -> str:
    is_plain = _NEGATIVE.fullmatch(f"-{subject}") and ":" not in subject  # or it may be a filter
    return f"-{subject}" if is_plain or _QUOTE.search(subject) else f'-"{subject}"'
