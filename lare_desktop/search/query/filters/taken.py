"""`taken:`, a period."""

import re

from lare_desktop.core.clock import to_seconds
from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.dates import NotADate, date_range
from lare_desktop.search.query.filters.base import FilterKind, Known

_NEXT_WORD = re.compile(r"\s+(?:\.\.\s+)?\S+")
_RANGE_GOES_ON = re.compile(r"\s+\.\.\s+[0-9]")
_LONGEST_DATE = 7  # words, in `1 June 2019 .. 3 July 2019`
_PHOTO_YEARS = range(1826, 2100)  # from the first photograph; other numbers are only numbers


class Taken(FilterKind):
    name = "taken"
    facet = Facet("strftime('%Y', date, 'unixepoch')", order="value DESC")

    def end_of_value(self, text: str, start: int, end: int) -> int:
        """`taken:June 2019 beach` takes the fewest words that make a date.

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

    def check(self, value: str) -> None:
        date_range(value)

    def condition(self, value: str, known: Known) -> Condition:
        ends = zip(("date >= ?", "date < ?"), date_range(value), strict=True)
        return Condition.joined(
            "AND", [Condition(sql, (to_seconds(at),)) for sql, at in ends if at]
        )

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        try:
            return all(date.year in _PHOTO_YEARS for date in date_range(phrase) if date)
        except UsageError:
            return False
