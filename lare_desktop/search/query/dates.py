"""Dates as people type them, read as the period that each one names."""

import calendar
import re
from datetime import datetime, timedelta

from lare_desktop.core.errors import UsageError

Period = tuple[datetime, datetime]  # the first moment inside, and the first past it

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), start=1)
    for spelling in (name, name[:3])
} | {"sept": 9}
_SEPARATORS = re.compile(r"[\s,./:年月日-]+|(?<=\d)(?:st|nd|rd|th)\b")
_PART = re.compile(r"[0-9]+|[a-z]+")
_EXAMPLES = "try 2019, 2019-06, June 2019, 2019-06-01 or 2019..2021"


class NotADate(UsageError):
    """The text is something else, rather than a date that is incomplete or wrong."""


def date_range(text: str) -> tuple[datetime | None, datetime | None]:
    """A period, or from the start of one to the end of another. An open end is None."""
    if years := re.fullmatch(r"([0-9]{4})[-–]([0-9]{4})", text):
        first, last = years.groups()
    elif ".." in text:
        first, last = (part.strip() for part in text.split("..", 1))
    else:
        return period(text)
    if not first and not last:
        raise UsageError(f"A range of dates needs a start or an end: {_EXAMPLES}.")
    if last and first.lower() in _MONTHS:  # June..August 2019
        closing = period(last)[0]
        first = f"{first} {closing.year - (_MONTHS[first.lower()] > closing.month)}"
    start = period(first)[0] if first else None
    end = period(last)[1] if last else None
    if start and end and start >= end:
        raise UsageError(f"The range {text!r} ends before it starts: put the earlier date first.")
    return start, end


def period(text: str) -> Period:
    """One decade, year, month or day."""
    lowered = " ".join(text.lower().split())
    if decade := re.fullmatch(r"([12][0-9]{2}0)s", lowered):
        return datetime(int(decade[1]), 1, 1), datetime(int(decade[1]) + 10, 1, 1)
    if recent := _recent(lowered):
        return recent
    numbers = _year_month_day(text, lowered)
    if fault := _fault(*numbers):
        raise UsageError(f"The date {text!r} is impossible: {fault}.")
    return _calendar_period(*numbers)


def _fault(year: int, month: int = 1, day: int = 1) -> str | None:
    if not 1000 <= year < 3000:
        return f"no photo is from the year {year}"
    if not 1 <= month <= 12:
        return f"there is no month {month}"
    _, days = calendar.monthrange(year, month)
    if not 1 <= day <= days:
        return f"{_MONTH_NAMES.split()[month - 1].title()} {year} has {days} days"
    return None


def _calendar_period(year: int, month: int | None = None, day: int | None = None) -> Period:
    if month is None:
        return datetime(year, 1, 1), datetime(year + 1, 1, 1)
    if day is None:
        return datetime(year, month, 1), datetime(year + month // 12, month % 12 + 1, 1)
    start = datetime(year, month, day)
    return start, start + timedelta(days=1)


def _recent(phrase: str) -> Period | None:
    now = datetime.now()
    today = datetime(now.year, now.month, now.day)
    monday = today - timedelta(days=today.weekday())
    last_month = today - timedelta(days=today.day)
    day, week = timedelta(days=1), timedelta(weeks=1)
    return {
        "today": (today, today + day),
        "yesterday": (today - day, today),
        "this week": (monday, monday + week),
        "last week": (monday - week, monday),
        "this month": _calendar_period(today.year, today.month),
        "last month": _calendar_period(last_month.year, last_month.month),
        "this year": _calendar_period(today.year),
        "last year": _calendar_period(today.year - 1),
    }.get(phrase)


def _year_month_day(text: str, lowered: str) -> list[int]:
    """The year, then the month and the day where they are given."""
    spaced = _SEPARATORS.sub(" ", re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1 \2 \3", lowered))
    parts = _PART.findall(spaced)
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    years = [int(part) for part in parts if part.isdigit() and len(part) == 4]
    small = [int(part) for part in parts if part.isdigit() and len(part) <= 2]
    understood = len(parts) == len(months + years + small) and not _PART.sub("", spaced).strip()
    if not understood or not 0 < len(parts) <= 3 or len(years) > 1 or len(months) > 1:
        raise NotADate(f"{text!r} is not a date: {_EXAMPLES}.")
    if not years:
        raise UsageError(f"The date {text!r} is ambiguous: give its year in four digits.")
    if months or len(small) < 2 or len(parts[0]) == 4:
        return years + months + small
    month, day = sorted(small)
    if 0 < month < day <= 12:
        raise UsageError(
            f"The date {text!r} is ambiguous: the day or the month could come first. "
            f"Write {years[0]}-{month:02}-{day:02} or {years[0]}-{day:02}-{month:02}."
        )
    return [*years, month, day]
