"""What one library holds for a kind of filter. Nothing is read until it is needed."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lare_desktop.search.query.filters.base import FilterKind


class Known(Collection[str]):
    """The rows of a kind's `known` query. `rows(sql, *bindings)` asks the library anything else."""

    def __init__(self, query: str | None, rows: Callable[..., list[Any]]) -> None:
        self._query, self.rows = query, rows

    def column(self, sql: str, *bindings: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *bindings) if row[0] is not None]

    @cached_property
    def _values(self) -> frozenset[str]:
        return frozenset(self.column(self._query) if self._query else ())

    def __contains__(self, value: object) -> bool:
        return value in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


Knowledge = Callable[["FilterKind"], Known]


def no_library(kind: "FilterKind") -> Known:
    return Known(None, lambda *_: [])


def distinct(column: str, table: str, where: str = "1") -> str:
    """SQL that hops from value to value along an index, where DISTINCT reads every row."""
    least = f"SELECT min({column}) FROM {table} WHERE {where}"
    return (
        f"WITH RECURSIVE found(value) AS ({least} UNION ALL SELECT ({least} AND {column} > value)"
        " FROM found WHERE value IS NOT NULL) SELECT value FROM found"
    )


def has_phrase(text: str, phrase: str) -> bool:
    """Whether it is there as whole words."""
    return phrase in text and bool(re.search(rf"(?<![^\W_]){re.escape(phrase)}(?![^\W_])", text))


def longest_phrase(words: Sequence[str], column: str, table: str, known: Known) -> int:
    """How many of the words some row has in a run, for a column with too many values to keep."""
    query = f"SELECT DISTINCT {column} FROM {table} WHERE instr({column}, ?)"
    texts, count = known.column(query, " ".join(words[:2])), 1
    while count < len(words):
        phrase = " ".join(words[: count + 1])
        if not any(has_phrase(it, phrase) for it in texts):
            break
        count += 1
    return count
