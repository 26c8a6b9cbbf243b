"""Dates in plain words: `july 2019`, `last summer`, `in 2003 to 2004`, but not `room 2019`."""

import re

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.search.query.dates.months import ENGLISH, MONTHS
from lare_desktop.search.query.dates.occasions import HOLIDAYS, SEASONS
from lare_desktop.search.query.dates.periods import is_yearly, written
from lare_desktop.search.query.filters.base import Known
from lare_desktop.search.query.filters.taken import is_plausible, spans_here
from lare_desktop.search.query.plain.sentence import (
    ARTICLES,
    CITING,
    PREPOSITIONS,
    Found,
    Sentence,
    word_set,
)

# A number after one of these names the thing, and is no year.
_NUMBERED = word_set(
    "room suite apartment apt flat unit house door office cabin locker box building block floor"
    " number no nr # gate platform terminal route road highway line bus tram train locomotive"
    " engine flight seat page ticket order invoice receipt bib runner jersey plate code pin model"
    " type series version size lot item img dsc"
)
# A date after one of these is the thing's, and not the photo's.
_OF_THE_THING = CITING | word_set(
    "of built made founded established est born died painted opened dated dating circa expires"
)
# Months in other languages that are more often something else beside a year.
_NOT_PLAINLY_MONTHS = word_set("marco maja julio mayo augustus")
_OPEN = ("before", "after", "since", "until")
_MEDIA = word_set("photos pictures pics videos screenshots")

_MONTH = f"(?:{'|'.join(sorted(MONTHS.keys() - _NOT_PLAINLY_MONTHS))})"
_FULL_MONTH = f"(?:{ENGLISH.replace(' ', '|')})"
_ANY_MONTH = f"(?:{_MONTH}|{'|'.join(sorted(_NOT_PLAINLY_MONTHS))})"
_OCCASION = f"(?:{'|'.join(sorted([*SEASONS, *HOLIDAYS], key=len, reverse=True))})"
_YEAR = "(?:18|19|20)[0-9]{2}"
_DAY = "[0-3]?[0-9](?:st|nd|rd|th|er)?"
_ONLY_YEARS = re.compile(rf"(?:the )?{_YEAR}s?(?:(?:[-–]|\.\.){_YEAR})?")
_DATE = "(?:the )?(?:{})(?= )".format(
    "|".join(
        (
            f"{_DAY} (?:of |de )?{_ANY_MONTH} (?:de )?{_YEAR}",
            f"{_MONTH} {_DAY} {_YEAR}",
            f"{_ANY_MONTH} de {_YEAR}",
            f"(?:{_MONTH}|{_OCCASION}) (?:of )?(?:{_YEAR}(?:[/-][0-9]+)?|(?:last|this) year)",
            f"(?:last|this) (?:{_FULL_MONTH}|{_OCCASION}|week|month|year)",
            "today|yesterday",
            rf"(?:[0-9]{{1,2}}[./-]){{1,2}}{_YEAR}",
            rf"{_YEAR}[./–年-][0-9./–年月日-]{{0,20}}",
            f"{_YEAR}s?",
            _FULL_MONTH,
        )
    )
)
_IN = "(?:in|on|at|during|from)"
_EXPRESSION = re.compile(
    r"(?P<negated>(?:but )?(?:not|except) )?(?:(?:taken|shot) )?(?:"
    rf"(?P<opening>between|after|since|{_IN})? ?(?P<first>{_DATE})"
    r" (?P<link>to|until|till|through|(?:and |but )?before|and|[-–]|\.\.)"
    rf" (?P<last>{_DATE})"
    rf"|(?P<lead>before|after|since|until|{_IN})? ?(?P<date>{_DATE})"
    r") "
)
_ALTERNATIVE = re.compile(rf"(?:or|and) (?:{_IN} )?(?P<date>{_DATE}) ")


