"""Conditions that narrow a search before anything is ranked."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

FilterKind = Literal["taken", "folder", "camera", "place", "type", "name"]


@dataclass(frozen=True)
class Filter:
    """Filters of one kind are alternatives. Different kinds, and negated ones, must all hold."""

    kind: FilterKind
    value: str  # as typed, without quotes
    negated: bool = False
    start: datetime | None = None  # for `taken`: the first moment inside
    end: datetime | None = None  # for `taken`: the first moment past it
