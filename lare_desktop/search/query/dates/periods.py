"""The periods that a date names, and how they are written back."""

import calendar
import re
from datetime import datetime, timedelta

from lare_desktop.core.errors import UsageError
from lare_desktop.core.text import fold
from lare_desktop.search.query.dates.months import ENGLISH, MONTHS
from lare_desktop.search.query.dates.occasions import (
    SEASONS,
    Occasion,
    Period,
    days,
    months,
    occasion,
)

Span = tuple[datetime | None, datetime | None]  # a Period that may have an open end

PHOTO_YEARS = range(1826, 2100)  # from the first photograph; other numbers are only numbers
_SEPARATORS = re.compile(
    rf"[\s,./:年月日-]|{'|'.join(map(fold, '년월일'))}"
    r"|(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de|the)\b"
)
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_YEAR = r"[12][0-9]{3}"
_NAMED = re.compile(rf"(?P<name>.+?),? (?:of )?(?P<year>{_YEAR}|(?:last|this) year)")
_TWO_YEARS = re.compile(rf"(?P<name>\w+) (?:of )?(?P<year>{_YEAR})[/-](?P<next>[0-9]{{2,4}})")
_EXAMPLES = "try 2019, 2019-06, June 2019, 2019-06-01, last summer or 2019..2021"


class NotADate(UsageError):
    """The text is something else, rather than a date that is incomplete or wrong."""


def spans(text: str, southern: bool = False) -> list[Span]:
    """In order. There are several for a date with no year, and for the two winters of a year."""
    if years := re.fullmatch(r"([0-9]{4})[-–]([0-9]{4})", text):
        return _range(text, years[1], years[2], southern)
    if ".." in text:
        first, last = (part.strip() for part in text.split("..", 1))
        return _range(text, first, last, southern)
    return [*_periods(text, southern)]


def is_yearly(text: str) -> bool:
    """Whether it stands for a part of every year, as `July` and `June..August` do."""
    return all(occasion(spelt(part), False) for part in text.split("..", 1))


def spelt(text: str) -> str:
    """As the names of dates are listed."""
    return " ".join(re.sub("['’]", "", fold(text)).split())


def written(span: Span) -> str:
    """The shortest date in numbers that names exactly this span."""
    start, end = span
    edges = [it for it in span if it]
    form = "%Y-%m-%d"
    if all(it.day == 1 for it in edges):
        form = "%Y" if all(it.month == 1 for it in edges) else "%Y-%m"
    first = start.strftime(form) if start else ""
    last = (end - timedelta(days=1)).strftime(form) if end else ""
    return first if first == last else f"{first}..{last}"


def _range(text: str, first: str, last: str, southern: bool) -> list[Span]:
    if not first and not last:
        raise UsageError(f"A range of dates needs a start or an end: {_EXAMPLES}.")
    if last and (opening := occasion(spelt(first), southern)):  # June..August 2019
        return [(_latest(opening, start)[0], end) for start, end in _periods(last, southern)]
    if is_yearly(first) or is_yearly(last):
        raise UsageError(f"The range {text!r} is ambiguous: give its years in four digits.")
    start = _periods(first, southern)[0][0] if first else None
    end = _periods(last, southern)[-1][1] if last else None
    if start and end and start >= end:
        raise UsageError(f"The range {text!r} ends before it starts: put the earlier date first.")
    return [(start, end)]


def _periods(text: str, southern: bool) -> list[Period]:
    lowered, today = spelt(text), _today()
    if decade := re.fullmatch(r"([12][0-9]{2}0)s", lowered):
        return [months(int(decade[1]), 1, 120)]
    if recent := _recent(lowered, today):
        return [recent]
    if named := _occasions(lowered, today, southern):
        return named
    numbers = _year_month_day(text, lowered)
    if fault := _fault(*numbers):
        raise UsageError(f"The date {text!r} is impossible: {fault}.")
    if len(numbers) == 1:
        return [months(numbers[0], 1, 12)]
    return [months(*numbers) if len(numbers) == 2 else days(*numbers)]