def read_date(sentence: Sentence) -> Found | None:
    """One for each query, since two filters of a kind would be alternatives."""
    if any(it.kind == "taken" and not it.negated for it in sentence.filters):
        return None
    if sentence.is_prose:
        return None  # its dates are part of the story, and old prints have the day of their scan
    passed = 0  # no part of a date that was left alone is a date by itself
    for start, end, found in sentence.matches(_EXPRESSION):
        if start < passed or (found[0][0].isdigit() and sentence.word(start - 1) in _NUMBERED):
            continue
        lead, dates = _lead_and_dates(found)
        position = found.end()
        while lead not in _OPEN and (more := _ALTERNATIVE.match(found.string, position)):
            dates.append(more["date"])
            position, end = more.end(), end + more[0].count(" ")
        if _is_plain(sentence, start, end, lead, dates[0]):
            try:
                values = [_value(lead, it, sentence.known("taken")) for it in dates]
            except UsageError:
                return None  # no part of a wrong date is the date that was meant
            filters = (Filter("taken", it, bool(found["negated"])) for it in values)
            return Found(start, end, tuple(filters))
        passed = end
    return None


def _lead_and_dates(found: re.Match[str]) -> tuple[str, list[str]]:
    if found["date"]:
        return found["lead"] or "", [found["date"]]
    opening, first, last = found["opening"] or "", found["first"], found["last"]
    if found["link"] == "and" and opening != "between":
        is_yearless = is_yearly(first) and not is_yearly(last)  # june and july 2019
        return opening, [f"{first} {last.split()[-1]}" if is_yearless else first, last]
    lead = "after" if opening == "after" else opening and "in"
    return lead + " before" * found["link"].endswith("before"), [f"{first}..{last}"]


def _is_plain(sentence: Sentence, start: int, end: int, lead: str, date: str) -> bool:
    before, after = sentence.word(start - 1), sentence.word(end)
    is_last = sentence.ends_at(end) or (after in _MEDIA and sentence.ends_at(end + 1))
    ends_clause = is_last or (after in PREPOSITIONS and after != "of")
    if before in _OF_THE_THING or before in _OPEN or date.startswith(("the last", "the this")):
        return False
    if not lead and (before in ARTICLES or (date.startswith("the ") and not is_last)):
        return False  # a July 2019 calendar
    if is_yearly(date):
        return lead in ("in", "during") and ends_clause
    if _ONLY_YEARS.fullmatch(date.replace("..the ", "..").removesuffix("s")):
        if lead in ("in", "during"):
            return ends_clause or (start == 0 and not date.endswith("s"))
        if sentence.is_description and start:
            return False  # a car from 1950
        return ends_clause if lead else is_last and not _is_a_name(sentence, start, end)
    if date in ("today", "yesterday"):
        return is_last or start == 0 or (bool(lead) and ends_clause)
    if not re.search(_YEAR, date):
        return ends_clause or (start == 0 and after != "of" and not date.startswith("this"))
    return True


def _is_a_name(sentence: Sentence, start: int, end: int) -> bool:
    """The photos in a folder called `Regatta 2019` are wanted, whatever their dates."""
    phrase = " ".join(it.text for it in sentence.terms[start - 1 : end]) if start else ""
    return bool(phrase) and sentence.names(phrase, "folder", "keyword", "album")


def _value(lead: str, date: str, known: Known) -> str:
    """In numbers where it can be, so that what is shown says which days were meant."""
    date = re.sub(r"\bthe ", "", date)
    found = spans_here(date, known)
    if is_yearly(date):
        return date.title()
    if not is_plausible(found):
        raise UsageError(f"No photo is from {date}.")
    start, end = found[0][0], found[-1][1]
    if ".." in date and lead.endswith((" before", "after")):
        first, last = date.split("..", 1)
        start = spans_here(first, known)[-1][1] if lead.startswith("after") else start
        end = spans_here(last, known)[0][0] if lead.endswith("before") else end
    elif lead in _OPEN:
        edges = (None, start), (end, None), (start, None), (None, end)
        start, end = edges[_OPEN.index(lead)]
    elif len(found) > 1:
        return date
    value = written((start, end))
    spans_here(value, known)  # nothing lies after 2019 and before 2020
    return value
