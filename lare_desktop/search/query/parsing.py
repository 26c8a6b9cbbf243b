"""The query language: words, filters such as `place:kyoto`, and `-subjects` to push down."""

import re
from dataclasses import dataclass
from typing import cast, get_args

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter, FilterKind
from lare_desktop.core.formats import FORMATS, format_named
from lare_desktop.search.query.dates import NotADate, date_range

_QUOTES = '"“”„«»'  # keyboards and editors substitute these for the plain one
_QUOTE = re.compile(f"[{_QUOTES}]")
_QUOTED = rf"[{_QUOTES}](?=\s*[^\s{_QUOTES}])[^{_QUOTES}]+[{_QUOTES}]"
_TERM = re.compile(
    rf"(?P<minus>-)?(?P<kind>(?ai:{'|'.join(get_args(FilterKind))})):"
    rf"(?P<value>{_QUOTED}|[^\s{_QUOTES}]\S*)"
    rf"|-(?P<negative>{_QUOTED}|[^\W\d_]\S*)"
    r"|\S+"
)
_NEXT_WORD = re.compile(r"\s+(?:\.\.\s+)?\S+")
_RANGE_GOES_ON = re.compile(r"\s+\.\.\s+[0-9]")
_LONGEST_DATE = 7  # words, in `1 June 2019 .. 3 July 2019`


@dataclass(frozen=True)
class Query:
    words: str = ""
    negatives: tuple[str, ...] = ()
    filters: tuple[Filter, ...] = ()


def parse(text: str) -> Query:
    """Any text is a query. Only a filter with an ambiguous or impossible value is a UsageError."""
    words, negatives, filters = [], [], []
    position = 0
    while term := _TERM.search(text, position):
        position = term.end()
        if term["kind"]:
            kind, value = cast(FilterKind, term["kind"].lower()), term["value"]
            if kind == "taken" and not _QUOTE.match(value):
                position = _end_of_date(text, *term.span("value"))
                value = text[term.start("value") : position]
            filters.append(new_filter(kind, _unquote(value), negated=bool(term["minus"])))
        elif term["negative"]:
            negatives.append(_unquote(term["negative"]))
        else:
            words.append(term[0])
    return Query(" ".join(words), tuple(dict.fromkeys(negatives)), tuple(dict.fromkeys(filters)))


def new_filter(kind: FilterKind, value: str, negated: bool = False) -> Filter:
    """The filter that `kind:value` stands for. Raises UsageError as `parse` does."""
    if kind == "taken":
        return Filter(kind, value, negated, *date_range(value))
    if kind == "type" and not format_named(value):
        choices = ", ".join(FORMATS)
        raise UsageError(f"{value!r} is not a photo type: use {choices}, or a suffix such as cr2.")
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


def _end_of_date(text: str, start: int, end: int) -> int:
    """Where an unquoted date ends: `taken:June 2019 beach` takes the fewest words that make one.

    If none do, it takes all that look like one, so that the message is about the whole of it.
    """
    looks_like_a_date = end
    for _ in range(_LONGEST_DATE):
        try:
            date_range(text[start:end])
            if not _RANGE_GOES_ON.match(text, end):
                return end
        except NotADate:
            pass
        except UsageError:
            looks_like_a_date = end
        if not (word := _NEXT_WORD.match(text, end)):
            break
        end = word.end()
    return looks_like_a_date


def _unquote(value: str) -> str:
    return value[1:-1].strip() if _QUOTE.match(value) else value


def _quote(value: str) -> str:
    return value if len(value.split()) == 1 else f'"{value}"'


def _negative_text(subject: str) -> str:
    term = _TERM.fullmatch(f"-{subject}")
    return term[0] if term and term["negative"] == subject else f'-"{subject}"'
