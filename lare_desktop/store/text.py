"""Finding pictures by the words that were read in them, and those words' places."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lare_desktop.core.filters import Condition
from lare_desktop.core.geometry import Box
from lare_desktop.core.words import Lines, as_text, unpacked
from lare_desktop.store.database import Database, column
from lare_desktop.store.findings import read_findings
from lare_desktop.store.spelling import Term, key_of_pair, keys_of, parts_of, terms_of

ANALYSER, VERSION = "text", 1

_HOLDING = "SELECT rowid FROM picture_text WHERE picture_text MATCH ?"
_LEAST_FILLED = 0.25  # of a box around several words; an emptier one would point at nothing


class _Span(NamedTuple):
    """Neighbouring words of a picture, and the typed words that they match."""

    first: int
    last: int
    terms: range
    exact: bool


def find_text(db: Database, words: str, *, phrase: bool = False) -> dict[int, bool]:
    """The pictures whose text holds all of these words, and whether it was read just so.

    With `phrase`, the words must follow each other.
    """
    terms = terms_of(words, phrase=phrase)
    found: set[int] = set()
    # The longest word is likely the rarest, so most queries end after a look-up or two.
    for done, term in enumerate(sorted(terms, key=lambda it: -len("".join(it.parts)))):
        holding = column(db, _HOLDING, _nearly(term))
        found = found.intersection(holding) if done else set(holding)
        if not found:
            break
    if not found:
        return {}
    exact = set(column(db, _HOLDING, " AND ".join(map(_exactly, terms))))
    if phrase and len(terms) > 1:
        in_a_row = set(column(db, _HOLDING, _quoted(it for term in terms for it in term.parts)))
        doubtful = _lines_of(db, found - exact).items()
        misread = [picture for picture, lines in doubtful if _has_phrase(lines, terms)]
        return dict.fromkeys(misread, False) | dict.fromkeys(in_a_row, True)
    return {picture: picture in exact for picture in found}


def holds_text(words: str) -> Condition:
    """For files of which a frame holds all of these words."""
    query = " AND ".join(map(_nearly, terms_of(words))) or _quoted([])
    frames = f"SELECT content_id FROM frames WHERE picture_id IN ({_HOLDING})"
    return Condition(f"files.content_id IN ({frames})", (query,))


def boxes_of(db: Database, picture: int, words: str) -> tuple[Box, ...]:
    """Where these words are, with one box for those that follow each other. The best is first."""
    lines = _lines_of(db, [picture]).get(picture, [])
    boxes = [word.box for line in lines for word in line]
    ranked, taken = [], set[int]()
    spans = _spans(lines, terms_of(words))
    for span in sorted(spans, key=lambda it: (-len(it.terms), not it.exact)):
        if taken.isdisjoint(places := range(span.first, span.last + 1)):
            taken.update(places)
            joined = _joined([boxes[at] for at in places])
            ranked += [(len(span.terms), span.exact, box.area, box) for box in joined]
    return tuple(box for *_, box in sorted(ranked, reverse=True))


def text_of(db: Database, picture: int) -> str | None:
    """Line by line, or None if there is none."""
    return as_text(_lines_of(db, [picture]).get(picture, [])) or None


def _lines_of(db: Database, pictures: Iterable[int]) -> dict[int, Lines]:
    found = read_findings(db, ANALYSER, VERSION, pictures)
    return {picture: unpacked(data) for picture, data in found.items()}


def _joined(boxes: list[Box]) -> list[Box]:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    around = Box(min(x0), min(y0), max(x1), max(y1))
    return [around] if sum(it.area for it in boxes) >= _LEAST_FILLED * around.area else boxes


def _quoted(keys: Iterable[str]) -> str:
    """Keys hold no quote, so this is text to FTS5 whatever was typed."""
    return f'"{" ".join(keys)}"'


def _exactly(term: Term) -> str:
    return f"({' OR '.join({_quoted(term.parts), *(_quoted([it]) for it in term.exact)})})"


def _nearly(term: Term) -> str:
    ways = [_exactly(term), *(_quoted([it]) for it in term.near)]
    ways += [f"{_quoted([it])}*" for it in term.beginnings]
    if term.forgives_a_part:
        parts = term.parts
        ways += [_quoted(parts[1:]), _quoted(parts[:-1])]
        inner = range(1, len(parts) - 1)
        ways += [f"NEAR({_quoted(parts[:at])} {_quoted(parts[at + 1 :])}, 1)" for at in inner]
    return f"({' OR '.join(ways)})"


def _has_phrase(lines: Lines, terms: Sequence[Term]) -> bool:
    return any(len(span.terms) == len(terms) for span in _spans(lines, terms))


def _spans(lines: Lines, terms: Sequence[Term]) -> Iterator[_Span]:
    """Each match of a term, and each longest chain of matches that ends in it."""
    words = [word.text for line in lines for word in line]
    ending: dict[int, _Span] = {}  # the previous term's, by their last word
    for number, term in enumerate(terms):
        previous, ending = ending, {}
        for first, last, exact in _matches(words, term):
            span = _Span(first, last, range(number, number + 1), exact)
            # Two typed words share one that was read, if the reader ran them together.
            if before := previous.get(first - 1) or previous.get(first):
                chain = range(before.terms.start, number + 1)
                span = _Span(before.first, last, chain, exact and before.exact)
            ending.setdefault(last, span)
            yield span


def _matches(words: list[str], term: Term) -> Iterator[tuple[int, int, bool]]:
    """As the index would answer: the first and last word, and whether they are exact."""
    if len(term.parts) > 1:
        yield from _matches_of_parts(words, term)
    for at, (word, following) in enumerate(itertools.pairwise([*words, ""])):
        if term.could_be_in(parts_of(word), parts_of(following)):
            keys = keys_of(word).union(parts_of(word))
            if keys & term.exact:
                yield at, at, True
            elif keys & term.near or any(key.startswith(term.beginnings) for key in keys):
                yield at, at, False
            elif following and key_of_pair(word, following) in term.near:
                yield at, at + 1, False


def _matches_of_parts(words: list[str], term: Term) -> Iterator[tuple[int, int, bool]]:
    parts = [part for word in words for part in parts_of(word)]
    owners = [at for at, word in enumerate(words) for _ in parts_of(word)]
    length, forgiven = len(term.parts), int(term.forgives_a_part)
    for start in range(-forgiven, len(parts) - length + 1 + forgiven):
        read = parts[start : start + length] if start >= 0 else ["", *parts[: length - 1]]
        wrong = sum(a != b for a, b in itertools.zip_longest(read, term.parts))
        if wrong <= forgiven:
            yield owners[max(start, 0)], owners[min(start + length, len(parts)) - 1], not wrong