def _today() -> datetime:
    return datetime.now().replace(hour=0, minute=0, second=0, microsecond=0)


def _recent(phrase: str, today: datetime) -> Period | None:
    monday = today - timedelta(days=today.weekday())
    last_month = today - timedelta(days=today.day)
    day, week = timedelta(days=1), timedelta(weeks=1)
    return {
        "today": (today, today + day),
        "yesterday": (today - day, today),
        "this week": (monday, monday + week),
        "last week": (monday - week, monday),
        "this month": months(today.year, today.month),
        "last month": months(last_month.year, last_month.month),
        "this year": months(today.year, 1, 12),
        "last year": months(today.year - 1, 1, 12),
    }.get(phrase)


def _occasions(phrase: str, today: datetime, southern: bool) -> list[Period]:
    """For a month, season or holiday: alone, after `this` or `last`, or with a year."""
    if yearly := occasion(phrase, southern):
        return [yearly(year) for year in PHOTO_YEARS]
    which, _, name = phrase.partition(" ")
    if which in ("this", "last") and (yearly := occasion(name, southern)):
        return [_latest(yearly, today, is_over=which == "last")]
    both = _TWO_YEARS.fullmatch(phrase)
    if both and both["name"] in SEASONS and str(int(both["year"]) + 1).endswith(both["next"]):
        return [months(int(both["year"]), 12, 3)]  # the one season that spans two years
    if (named := _NAMED.fullmatch(phrase)) and (yearly := occasion(named["name"], southern)):
        relative = {"this year": today.year, "last year": today.year - 1}
        year = relative.get(named["year"]) or int(named["year"])
        # People call either winter that reaches into a year by that year.
        is_split = named["name"] in SEASONS and yearly(year)[0].month == 12
        return [yearly(year - 1), yearly(year)] if is_split else [yearly(year)]
    return []


def _latest(yearly: Occasion, day: datetime, is_over: bool = False) -> Period:
    """The last one that had begun by that day, or that was over."""
    recent = map(yearly, range(day.year + 1, day.year - 3, -1))
    return next((start, end) for start, end in recent if (end if is_over else start) <= day)


def _fault(year: int, month: int = 1, day: int = 1) -> str | None:
    if not 1000 <= year < 3000:
        return f"no photo is from the year {year}"
    if not 1 <= month <= 12:
        return f"there is no month {month}"
    _, length = calendar.monthrange(year, month)
    if not 1 <= day <= length:
        return f"{ENGLISH.split()[month - 1].title()} {year} has {length} days"
    return None


def _year_month_day(text: str, lowered: str) -> list[int]:
    """The year, then the month and the day where they are given."""
    spaced = _SEPARATORS.sub(" ", re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", lowered))
    parts = _PART.findall(spaced)
    named = [MONTHS[part] for part in parts if part in MONTHS]
    years = [int(part) for part in parts if part.isdecimal() and len(part) == 4]
    small = [int(part) for part in parts if part.isdecimal() and len(part) <= 2]
    understood = len(parts) == len(named + years + small) and not _PART.sub("", spaced).strip()
    is_cut_short = lowered.endswith((" of", " de", " the"))
    if not understood or is_cut_short or not 0 < len(parts) <= 3 or named[1:] or years[1:]:
        raise NotADate(f"{text!r} is not a date: {_EXAMPLES}.")
    if not years:
        raise UsageError(f"The date {text!r} is ambiguous: give its year in four digits.")
    if named or len(small) < 2 or len(parts[0]) == 4:
        return years + named + small
    month, day = sorted(small)
    if 0 < month < day <= 12:
        raise UsageError(
            f"The date {text!r} is ambiguous: the day or the month could come first. "
            f"Write {years[0]}-{month:02}-{day:02} or {years[0]}-{day:02}-{month:02}."
        )
    return [*years, month, day]
