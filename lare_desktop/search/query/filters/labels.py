"""`keyword:` and `person:`, the labels that people have given their photos."""

import json
import re
from collections.abc import Sequence

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known, alike, folded
from lare_desktop.search.query.filters.known import distinct


def known_labels(kind: str) -> str:
    return distinct("folded", "labels", f"kind = '{kind}'")


def counted_labels(kind: str) -> str:
    """SQL for each label, in one of its spellings, with its number of files."""
    return (
        "SELECT label, count(DISTINCT file_id) AS files FROM labels"
        f" WHERE kind = '{kind}' GROUP BY folded"
    )


def labelled(kind: str, labels: Sequence[str], known: Known) -> Condition:
    """The files with any of these folded labels, as a byte for each file.

    A condition is run over all files and again for each result. No subquery is quick at both.
    """
    query = (
        "SELECT json_group_array(file_id) FROM labels"
        " WHERE kind = ? AND folded IN (SELECT value FROM json_each(?))"
    )
    files = json.loads(known.column(query, kind, json.dumps(labels))[0])
    marks = bytearray(max(files, default=1))
    for file in files:
        marks[file - 1] = 1
    return Condition("substr(?, files.id, 1) = x'01'", (bytes(marks),))


class Keyword(FilterKind):
    name = "keyword"
    known = known_labels("keyword")
    facet = Facet.of_counts(counted_labels("keyword"))

    def condition(self, value: str, known: Known) -> Condition:
        return labelled("keyword", alike(value, known), known)


class Person(FilterKind):
    name = "person"
    known = known_labels("person")
    facet = Facet.of_counts(counted_labels("person"))

    def condition(self, value: str, known: Known) -> Condition:
        return labelled("person", _people(value, known), known)

    def names(self, value: str, known: Known) -> bool:
        return all(map(_parts, value.split())) and bool(_people(value, known))


def _people(value: str, known: Known) -> list[str]:
    """Those whose name has each word of the value: `quenby` is Marisol Quenby."""
    wanted = _parts(folded(value))
    if not wanted:
        return alike(value, known)
    return sorted(it for it in known if wanted[0] in it and set(wanted) <= set(_parts(it)))


def _parts(name: str) -> list[str]:
    """Chinese and Japanese names have no spaces, so each of their characters is a part."""
    return re.findall(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+", name)
