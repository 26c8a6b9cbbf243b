"""The words of a query as the rules see them, and what a rule makes of some."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lare_desktop.core.filters import Filter
from lare_desktop.search.query.dates.periods import spelt
from lare_desktop.search.query.filters.base import Filters, Known
from lare_desktop.search.query.filters.known import Knowledge
from lare_desktop.search.query.parsing import Term

PUNCTUATION = ",.;!?()"
PHRASE = '"'  # stands for a phrase in quotes, which no rule reads
_SHORTEST_PROSE = 6  # words: `beach on 3 July 2019.` is still a search


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES = word_set("a an the this that these those his her its their some several one two three")
PREPOSITIONS = word_set(
    "in on at by near with from to of for under over behind beside inside outside around along"
    " across through during into onto against next above below between among"
)
# What follows one of these is written on something in the photo.
CITING = word_set(
    "say says saying said read reads reading written labeled labelled marked titled called named"
    " word words text showing shows displaying"
)


class Found(NamedTuple):
    """The words from `start` to before `end`, and what they mean."""

    start: int
    end: int
    filters: tuple[Filter, ...] = ()
    negatives: tuple[str, ...] = ()


@dataclass
class Sentence:
    terms: Sequence[Term]
    filters: Sequence[Filter]  # typed, or read so far
    is_narrowed: bool  # it has a filter or a negative
    kinds: Filters
    knowledge: Knowledge

    @cached_property
    def words(self) -> list[str]:
        """Folded, with no punctuation around them."""
        return [PHRASE if it.is_phrase else _bare(it.text) for it in self.terms]

    @property
    def is_description(self) -> bool:
        """People search for `beach without people`, and describe `a man without a shirt`."""
        return self.word(0) in ARTICLES | {"there"}

    @property
    def is_prose(self) -> bool:
        """A whole sentence with its full stop, as a caption is written and a search is not."""
        return len(self.terms) >= _SHORTEST_PROSE and bool(re.search(r"\w\.$", self.terms[-1].text))

    def word(self, index: int) -> str:
        """Empty beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def ends_at(self, index: int) -> bool:
        return self.word(index) in ("", PHRASE)

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, int, re.Match[str]]]:
        """The match at each word that has one. The pattern takes a space after its last word."""
        for start in range(len(self.words)):
            if found := pattern.match(" ".join(self.words[start:]) + " "):
                yield start, start + found[0].count(" "), found

    def known(self, kind: str) -> Known:
        return self.knowledge(next(it for it in self.kinds if it.name == kind))

    def names(self, phrase: str, *kinds: str) -> bool:
        """Whether one of these kinds of filter knows something of this name in the library."""
        return any(it.names(phrase, self.knowledge(it)) for it in self.kinds if it.name in kinds)


def _bare(word: str) -> str:
    return spelt(word).replace(" ", "").strip(PUNCTUATION) or word
