"""`caption:`, words of a photo's title or caption."""

import re
from collections.abc import Sequence

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known, folded, typeable
from lare_desktop.search.query.filters.known import longest_phrase

_MOST_WORDS = 20  # enough to tell any two captions apart, and SQLite's expressions have a limit
_LONGEST_WORD = 200  # as SQLite's patterns have
_LONGEST_CHOICE = 80  # characters: a longer caption is prose, and no use in a list
_MOST_CHOICES = 2000  # more than anyone scrolls through; a library may have a caption a photo


class Caption(FilterKind):
    name = "caption"
    facet = Facet.of_counts(
        "SELECT coalesce(title, caption) AS label, count(*) AS files FROM descriptions"
        f" WHERE length(label) <= {_LONGEST_CHOICE} GROUP BY label"
        f" ORDER BY files DESC LIMIT {_MOST_CHOICES}"
    )

    def condition(self, value: str, known: Known) -> Condition:
        """Each word must begin a word of the caption: `cat` is in "cats", and not in "vacation"."""
        words = typeable(folded(value)).split()[:_MOST_WORDS] or [folded(value)]
        patterns = tuple(_pattern(word[:_LONGEST_WORD]) for word in words)
        tests = " AND ".join(["' ' || folded_caption GLOB ?"] * len(words))
        sql = f"EXISTS (SELECT 1 FROM descriptions WHERE file_id = files.id AND {tests})"
        return Condition(sql, patterns)

    def length_of_value(self, words: Sequence[str], known: Known) -> int:
        return longest_phrase([folded(it) for it in words], "folded_caption", "descriptions", known)


def _pattern(word: str) -> str:
    literal = re.sub(r"[*?[]", r"[\g<0>]", word)
    return f"*[^a-z0-9]{literal}*" if re.match("[a-z0-9]", word) else f"*{literal}*"
