"""What a half-typed filter at the end of a query may become."""

import re
from dataclasses import dataclass

from lare_desktop.core.filters import Filter
from lare_desktop.search.query.filters.base import QUOTES, FilterKind, Filters, folded, typeable
from lare_desktop.search.query.filters.known import Knowledge, Known
from lare_desktop.search.query.parsing import filter_text, term_pattern

_MOST = 10  # as many as are taken in at a glance
_SHORTEST_NAME = 2  # letters: one begins too many ordinary words
_OPEN_VALUE = re.compile(rf"[{QUOTES}]?(?P<typed>[^{QUOTES}]*)")


@dataclass(frozen=True)
class Completion:
    filter: Filter  # its value is empty where only the filter's name is completed
    count: int  # of files; 0 where there is none to give
    query: str  # the whole query, completed


def complete(text: str, kinds: Filters, knowledge: Knowledge) -> list[Completion]:
    """Values first, the commonest first. Then the filters whose name the last word begins."""
    terms = list(term_pattern(tuple(kind.name for kind in kinds)).finditer(text))
    return [*_values(text, terms, kinds, knowledge), *_names(text, terms, kinds)][:_MOST]


def _values(
    text: str, terms: list[re.Match[str]], kinds: Filters, knowledge: Knowledge
) -> list[Completion]:
    by_name = {kind.name: kind for kind in kinds}
    for term in reversed(terms):
        name, colon, _ = term[0].removeprefix("-").partition(":")
        if colon and (kind := by_name.get(name.lower())):
            value = _OPEN_VALUE.fullmatch(text, text.index(":", term.start()) + 1)
            choices = _begun_by(value["typed"], kind, knowledge(kind)) if value else []
            filters = [(Filter(kind.name, it, term[0][0] == "-"), count) for it, count in choices]
            before = text[: term.start()]
            return [
                Completion(it, count, f"{before}{filter_text(it, is_closed=True)} ")
                for it, count in filters
            ]
    return []


def _begun_by(typed: str, kind: FilterKind, known: Known) -> list[tuple[str, int]]:
    """The values with a word that starts so. After a space, only those that go on."""
    start = " ".join(folded(typed).split())
    wanted = re.compile(rf"(?<![a-z0-9]){re.escape(start)}{',? ' * typed[-1:].isspace()}")
    first = start.partition(" ")[0]
    found = [(typeable(it), count) for it, count in kind.choices(known) if first in folded(it)]
    found = [(value, count) for value, count in found if value and wanted.search(folded(value))]
    return sorted(found, key=lambda it: -it[1])[:_MOST]


def _names(text: str, terms: list[re.Match[str]], kinds: Filters) -> list[Completion]:
    last = terms[-1][0] if terms and terms[-1].end() == len(text) else ""
    typed = last.removeprefix("-")
    before = text[: len(text) - len(typed)]
    return [
        Completion(Filter(kind.name, "", typed != last), 0, f"{before}{kind.name}:")
        for kind in kinds
        if len(typed) >= _SHORTEST_NAME and kind.name.startswith(typed.lower())
    ]
