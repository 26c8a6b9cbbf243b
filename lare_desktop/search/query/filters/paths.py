"""`folder:` and `name:`, any part of a file's path."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from lare_desktop.core.filters import Condition
from lare_desktop.search.query.filters.base import QUOTE, Choices, FilterKind, Known, folded
from lare_desktop.search.query.filters.known import has_phrase, longest_phrase
from lare_desktop.store.paths import folded_path

_COUNTED = """SELECT folders.path, directories.path, files FROM
    (SELECT directory_id, count(*) AS files FROM files GROUP BY directory_id)
    JOIN directories ON directories.id = directory_id JOIN folders ON folders.id = folder_id"""


class Folder(FilterKind):
    name = "folder"
    known = "SELECT (SELECT folded_folder FROM files WHERE directory_id = d.id) FROM directories d"

    def condition(self, value: str, known: Known) -> Condition:
        return Condition("instr(folded_folder || '/', ?)", (folded_path(folded(value)),))

    def names(self, value: str, known: Known) -> bool:
        phrase = folded_path(folded(value)).strip("/")
        return any(phrase in it and has_phrase(it, phrase) for it in known)

    def choices(self, known: Known) -> Choices:
        """The name of each folder from the watched ones down, with all the files below it."""
        counts: Counter[str] = Counter()
        for top, path, files in known.rows(_COUNTED):
            above = len(PurePath(os.fsdecode(top)).parts) - 1
            for name in {*PurePath(path.decode(errors="replace")).parts[above:]}:
                counts[max(QUOTE.split(name), key=len)] += files  # a value can hold no quotes
        return list(counts.items())


class FileName(FilterKind):
    name = "name"

    def condition(self, value: str, known: Known) -> Condition:
        return Condition("instr(folded_name, ?)", (folded(value),))

    def length_of_value(self, words: Sequence[str], known: Known) -> int:
        return longest_phrase([folded(it) for it in words], "folded_name", "files", known)
