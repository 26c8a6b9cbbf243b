"""Conditions that narrow a search before anything is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Filter:
    """Filters of one kind are alternatives. Different kinds, and negated ones, must all hold."""

    kind: str
    value: str  # as typed, without quotes
    negated: bool = False


class Condition(NamedTuple):
    """SQL on `files` joined to `contents`. Whatever a user typed goes in the bindings."""

    sql: str = "1"
    bindings: tuple[object, ...] = ()
    reads_contents: bool = False  # if not, the join can be spared

    @staticmethod
    def joined(operator: str, parts: Sequence["Condition"]) -> "Condition":
        sql = f" {operator} ".join(f"({part.sql})" for part in parts)
        bindings = tuple(it for part in parts for it in part.bindings)
        return Condition(sql, bindings, any(part.reads_contents for part in parts))


class Facet(NamedTuple):
    """SQL for the values that a filter can take, on the same join."""

    value: str
    join: str = ""
    order: str = "count DESC, value"
    table: str = "files JOIN contents ON contents.id = content_id"
    files: str = "count(*)"

    @staticmethod
    def of_counts(query: str) -> "Facet":
        """For values that are counted sooner without the join, as rows of `label` and `files`."""
        return Facet("label", table=f"({query})", files="sum(files)")

    @property
    def sql(self) -> str:
        """Each value, with its number of files."""
        return (
            f"SELECT {self.value} AS value, {self.files} AS count FROM {self.table} {self.join}"
            f" WHERE value IS NOT NULL GROUP BY value ORDER BY {self.order}"
        )
