"""What should not be there: `beach without people`, but not `no parking sign`."""

import re

from lare_desktop.core.filters import Filter
from lare_desktop.search.query.plain.media import MEDIA_FILTERS
from lare_desktop.search.query.plain.sentence import (
    ARTICLES,
    CITING,
    PREPOSITIONS,
    PUNCTUATION,
    Found,
    Sentence,
    word_set,
)

_CUE = re.compile(r"(?:but |and )?(?:without|with no|no|except(?: for)?) |but not ")
_LONGEST_SUBJECT = 3  # words, as in `red fire engines`; more are a clause
_JOINING = word_set("and or nor")
_ENDING = PREPOSITIONS | _JOINING | word_set("but without no except while")
_CLAUSES = word_set("is are was were has have that which who it them longer other more")
_SIGNS = word_set("sign signs signage notice sticker symbol zone allowed")
_FORBIDDEN = word_set("entry exit access outlet vacancy turn turns u-turn way")
_ANYBODY = word_set("anyone anybody one")
_IN_IT = (["in", "it"], ["in", "them"], ["on", "it"], ["on", "them"])


def read_absence(sentence: Sentence) -> Found | None:
    for start, after_cue, cue in sentence.matches(_CUE):
        subjects, end = _subjects(sentence, after_cue)
        if sentence.words[end : end + 2] in _IN_IT:
            end += 2
        if subjects and _is_plain(sentence, start, end, cue[0], subjects):
            return _meaning(sentence, start, end, subjects)
    return None


def _subjects(sentence: Sentence, start: int) -> tuple[list[slice], int]:
    """The things in a list such as `cars, buses or any people`, and where it ends."""
    subjects: list[slice] = []
    past = start
    while True:
        start += sentence.word(start) in ("a", "an", "the", "any")
        end, has_comma = start, False
        while not (has_comma or sentence.ends_at(end) or sentence.word(end) in _ENDING):
            has_comma = sentence.terms[end].text.endswith(",")
            end += 1
        if not 0 < end - start <= _LONGEST_SUBJECT:
            return subjects, past
        subjects.append(slice(start, end))
        past, start = end, end + (sentence.word(end) in _JOINING)
        if start == end and not has_comma:
            return subjects, past


def _is_plain(sentence: Sentence, start: int, end: int, cue: str, subjects: list[slice]) -> bool:
    before = sentence.word(start - 1)
    if before in CITING | ARTICLES | PREPOSITIONS | _CLAUSES | {"or", "but", "and"}:
        return False
    if not all(_is_a_thing(sentence.words[it]) for it in subjects):
        return False
    is_last = sentence.ends_at(end) or sentence.word(end) in ("without", "no", "but", "and")
    first = sentence.word(subjects[0].start)
    if "without" in cue:
        # In a description, what follows may belong to the thing: `without a hat on his head`.
        is_doing = first.endswith("ing") and not (is_last and subjects[0].start == end - 1)
        goes_on = sentence.word(end) in PREPOSITIONS - {"of", "to"} and not sentence.is_description
        return (is_last or goes_on) and not is_doing
    if cue == "no " and (sentence.is_description or first.endswith("ing") or first in _FORBIDDEN):
        return False
    if sentence.is_description and not cue.startswith("but") and first not in {"people", *_ANYBODY}:
        return False
    return is_last and not _SIGNS.intersection(sentence.words)


def _is_a_thing(words: list[str]) -> bool:
    is_a_clause = _CLAUSES.intersection(words) or any(it.endswith("ing") for it in words[1:])
    return not is_a_clause and all(it[0].isalpha() for it in words)


def _meaning(sentence: Sentence, start: int, end: int, subjects: list[slice]) -> Found:
    filters, negatives = [], []
    for where in subjects:
        subject = " ".join(it.text for it in sentence.terms[where]).strip(PUNCTUATION + " ")
        if kind := MEDIA_FILTERS.get(subject.lower().removesuffix("s")):
            filters.append(Filter(kind.kind, kind.value, negated=True))
        elif subject.lower() in _ANYBODY:
            negatives.append("people")
        elif sentence.names(subject, "person"):  # no model knows what they look like
            filters.append(Filter("person", subject, negated=True))
        else:
            negatives.append(subject)
    return Found(start, end, tuple(filters), tuple(negatives))
