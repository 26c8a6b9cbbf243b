"""What comes round each year: months, seasons and holidays."""

import calendar
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from lare_desktop.search.query.dates.months import MONTHS

Period = tuple[datetime, datetime]  # the first moment inside, and the first past it
Occasion = Callable[[int], Period]  # its period in a year

# The first of each one's three months in the north, as weather services count them.
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}


def months(year: int, first: int, count: int = 1) -> Period:
    years_on, past = divmod(first - 1 + count, 12)
    return datetime(year, first, 1), datetime(year + years_on, past + 1, 1)


def days(year: int, month: int, day: int, before: int = 0, after: int = 0) -> Period:
    start = datetime(year, month, day)
    return start - timedelta(days=before), start + timedelta(days=1 + after)


def _easter(year: int) -> Period:
    """From Good Friday to Easter Monday, in the Western churches, by the Gregorian computus."""
    century, cycle = year // 100, year % 19
    moon = (19 * cycle + 15 + century - century // 4 - (8 * century + 13) // 25) % 30
    moon -= moon == 29 or (moon == 28 and cycle > 10)
    full_moon = datetime(year, 3, 21) + timedelta(days=moon)
    sunday = full_moon + timedelta(days=7 - full_moon.isoweekday() % 7)
    return days(year, sunday.month, sunday.day, before=2, after=1)


def _thanksgiving(year: int) -> Period:
    """The fourth Thursday of November, as in the United States."""
    return days(year, 11, 22 + (calendar.THURSDAY - calendar.weekday(year, 11, 22)) % 7)


_SPELLINGS: dict[str, Occasion] = {
    "christmas/xmas": partial(days, month=12, day=25, before=1, after=1),
    "christmas eve": partial(days, month=12, day=24),
    "christmas day": partial(days, month=12, day=25),
    "boxing day": partial(days, month=12, day=26),
    "new years eve": partial(days, month=12, day=31, after=1),  # the party goes on past midnight
    "new year/new years": partial(days, month=1, day=1, before=1),
    "new years day": partial(days, month=1, day=1),
    "valentines/valentines day": partial(days, month=2, day=14),
    "st patricks day": partial(days, month=3, day=17),
    "easter": _easter,
    "fourth of july": partial(days, month=7, day=4),
    "halloween": partial(days, month=10, day=31),
    "thanksgiving": _thanksgiving,
}
HOLIDAYS = {name: it for names, it in _SPELLINGS.items() for name in names.split("/")}


def occasion(name: str, southern: bool) -> Occasion | None:
    """The name is folded, and has no apostrophe."""
    if name in MONTHS:
        return partial(months, first=MONTHS[name])
    if name in SEASONS:
        return partial(months, first=(SEASONS[name] + 6 * southern - 1) % 12 + 1, count=3)
    return HOLIDAYS.get(name)
