"""Reading queries with one library's own names in mind."""

from collections import defaultdict
from functools import lru_cache, partial

from lare_desktop.core.filters import Condition
from lare_desktop.core.results import Facets
from lare_desktop.search.query.completions import Completion, complete
from lare_desktop.search.query.filters.base import Filters
from lare_desktop.search.query.filters.known import Knowledge, Known
from lare_desktop.search.query.parsing import Query
from lare_desktop.search.query.suggestions import Suggestion, suggest
from lare_desktop.search.query.understanding import understand
from lare_desktop.store.database import Database, change_count, rows

_ANSWERS_KEPT = 256  # several keystrokes' worth: each asks about the same words again


class QueryReader:
    def __init__(self, db: Database, kinds: Filters) -> None:
        self._db, self._kinds = db, kinds
        self._known: tuple[int, Knowledge] | None = None

    def understand(self, query: str | Query) -> Query:
        if isinstance(query, Query):
            return query
        return understand(query, self._kinds, self._knowledge())

    def condition(self, query: Query) -> Condition:
        """What a file must meet to pass the query's filters."""
        kinds, knowledge = {kind.name: kind for kind in self._kinds}, self._knowledge()
        alternatives: dict[object, list[Condition]] = defaultdict(list)
        for each in query.filters:
            condition = kinds[each.kind].condition(each.value, knowledge(kinds[each.kind]))
            if each.negated:  # a photo with no camera is not from that camera
                alternatives[each].append(condition._replace(sql=f"({condition.sql}) IS NOT TRUE"))
            else:
                alternatives[each.kind].append(condition)
        required = [Condition.joined("OR", it) for it in alternatives.values()]
        return Condition.joined("AND", [Condition(), *required])

    def suggestions(self, query: str | Query) -> list[Suggestion]:
        return suggest(self.understand(query), self._kinds, self._knowledge())

    def completions(self, text: str) -> list[Completion]:
        return complete(text, self._kinds, self._knowledge())

    def facets(self) -> Facets:
        return Facets({it.name: rows(self._db, it.facet.sql) for it in self._kinds if it.facet})

    def _knowledge(self) -> Knowledge:
        """Whatever it reads is kept until the library changes."""
        changes = change_count(self._db)
        if self._known is None or self._known[0] != changes:
            ask = lru_cache(_ANSWERS_KEPT)(partial(rows, self._db))
            self._known = changes, {it: Known(it.known, ask) for it in self._kinds}.__getitem__
        return self._known[1]
