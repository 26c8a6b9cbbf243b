"""Dates as tags and file names write them. Each is a wall-clock time, without its zone."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta

from lare_desktop.core.text import fold
from lare_desktop.photos.places.zones import local_time
from lare_desktop.photos.tags.text import one_line

FIRST_PHOTOGRAPH = 1826
_UNSET_CLOCKS = (datetime(1970, 1, 1), datetime(1904, 1, 1))  # zero in Unix and QuickTime time
_FIRST_DIGITAL_YEAR = 1990  # eight bare digits that read as an earlier date are likelier a number
# In English, German, French, Spanish, Italian, Portuguese and Dutch. Three letters or more will do.
_MONTH_NAMES = (
    "january januar janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_MONTH = r"(?P<month>[^\W\d_]{3,10})\.?"
_YEAR = r"(?P<year>(?:18|19|20)\d\d)"

# A zero or blank month or day is an unknown one.
_YEAR_FIRST = re.compile(
    r"(?P<year>\d{4})(?:\s*[:./年년 -]?\s*(?P<month>\d\d?)(?:\s*[:./月월 -]?\s*(?P<day>\d\d?))?)?"
)
_ORDINAL = r"(?P<day>\d\d?)(?:\.|st|nd|rd|th)?"
_YEAR_LAST = (
    re.compile(rf"(?<!\d){_ORDINAL}[ _-](?:de )?{_MONTH}[ ,_-]+(?:de )?{_YEAR}(?!\d)"),
    re.compile(rf"{_MONTH}[ _-]{_ORDINAL},?[ _-](?:[\d:]{{8}} (?:[a-z]+ )?)?{_YEAR}(?!\d)"),
    re.compile(rf"(?<![\d.])(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}(?!\d)"),
    # With other marks than dots, either may come first. Only a day over 12 tells.
    re.compile(rf"(?<!\d)(?P<day>1[3-9]|[23]\d)[/-](?P<month>\d\d?)[/-]{_YEAR}(?!\d)"),
    re.compile(rf"(?<!\d)(?P<month>\d\d?)[/-](?P<day>1[3-9]|[23]\d)[/-]{_YEAR}(?!\d)"),
)
_CLOCK = re.compile(
    r"(?<![\d+])(\d\d?)[:.時时시] ?(\d\d)(?:[:.分분] ?(\d\d))?|^[ t]?(\d\d)(\d\d)(\d\d)"
)
_AFTERNOON = re.compile(r"(?<![a-z])p\.? ?m\b|午後|下午|오후")
_MORNING = re.compile(r"(?<![a-z])a\.? ?m\b|午前|上午|오전")

_NAMED_DAY = re.compile(
    rf"(?<!\d){_YEAR}(?P<mark>[._ -]?)(?P<month>\d\d)(?P=mark)(?P<day>\d\d)"
    r"(?=\D|$|\d{6}(?:\d{3})?(?!\d))"  # a time may follow at once, perhaps with its milliseconds
)
_NAMED_DAY_CJK = re.compile(rf"{_YEAR}[年년] ?(?P<month>\d\d?)[月월] ?(?P<day>\d\d?)[日일]")
_NAMED_CLOCK = re.compile(  # right after the day, or after "at" in some language
    r"(?:[ ,_t.-]{0,3}| [^\W\d_ ]{1,4}\.?(?: [a-z]{1,3})? )"
    r"(?:(\d\d?)[._:h -](\d\d)[._:m -](\d\d)(?!\d)|(\d\d)(\d\d)(\d\d)(?:\d{3})?(?!\d))"
)
# A UUID or a hash, and the numbers of Facebook and Instagram, whose digits can look like anything.
_ID = re.compile(r"[\da-f]{8}-[\da-f]{4}-[\da-f]{4}-|(?=\d*[a-f])[\da-f]{20}|\d+_\d{10,}_.*[no]\b")
_UNIX_TIME = re.compile(r"(?:fb_img_|mmexport|wx_camera_|line_|kakaotalk_)(1\d{9})\d{3}(?!\d)")


def date_in_tag(value: object) -> datetime | None:
    """A date that stops after its year or month is the start of that year or month."""
    text = one_line(value)
    if found := _YEAR_FIRST.match(text):
        rest = _plain(text[found.end() :])
        if not found["month"] and rest.strip(" :./-?x年년"):  # then it was not all understood
            return None
    elif found := _year_last(text := _plain(text)):
        rest = text if ":" in found[0] else text[found.end() :]  # the time may precede the year
    else:
        return None
    date = _date(found, _CLOCK.search(rest), rest)
    return None if date in _UNSET_CLOCKS and int(found["day"] or 0) else date


def date_in_name(name: str) -> datetime | None:
    """The day, and any time, that a phone, a chat app or a person put in a file's name."""
    stem = _plain(name.rpartition(".")[0])
    if seconds := _UNIX_TIME.match(stem):
        return local_time(datetime.fromtimestamp(int(seconds[1]), UTC), None)
    if _ID.search(stem):
        return None
    latest = datetime.now() + timedelta(days=1)  # it is tomorrow in some zone
    for found in (*_NAMED_DAY.finditer(stem), _NAMED_DAY_CJK.search(stem), _year_last(stem)):
        if not (found and _month(found["month"]) and int(found["day"])):
            continue
        if found[0].isdigit() and int(found["year"]) < _FIRST_DIGITAL_YEAR:
            continue
        rest = stem[found.end() :]
        date = _date(found, _NAMED_CLOCK.match(rest), rest)
        if not (date or rest[:1].isdigit()):  # what followed the day was a counter
            date = _date(found, None, "")
        if date and date <= latest:
            return date
    return None


def _plain(text: str) -> str:
    """Folding also takes Korean syllables apart, so they are put together again."""
    return unicodedata.normalize("NFC", fold(text))


def _year_last(text: str) -> re.Match[str] | None:
    matches = (found for pattern in _YEAR_LAST for found in pattern.finditer(text))
    return next((found for found in matches if _month(found["month"])), None)


def _month(text: str | None) -> int:
    """0 if it is unknown."""
    if not text or text.isdigit():
        return int(text or 0)
    months = enumerate(_MONTH_NAMES, 1)
    return next((number for number, names in months if f" {text}" in f" {names}"), 0)


def _date(found: re.Match[str], clock: re.Match[str] | None, rest: str) -> datetime | None:
    parts = [int(part) for part in clock.groups() if part] if clock else []
    hour, minute, second = [*parts, 0, 0, 0][:3]
    if clock and hour < 12 and _AFTERNOON.search(rest):
        hour += 12
    elif hour == 24 or (hour == 12 and _MORNING.search(rest)):  # some Android phones write 24
        hour = 0
    year, month, day = int(found["year"]), _month(found["month"]), int(found["day"] or 0)
    try:
        date = datetime(year, month or 1, (month and day) or 1, hour, minute, second)
    except ValueError:
        return None
    return date if year >= FIRST_PHOTOGRAPH else None
