"""`taken:`, a period."""

import re
from collections.abc import Sequence
from datetime import datetime

from lare_desktop.core.clock import to_seconds
from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.dates.months import ENGLISH
from lare_desktop.search.query.dates.occasions import HOLIDAYS, SEASONS
from lare_desktop.search.query.dates.periods import (
    PHOTO_YEARS,
    NotADate,
    Span,
    is_yearly,
    spans,
    spelt,
)
from lare_desktop.search.query.filters.base import Choices, FilterKind, Known

_RANGE_GOES_ON = re.compile(r"\.\. [0-9]")
_DAY = 86_400  # seconds


class Taken(FilterKind):
    name = "taken"
    facet = Facet("strftime('%Y', date, 'unixepoch')", order="value DESC")

    def length_of_value(self, words: Sequence[str], known: Known) -> int:
        """`taken:June 2019 beach` takes the fewest words that make a date with a year.

        If none do, it takes all that look like one, so that a message is about the whole of it.
        """
        looks_like_a_date = 1
        for count in range(1, len(words) + 1):
            value = " ".join(words[:count])
            if count > 1 and words[count - 1] == "..":
                continue
            try:
                goes_on = _RANGE_GOES_ON.match(" ".join(words[count:]))
                if not is_yearly(value) and spans(value) and not goes_on:
                    return count
            except NotADate:
                continue
            except UsageError:
                pass
            looks_like_a_date = count
        return looks_like_a_date

    def check(self, value: str) -> None:
        spans(value)

    def condition(self, value: str, known: Known) -> Condition:
        found = spans_here(value, known)
        if len(found) > 1:
            return _on_days_of(found)
        ends = zip(("date >= ?", "date < ?"), found[0], strict=True)
        return Condition.joined(
            "AND", [Condition(sql, (to_seconds(at),)) for sql, at in ends if at]
        )

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        try:
            return not is_yearly(phrase) and is_plausible(spans(phrase))
        except UsageError:
            return False

    def choices(self, known: Known) -> Choices:
        """The years, and after them the names of dates, which have no count."""
        names = [*ENGLISH.title().split(), *SEASONS, *HOLIDAYS, "today", "yesterday"]
        for unit in ("week", "month", "year", *SEASONS):
            names += [f"last {unit}", f"this {unit}"]
        return [*super().choices(known), *((name, 0) for name in names)]


def spans_here(value: str, known: Known) -> list[Span]:
    """Seasons are those of the hemisphere where most of the library's photos were taken."""
    has_season = any(name in spelt(value) for name in SEASONS)
    balance = known.column("SELECT sum(sign(latitude)) FROM descriptions") if has_season else []
    return spans(value, southern=sum(balance) < 0)


def is_plausible(found: list[Span]) -> bool:
    return all(date.year in PHOTO_YEARS for span in found for date in span if date)


def _on_days_of(found: list[Span]) -> Condition:
    """A byte for each day answers in one step, for hundreds of spans as for two."""
    origin = found[0][0] or datetime.min
    days = bytearray()
    for start, end in found:
        assert start is not None
        assert end is not None
        days += b"\0" * ((start - origin).days - len(days))
        days += b"\1" * ((end - origin).days - len(days))
    first = to_seconds(origin)
    sql = f"date >= ? AND substr(?, (date - ?) / {_DAY} + 1, 1) = x'01'"
    return Condition(sql, (first, bytes(days), first))
