"""Reading queries with one library's own names in mind."""

from collections import defaultdict

from lare_desktop.core.filters import Condition
from lare_desktop.core.results import Facets
from lare_desktop.search.query.filters.base import FilterKind, Filters, Known
from lare_desktop.search.query.parsing import Query, parse
from lare_desktop.search.query.suggestions import Suggestion, suggest
from lare_desktop.store import search_reads
from lare_desktop.store.database import Database, change_count, column


class QueryReader:
    def __init__(self, db: Database, kinds: Filters) -> None:
        self._db, self._kinds = db, kinds
        self._known: dict[str, tuple[int, Known]] = {}

    def understand(self, query: str | Query) -> Query:
        return parse(query, self._kinds) if isinstance(query, str) else query

    def condition(self, query: Query) -> Condition:
        """What a file must meet to pass the query's filters."""
        kinds = {kind.name: kind for kind in self._kinds}
        alternatives: dict[object, list[Condition]] = defaultdict(list)
        for each in query.filters:
            condition = kinds[each.kind].condition(each.value, self._values(kinds[each.kind]))
            if each.negated:  # a photo with no camera is not from that camera
                alternatives[each].append(condition._replace(sql=f"({condition.sql}) IS NOT TRUE"))
            else:
                alternatives[each.kind].append(condition)
        required = [Condition.joined("OR", it) for it in alternatives.values()]
        return Condition.joined("AND", [Condition(), *required])

    def suggestions(self, query: str | Query) -> list[Suggestion]:
        return suggest(self.understand(query), {kind: self._values(kind) for kind in self._kinds})

    def facets(self) -> Facets:
        facets = {kind.name: kind.facet for kind in self._kinds if kind.facet}
        return Facets({name: search_reads.counts(self._db, it) for name, it in facets.items()})

    def _values(self, kind: FilterKind) -> Known:
        """Read again only once the library has changed."""
        if kind.known is None:
            return ()
        changes = change_count(self._db)
        if self._known.get(kind.name, (None,))[0] != changes:
            self._known[kind.name] = changes, frozenset(column(self._db, kind.known))
        return self._known[kind.name][1]
