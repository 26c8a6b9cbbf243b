"""All that a search is asked."""

import pickle
from dataclasses import dataclass, field

from lare_desktop.core.results import Example
from lare_desktop.search.query.parsing import Query


@dataclass(frozen=True)
class SearchRequest:
    query: Query = field(default_factory=Query)
    example: bytes | None = None  # a pickled Example, which spares the window NumPy's import
    by_date: bool = False

    @property
    def is_ranked(self) -> bool:
        """False if it has only filters, or nothing."""
        return bool(self.query.words or self.query.negatives or self.example)

    def like(self) -> Example | None:
        return pickle.loads(self.example) if self.example else None
