"""Which of a query's words name people, keywords, folders, places or albums of this library."""

import functools
from typing import NamedTuple

from lare_desktop.models.samples import bank
from lare_desktop.store import words as index
from lare_desktop.store.database import Database
from lare_desktop.store.name_keys import whole_key
from lare_desktop.store.spelling import parts_of

_LONGEST_NAME = 5  # words
_MOST_WORDS = 12  # a longer query describes a photo, and names nothing
# They join names and things, and are neither.
_JOINING = frozenset(
    "a an and at by during for from in is near of on or the to with".split()  # noqa: SIM905
)


class Name(NamedTuple):
    words: range  # its place in the query
    found: index.Found
    # It was hardly meant as anything else. `cup` in a folder's name may well be chance.
    is_deliberate: bool


def telling(words: list[str]) -> list[str]:
    return [word for word in words if word.lower() not in _JOINING and parts_of(word)]


def names_in(db: Database, words: list[str]) -> list[Name]:
    """From the left, the longest at each place."""
    names: list[Name] = []
    albums = index.album_names(db) if len(words) <= _MOST_WORDS else None
    start = 0
    while albums is not None and start < len(words):
        ends = range(min(start + _LONGEST_NAME, len(words)), start, -1)
        found = (_name(db, words, range(start, end), albums) for end in ends)
        if name := next(filter(None, found), None):
            names.append(name)
        start = name.words.stop if name else start + 1
    return names


def is_everyday(word: str) -> bool:
    """Whether photos are often described by it."""
    return _everyday_words().issuperset(parts_of(word))


def _name(db: Database, words: list[str], span: range, albums: dict[str, str]) -> Name | None:
    own = words[span.start : span.stop]
    if not (telling(own[:1]) and telling(own[-1:])):
        return None
    text = " ".join(own)
    found = index.named(db, text, in_part=True)
    is_distinct = bool(found) and (len(own) > 1 or not is_everyday(text))
    if found and not is_distinct:  # `cup` does not name the folder World Cup
        found = index.named(db, text, in_part=False)
    if album := albums.get(whole_key(text)):
        found = {"album": index.in_album(db, album)} | found
    is_deliberate = is_distinct or not found.keys().isdisjoint({"person", "album"})
    return Name(span, found, is_deliberate) if found else None


@functools.cache
def _everyday_words() -> frozenset[str]:
    return frozenset(" ".join([*bank("things"), *bank("captions")]).lower().split())
