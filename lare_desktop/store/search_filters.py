"""A query's filters as one SQL condition on `files` joined to `contents`."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from lare_desktop.core.filters import Filter
from lare_desktop.core.formats import format_named
from lare_desktop.core.text import fold
from lare_desktop.store.database import Database, rows
from lare_desktop.store.paths import folded_path
from lare_desktop.store.photos import EPOCH


class Condition(NamedTuple):
    sql: str = "1"
    bindings: tuple[object, ...] = ()
    reads_contents: bool = False  # if not, the join can be spared


def condition_of(db: Database, filters: Sequence[Filter]) -> Condition:
    alternatives: dict[object, list[Condition]] = defaultdict(list)
    for each in filters:
        condition = _condition(db, each)
        if each.negated:  # a photo with no camera is not from that camera
            alternatives[each].append(condition._replace(sql=f"({condition.sql}) IS NOT TRUE"))
        else:
            alternatives[each.kind].append(condition)
    return _joined("AND", [Condition(), *(_joined("OR", it) for it in alternatives.values())])


def cameras(db: Database) -> list[str]:
    query = "SELECT DISTINCT camera FROM contents WHERE camera IS NOT NULL"
    return [camera for (camera,) in rows(db, query)]


def place_names(db: Database) -> set[str]:
    return {name for (names,) in rows(db, "SELECT names FROM places") for name in json.loads(names)}


def _joined(operator: str, parts: list[Condition]) -> Condition:
    sql = f" {operator} ".join(f"({part.sql})" for part in parts)
    bindings = tuple(it for part in parts for it in part.bindings)
    return Condition(sql, bindings, any(part.reads_contents for part in parts))


def _condition(db: Database, each: Filter) -> Condition:
    text = fold(each.value.encode(errors="replace").decode())
    match each.kind:
        case "taken":
            start, end = _seconds(each.start or datetime.min), _seconds(each.end or datetime.max)
            return Condition("date >= ? AND date < ?", (start, end))
        case "folder":
            return Condition("instr(folded_folder || '/', ?)", (folded_path(text),))
        case "name":
            return Condition("instr(folded_name, ?)", (text,))
        case "camera":
            # Every word, in any order: `canon 5d` is the Canon EOS 5D.
            names = [it for it in cameras(db) if all(word in fold(it) for word in text.split())]
            return _content("camera IN (SELECT value FROM json_each(?))", json.dumps(names))
        case "place":
            named = "SELECT places.id FROM places, json_each(names) WHERE value = ?"
            return _content(f"place_id IN ({named})", text)
        case "type":
            word, name = text.removeprefix("."), format_named(text)
            if name == "raw" and word != name:  # one maker's RAW files
                return Condition("substr(folded_name, ?) = ?", (-len(word) - 1, f".{word}"))
            return _content("format = ?", name)


def _content(sql: str, binding: object) -> Condition:
    return Condition(sql, (binding,), reads_contents=True)


def _seconds(moment: datetime) -> int:
    return (moment - EPOCH) // timedelta(seconds=1)
