"""`camera:`, words of its name in any order: `canon 5d` is the Canon EOS 5D."""

import json

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known, folded, typeable
from lare_desktop.search.query.filters.known import distinct

# Parts of cameras' names that do not mean a camera by themselves.
_ORDINARY_WORDS = {"camera", "digital", "touch", "zoom", "mark", "plus", "mini", "ultra", "edge"}


class Camera(FilterKind):
    name = "camera"
    known = distinct("camera", "contents")
    facet = Facet("camera")

    def condition(self, value: str, known: Known) -> Condition:
        words = typeable(folded(value)).split() or [value]
        names = sorted(it for it in known if all(word in folded(it) for word in words))
        sql = "camera IN (SELECT value FROM json_each(?))"
        return Condition(sql, (json.dumps(names),), reads_contents=True)

    def names(self, value: str, known: Known) -> bool:
        """Whole words in their order, so that `camera:iphone apple` still looks for apples."""
        words = folded(value).split()
        return any([it for it in folded(name).split() if it in words] == words for name in known)

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        words = folded(phrase)
        return _could_name_one(words) and any(f" {words} " in f" {folded(it)} " for it in known)


def _could_name_one(words: str) -> bool:
    has_letters_and_digits = words.isalnum() and not (words.isalpha() or words.isdigit())
    is_long = len(words) > 3 and not words.isdigit()
    return (is_long or has_letters_and_digits) and words not in _ORDINARY_WORDS
