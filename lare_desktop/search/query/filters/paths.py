"""`folder:` and `name:`, any part of a file's path."""

from lare_desktop.core.filters import Condition
from lare_desktop.search.query.filters.base import FilterKind, Known, folded
from lare_desktop.store.paths import folded_path


class Folder(FilterKind):
    name = "folder"

    def condition(self, value: str, known: Known) -> Condition:
        return Condition("instr(folded_folder || '/', ?)", (folded_path(folded(value)),))


class FileName(FilterKind):
    name = "name"

    def condition(self, value: str, known: Known) -> Condition:
        return Condition("instr(folded_name, ?)", (folded(value),))
