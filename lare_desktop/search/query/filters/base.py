"""What every kind of filter has: its parsing, its SQL, its suggestions and its facet."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.core.text import fold
from lare_desktop.search.query.filters.known import Known as Known

QUOTES = '"“”„«»'  # keyboards and editors substitute these for the plain one
QUOTE = re.compile(f"[{QUOTES}]")

Choices = list[tuple[str, int]]  # values, each with its number of files


class FilterKind(ABC):
    name: ClassVar[str]  # what is typed before the colon
    known: ClassVar[str | None] = None  # SQL for the values that this library holds
    facet: ClassVar[Facet | None] = None

    def check(self, value: str) -> None:  # noqa: B027 (most kinds take any value)
        """Raises UsageError for a value that is ambiguous or impossible."""

    @abstractmethod
    def condition(self, value: str, known: Known) -> Condition: ...

    def length_of_value(self, words: Sequence[str], known: Known) -> int:
        """How many of these words an unquoted value takes: the most that name something."""
        counts = range(len(words), 1, -1)
        return next((it for it in counts if self.names(" ".join(words[:it]), known)), 1)

    def names(self, value: str, known: Known) -> bool:
        """Whether the library holds something of this name."""
        return bool(alike(value, known))

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        """Whether these plain words may stand for this filter, with themselves as its value."""
        return False

    def choices(self, known: Known) -> Choices:
        """What a half-typed value may become."""
        return known.rows(self.facet.sql) if self.facet else []


Filters = tuple[FilterKind, ...]


def folded(value: str) -> str:
    """A command line may hold bytes that are not text, which SQLite refuses, or a NUL."""
    text = value.encode(errors="replace").decode().replace("\0", "?")
    return text.lower() if text.isascii() else fold(text)


def typeable(name: str) -> str:
    """A value can hold no quotes, so names are compared without theirs."""
    return " ".join(QUOTE.sub(" ", name).split())


def alike(value: str, names: Iterable[str]) -> list[str]:
    """The names that are this value, but for case, accents, quotes and spacing."""
    wanted = typeable(folded(value))
    first = wanted.partition(" ")[0]  # spares most names the slower test
    return sorted(it for it in names if first in folded(it) and typeable(folded(it)) == wanted)
