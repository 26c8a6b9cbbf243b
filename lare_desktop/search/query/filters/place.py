"""`place:`, any name of a town, region, country or continent, or a place written in the tags."""

import json
from collections import Counter

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import Choices, FilterKind, Known, alike, folded
from lare_desktop.search.query.filters.labels import counted_labels, known_labels, labelled

_LOCATED = (
    "SELECT label, files FROM (SELECT place, count(*) AS files FROM files GROUP BY place)"
    " JOIN places ON places.id = place"
)


class Place(FilterKind):
    name = "place"
    known = known_labels("place")  # the gazetteer's names are many, and are asked for one by one
    facet = Facet.of_counts(f"{_LOCATED} UNION ALL {counted_labels('place')}")

    def condition(self, value: str, known: Known) -> Condition:
        located = json.dumps(_places_named(value, known))
        by_position = Condition("place IN (SELECT value FROM json_each(?))", (located,))
        if written := alike(value, known):
            return Condition.joined("OR", [by_position, labelled("place", written, known)])
        return by_position

    def names(self, value: str, known: Known) -> bool:
        return bool(_places_named(value, known) or alike(value, known))

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        return self.names(phrase, known)

    def choices(self, known: Known) -> Choices:
        """Also the countries, which end the labels of towns."""
        counts = Counter(dict(super().choices(known)))
        countries: Counter[str] = Counter()
        for label, files in known.rows(_LOCATED):
            countries[label.rpartition(", ")[2]] += files
        return list((counts | countries).items())


def _places_named(value: str, known: Known) -> list[int]:
    """Asks by the first word, so that one answer serves every phrase that begins with it."""
    name = folded(value)
    word = name.partition(" ")[0]
    query = (
        "SELECT value, places.id FROM places, json_each(names)"
        " WHERE instr(names, ?) AND instr(value, ?) = 1"
    )
    in_json = json.dumps(word, ensure_ascii=False)[:-1]  # spares most places their parsing
    return [place for spelling, place in known.rows(query, in_json, word) if spelling == name]
