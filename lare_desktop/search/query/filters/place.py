"""`place:`, any name of a town, region, country or continent."""

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known, folded

_NAMES = "places, json_each(names)"


class Place(FilterKind):
    name = "place"
    known = f"SELECT DISTINCT value FROM {_NAMES}"
    facet = Facet("label", "JOIN places ON places.id = place")

    def condition(self, value: str, known: Known) -> Condition:
        named = f"SELECT places.id FROM {_NAMES} WHERE value = ?"
        return Condition(f"place IN ({named})", (folded(value),))

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        return folded(phrase) in known
