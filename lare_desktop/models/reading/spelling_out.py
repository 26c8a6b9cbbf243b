"""One line's letters: how far to trust them, and where its words begin and end."""

import itertools
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.words import is_unspaced
from lare_desktop.models.reading.lines import Line, cut_out
from lare_desktop.models.reading.networks import Letter, Networks

# The mean certainty of a line's letters. Textures and unknown scripts lie mostly below the first.
_LEGIBLE = 0.7
_PLAIN = 0.9
_CLEARLY_BETTER = 0.1  # `96` reads as well upside down, so a tie goes to the upright reading
_SPACE = 0.05  # the chance from which two letters are parted; signs set their words close
_SPACE_IN_NUMBER = 0.4  # a search mends a word that is torn apart, but not a number


class Reading(NamedTuple):
    line: Line
    letters: list[Letter]

    @property
    def certainty(self) -> float:
        return fmean([it.certainty for it in self.letters] or [0])

    @property
    def weight(self) -> float:
        """Upside down, a line gives fewer letters, and less certain ones."""
        return sum(it.certainty**2 for it in self.letters if it.text.isalnum())

    @property
    def is_legible(self) -> bool:
        """The shorter it is, the likelier a texture gives it by chance."""
        count = sum(it.text.isalnum() for it in self.letters)
        return count > 1 and self.certainty >= (_LEGIBLE if count > 3 else _PLAIN)

    @property
    def is_plain(self) -> bool:
        return self.certainty >= _PLAIN and self.weight > 0

    def words(self) -> Iterator[tuple[str, float, float]]:
        """Each with its start and end, as fractions of the line's length."""
        letters = self.letters
        breaks = [at for at in range(1, len(letters)) if _are_parted(letters[at - 1], letters[at])]
        edges = [0.0, *((letters[at - 1].place + letters[at].place) / 2 for at in breaks), 1.0]
        reach = self.line.height / self.line.length  # no letter extends further from its middle
        for number, (first, end) in enumerate(itertools.pairwise([0, *breaks, len(letters)])):
            yield (
                "".join(it.text for it in letters[first:end]),
                max(edges[number], letters[first].place - reach),
                min(edges[number + 1], letters[end - 1].place + reach),
            )


def read_line(networks: Networks, pixels: Pixels, line: Line) -> Reading:
    return Reading(line, networks.letters(cut_out(pixels, line)))


def best_reading(networks: Networks, pixels: Pixels, line: Line) -> Reading:
    """For a line that may be upside down."""
    first = read_line(networks, pixels, line)
    if first.certainty >= _PLAIN and any(it.text.isalpha() for it in first.letters):
        return first
    second = read_line(networks, pixels, line.upside_down())
    return second if second.certainty > first.certainty + _CLEARLY_BETTER else first


def _are_parted(before: Letter, after: Letter) -> bool:
    least = _SPACE if (before.text + after.text).isalpha() else _SPACE_IN_NUMBER
    return after.space_before > least or is_unspaced(before.text) or is_unspaced(after.text)
