"""When a typed word counts as one that was read.

A word that was read is indexed under keys, a typed word asks for keys, and they match if they share
one. So a search is a few look-ups, however many words the library holds. The keys are:

    wi fi       its parts: runs of letters, runs of digits, single Chinese or Japanese characters
    =wifi       its parts together
    ~ho_se      any one letter may be wrong
    ~exit       digits in place of the letters that they look like: `EX1T`
    ~sale       it and the next word together, which may be one that was torn apart: `SA LE`
    +saletoday  the rest of a long word, which may be several that ran together: `BIGSALETODAY`

Keys are stored, so a change here needs a new version of the `text` analyser.
"""

import functools
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lare_desktop.core.text import fold
from lare_desktop.core.words import UNSPACED, is_unspaced, unpacked

_PART = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
_LOOK_ALIKES = (str.maketrans("0158", "oisb"), str.maketrans("0158", "olsb"))
_SHORTEST_MISREAD = 5  # a shorter word is one letter from many others: cake, lake, take, care
_SHORTEST_PIECE = 4  # of a run: `cat` is inside too many words
_SHORTEST_RUN = 8  # below this, a word that holds another is nearly always one word: par|king
_SHORTEST_BEFORE = 2  # letters of a run before a piece: NO|SMOKING
_LONGEST_WORD = 40  # keys grow with the square of the length
_MOST_PARTS = 64  # of a typed word, which in Chinese may be a whole page
_MOST_TERMS = 24  # a photo that holds this many of a query's longest words is the one meant


class Term(NamedTuple):
    """A typed word. Nothing is left of it but letters and digits."""

    parts: tuple[str, ...]
    exact: frozenset[str]
    near: frozenset[str]
    beginnings: tuple[str, ...]  # of keys

    @property
    def forgives_a_part(self) -> bool:
        """In Chinese and Japanese, a misread letter is a whole part."""
        return len(self.parts) >= _SHORTEST_MISREAD and all(map(is_unspaced, self.parts))

    def could_be_in(self, parts: tuple[str, ...], following: tuple[str, ...]) -> bool:
        """Spares making most words' keys: a wrong letter leaves one end of the term whole."""
        read, typed = "".join(parts + following), "".join(self.parts)
        return len(parts) > 1 or typed[:2] in read or typed[-2:] in read


@functools.lru_cache(maxsize=16_384)  # the words of a hundred receipts
def parts_of(word: str) -> tuple[str, ...]:
    return tuple(_PART.findall(fold(word)))


def keys_of(word: str) -> frozenset[str]:
    """Those of a word that was read, other than its parts."""
    parts = parts_of(word)
    whole = "".join(parts)
    keys = {f"={whole}"} if len(parts) > 1 else set()
    if len(parts) > 1 and _is_spelled(whole):
        keys.update(f"~{whole.translate(it)}" for it in _LOOK_ALIKES)
    for form in filter(_is_spelled, {whole, *parts}):
        if len(form) >= _SHORTEST_MISREAD:
            keys.update(_with_blank(form, replacing=1))
        if len(form) >= _SHORTEST_RUN:
            starts = (0, *range(_SHORTEST_BEFORE, len(form) - _SHORTEST_PIECE + 1))
            keys.update(f"+{form[start:]}" for start in starts)
    return frozenset(keys)


def key_of_pair(first: str, second: str) -> str:
    """Empty if the two cannot be halves of a word."""
    whole = "".join(parts_of(first) + parts_of(second))
    return f"~{whole}" if len(whole) >= _SHORTEST_PIECE and _is_spelled(whole) else ""


def indexed_form(finding: Any, checksum: Any) -> str | None:
    """The parts in reading order, and then the other keys. A garbled finding has none."""
    if zlib.crc32(finding) != checksum:
        return None
    words = [word.text for line in unpacked(finding) for word in line]
    parts = [part for word in words for part in parts_of(word)]
    keys = set(map(key_of_pair, words, words[1:])).union(*map(keys_of, words))
    return " ".join([*parts, *sorted(keys)])


def terms_of(typed: str, *, phrase: bool = False) -> list[Term]:
    """In the order typed. Of a very long query, the beginning or the longest words."""
    words = [parts for word in typed.split() if (parts := parts_of(word)[:_MOST_PARTS])]
    wholes = ["", *("".join(parts) for parts in words), ""]
    places: Sequence[int] = range(len(words))
    if not phrase:
        places = sorted(places, key=lambda at: -len(wholes[at + 1]))
    return [_term(words[at], *wholes[at : at + 3]) for at in sorted(places[:_MOST_TERMS])]


def _term(parts: tuple[str, ...], before: str, whole: str, after: str) -> Term:
    near, beginnings = set(), []
    if _is_spelled(whole):
        near.add(f"~{whole}")
        if len(whole) >= _SHORTEST_PIECE:
            near.add(f"{whole}s")
        if len(whole) >= _SHORTEST_MISREAD:
            near.update(_with_blank(whole, replacing=1), _with_blank(whole, replacing=0))
        if len(whole) > _SHORTEST_MISREAD:
            near.update(whole[:at] + whole[at + 1 :] for at in range(len(whole)))
    runs = [before + whole] * bool(before) + [whole + after] * bool(after)
    runs += [before + whole + after] * bool(before and after)
    near.update(runs)
    for piece in filter(_is_spelled, [whole, *runs]):
        if len(piece) >= _SHORTEST_PIECE:
            beginnings.append(f"+{piece}")
    return Term(parts, frozenset({whole, f"={whole}"}), frozenset(near), tuple(beginnings))


def _is_spelled(form: str) -> bool:
    """A number with a wrong digit is another number."""
    letters = sum(map(str.isalpha, form))
    return len(form) <= _LONGEST_WORD and 2 * letters > len(form) and not is_unspaced(form)


def _with_blank(form: str, replacing: int) -> Iterator[str]:
    return (f"~{form[:at]}_{form[at + replacing :]}" for at in range(len(form) + 1 - replacing))
