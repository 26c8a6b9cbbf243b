"""The filters that plain words seem to mean. They are only offered: turkey may be a bird."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.core.formats import FORMATS
from lare_desktop.core.text import fold
from lare_desktop.search.query.parsing import Query, new_filter, unparse

_WORDS_READ = 40  # a longer query is a description, and this runs at every keystroke
_LONGEST_PHRASE = 5
_PUNCTUATION = ",.;!?()\"'“”„«»"
_LEAD_INS = ("in", "at", "near", "from", "on", "during", "with")
_PHOTO_YEARS = range(1826, 2100)
_TYPE_WORDS = {*FORMATS, "jpg", "heif", "tif", "dng", "nef", "cr2", "cr3", "arw"}
# Parts of cameras' names that do not mean a camera by themselves.
_ORDINARY_WORDS = {"camera", "digital", "touch", "zoom", "mark", "plus", "mini", "ultra", "edge"}


@dataclass(frozen=True)
class Suggestion:
    filter: Filter
    words: str  # the words that it replaces
    query: str  # the whole query, with the filter in their place


def suggest(
    query: Query, place_names: Collection[str], cameras: Collection[str]
) -> list[Suggestion]:
    """In the order of the words. `place_names` are folded, and both lists are the library's."""
    words = query.words.split()
    camera_names = [f" {fold(camera)} " for camera in cameras]
    suggestions: dict[Filter, Suggestion] = {}
    start = 0
    while start < min(len(words), _WORDS_READ):
        # The longest phrase wins, so that `new york` does not also offer York.
        for end in range(min(start + _LONGEST_PHRASE, len(words)), start, -1):
            phrase = " ".join(words[start:end]).strip(_PUNCTUATION + " ")
            if meanings := _meanings(phrase, place_names, camera_names):
                break
        for meaning in meanings:
            if meaning not in query.filters:
                suggestions.setdefault(meaning, _applied(query, meaning, start, end))
        start = end
    return list(suggestions.values())


def _meanings(phrase: str, place_names: Collection[str], cameras: list[str]) -> list[Filter]:
    folded = fold(phrase)
    meanings = []
    with suppress(UsageError):
        taken = new_filter("taken", phrase)
        if all(date.year in _PHOTO_YEARS for date in (taken.start, taken.end) if date):
            meanings.append(taken)
    if folded in place_names:
        meanings.append(new_filter("place", phrase))
    if _could_name_a_camera(folded) and any(f" {folded} " in camera for camera in cameras):
        meanings.append(new_filter("camera", phrase))
    if folded in _TYPE_WORDS:
        meanings.append(new_filter("type", phrase))
    return meanings


def _could_name_a_camera(folded: str) -> bool:
    has_letters_and_digits = folded.isalnum() and not (folded.isalpha() or folded.isdigit())
    is_long = len(folded) > 3 and not folded.isdigit()
    return (is_long or has_letters_and_digits) and folded not in _ORDINARY_WORDS


def _applied(query: Query, meaning: Filter, start: int, end: int) -> Suggestion:
    words = query.words.split()
    if start and words[start - 1].lower() in _LEAD_INS:  # `beach in kyoto` leaves `beach`
        start -= 1
    rest = " ".join(words[:start] + words[end:])
    applied = replace(query, words=rest, filters=(*query.filters, meaning))
    return Suggestion(meaning, " ".join(words[start:end]), unparse(applied))
