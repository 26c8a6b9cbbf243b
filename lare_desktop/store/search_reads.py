"""What a search reads from the library."""

import json
import os
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.core.results import Facets
from lare_desktop.store.database import Database, one, rows
from lare_desktop.store.photos import EPOCH
from lare_desktop.store.profiles import StoredProfile, whole_table
from lare_desktop.store.search_filters import Condition

_MOST_NEIGHBOURS = 500
_SHOWN_FILES = (
    "SELECT files.id, files.picture_id, path, online, date, width, height, format, taken, camera"
    " FROM files CROSS JOIN contents ON contents.id = content_id"
)


class ShownFile(NamedTuple):
    id: int
    picture: int
    raw_path: bytes
    online: bool
    seconds: int
    width: int
    height: int
    format: str
    taken: int | None
    camera: str | None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.raw_path))

    @property
    def date(self) -> datetime:
        return EPOCH + timedelta(seconds=self.seconds)


class StoredVectors(NamedTuple):
    pictures: Ids
    wholes: Floats
    regions: list[bytes]


def file_columns(db: Database, condition: Condition, *columns: str) -> list[Ids]:
    """Integer columns of every readable file that meets the condition."""
    # One long string a column is several times faster than a tuple a row.
    joined = ", ".join(f"group_concat(files.{column})" for column in columns)
    source = (
        "files JOIN contents ON contents.id = content_id" if condition.reads_contents else "files"
    )
    query = f"SELECT {joined} FROM {source} WHERE files.picture_id IS NOT NULL AND {condition.sql}"
    return [
        np.fromstring(it or "", np.int64, sep=",") for it in one(db, query, *condition.bindings)
    ]


def raw_twins(db: Database, condition: Condition) -> Ids:
    """The RAW files whose shot also has an ordinary file that meets the condition."""
    query = (
        "SELECT raw.id FROM contents AS raw_content"
        " CROSS JOIN files AS raw ON raw.content_id = raw_content.id"
        " WHERE raw_content.format = 'raw' AND EXISTS ("
        "  SELECT 1 FROM contents CROSS JOIN files ON content_id = contents.id"
        "  WHERE taken BETWEEN raw_content.taken - 1 AND raw_content.taken + 1 AND +format != 'raw'"
        f" AND {_stem('folded_name')} = {_stem('raw.folded_name')} AND {condition.sql})"
    )
    return np.array([id for (id,) in rows(db, query, *condition.bindings)], np.int64)


def _stem(name: str) -> str:
    return f"substr({name}, 1, instr({name}, '.'))"


def files_by_id(db: Database, ids: Iterable[int]) -> list[ShownFile]:
    query = f"{_SHOWN_FILES} WHERE files.id IN (SELECT value FROM json_each(?))"
    return [ShownFile(*row) for row in rows(db, query, json.dumps([int(id) for id in ids]))]


def files_of(db: Database, picture: int, condition: Condition) -> list[ShownFile]:
    query = f"{_SHOWN_FILES} WHERE files.picture_id = ? AND {condition.sql}"
    return [ShownFile(*row) for row in rows(db, query, picture, *condition.bindings)]


def files_taken_near(
    db: Database, taken: int, seconds: int, condition: Condition
) -> list[ShownFile]:
    query = (
        f"{_SHOWN_FILES} WHERE date BETWEEN ? AND ? AND taken IS NOT NULL AND {condition.sql}"
        f" LIMIT {_MOST_NEIGHBOURS}"
    )
    near = rows(db, query, taken - seconds, taken + seconds, *condition.bindings)
    return [ShownFile(*row) for row in near]


def read_many(db: Database, stored: StoredProfile, pictures: Iterable[int]) -> StoredVectors:
    """The vectors of those pictures that have any, in the order given."""
    found = rows(
        db,
        f"SELECT picture_id, (SELECT embedding FROM {whole_table(stored.id)} WHERE rowid = slot),"
        " data FROM json_each(?) CROSS JOIN vectors ON picture_id = value"
        " CROSS JOIN regions ON vector_id = vectors.id WHERE profile_id = ?",
        json.dumps([int(picture) for picture in pictures]),
        stored.id,
    )
    wholes = np.frombuffer(b"".join(row[1] for row in found), np.float32)
    return StoredVectors(
        np.array([row[0] for row in found], np.int64),
        wholes.reshape(len(found), stored.profile.dimensions),
        [row[2] for row in found],
    )


def facets(db: Database) -> Facets:
    def counts(value: str, order: str, join: str = "") -> list[tuple[str, int]]:
        return rows(
            db,
            f"SELECT {value} AS value, count(*) AS count FROM files"
            f" JOIN contents ON contents.id = content_id {join}"
            f" WHERE value IS NOT NULL GROUP BY value ORDER BY {order}",
        )

    commonest = "count DESC, value"
    return Facets(
        years=counts("strftime('%Y', date, 'unixepoch')", "value DESC"),
        cameras=counts("camera", commonest),
        places=counts("label", commonest, "JOIN places ON places.id = place_id"),
        formats=counts("format", commonest),
    )
