"""Conditions as QML shows them: {kind, icon, value, negated}."""

from functools import cache

from lare_desktop.core.filters import Filter
from lare_desktop.core.paths import shipped
from lare_desktop.gui.view_model import Record
from lare_desktop.search.query.parsing import Reading


@cache
def filter_icon(kind: str) -> str:
    """A kind of filter may have an icon of its own name."""
    return kind if (shipped("resources") / "icons" / f"{kind}.svg").exists() else "filter"


def filter_chip(condition: Filter) -> Record:
    return {**vars(condition), "icon": filter_icon(condition.kind)}


def reading_chip(reading: Reading) -> Record:
    """Its filters, or else the subjects that it pushes down."""
    if reading.filters:
        values = ", ".join(each.value for each in reading.filters)
        return filter_chip(reading.filters[0]) | {"value": values}
    return {"kind": "", "icon": "minus", "value": ", ".join(reading.negatives), "negated": True}
