"""`text:`, words that can be read in the photo, in any order."""

from lare_desktop.core.filters import Condition
from lare_desktop.search.query.filters.base import FilterKind, Known


class Text(FilterKind):
    name = "text"

    def condition(self, value: str, known: Known) -> Condition:
        from lare_desktop.store.text import holds_text  # the window must not load SQLite

        return holds_text(value)
