"""What every kind of filter has: its parsing, its SQL, its suggestions and its facet."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.core.text import fold

Known = Collection[str]  # the rows of a kind's `known` query


class FilterKind(ABC):
    name: ClassVar[str]  # what is typed before the colon
    known: ClassVar[str | None] = None  # SQL for the values that this library holds
    facet: ClassVar[Facet | None] = None

    def end_of_value(self, text: str, start: int, end: int) -> int:
        """Where an unquoted value ends, given where its first word lies in the query."""
        return end

    def check(self, value: str) -> None:  # noqa: B027 (most kinds take any value)
        """Raises UsageError for a value that is ambiguous or impossible."""

    @abstractmethod
    def condition(self, value: str, known: Known) -> Condition: ...

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        """Whether these plain words may stand for this filter, with themselves as its value."""
        return False


Filters = tuple[FilterKind, ...]


def folded(value: str) -> str:
    """A command line may hold bytes that are not text, which SQLite refuses."""
    return fold(value.encode(errors="replace").decode())
