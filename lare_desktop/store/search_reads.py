"""What a search reads from the library."""

import functools
import json
import os
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import apsw
import numpy as np

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.core.clock import from_seconds
from lare_desktop.core.filters import Condition
from lare_desktop.store.database import Database, column, one, rows
from lare_desktop.store.profiles import StoredProfile
from lare_desktop.store.schema import witnesses
from lare_desktop.store.vectors import checked_columns, read_checked

_MOST_NEIGHBOURS = 500  # more than a burst holds; a clock that was never set gives thousands
_SHOWN = (
    "SELECT files.id, frames.picture_id, path, online, date, width, height, format, taken, camera,"
    " moment"
)
_FIRST_FRAME = """CROSS JOIN frames
    ON frames.content_id = contents.id AND frames.picture_id = contents.picture_id"""
_EACH_FRAME = """CROSS JOIN contents ON contents.id = frames.content_id
    CROSS JOIN files ON files.content_id = contents.id"""
# The other file of a RAW and JPEG pair, given `own` and `own_content`.
_IS_TWIN = """taken BETWEEN own_content.taken - 1 AND own_content.taken + 1
    AND (format = 'raw') != (own_content.format = 'raw')
    AND shot_name(folded_name) = shot_name(own.folded_name)"""
_BY_CONTENT = "contents CROSS JOIN files ON files.content_id = contents.id"


class ShownFile(NamedTuple):
    """A file, at one of its frames."""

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
    moment: float | None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.raw_path))

    @property
    def date(self) -> datetime:
        return from_seconds(self.seconds)


class StoredVectors(NamedTuple):
    pictures: Ids
    wholes: Floats
    regions: list[bytes]


def file_columns(db: Database, condition: Condition, *columns: str) -> list[Ids]:
    """Integer columns of every readable file that meets the condition."""
    source = (
        "files JOIN contents ON contents.id = content_id" if condition.reads_contents else "files"
    )
    return _columns(db, f"{source} WHERE files.picture_id IS NOT NULL", condition, columns)


def moment_columns(db: Database, condition: Condition, *columns: str) -> list[Ids]:
    """The same for each frame of those files that are not stills."""
    source = f"frames INDEXED BY frames_in_motion {_EACH_FRAME} WHERE moment IS NOT NULL"
    return _columns(db, source, condition, columns)


def _columns(db: Database, source: str, condition: Condition, columns: Iterable[str]) -> list[Ids]:
    # One long string a column is several times faster than a tuple a row.
    joined = ", ".join(f"group_concat({column})" for column in columns)
    found = one(db, f"SELECT {joined} FROM {source} AND {condition.sql}", *condition.bindings)
    return [np.fromstring(it or "", np.int64, sep=",") for it in found]


def raw_twins(db: Database, condition: Condition) -> Ids:
    """The RAW files whose shot also has an ordinary file that meets the condition."""
    query = f"""
        SELECT own.id FROM contents AS own_content
        CROSS JOIN files AS own ON own.content_id = own_content.id WHERE own_content.format = 'raw'
        AND EXISTS (SELECT 1 FROM {_BY_CONTENT} WHERE {_IS_TWIN} AND {condition.sql})"""
    return np.array(column(db, query, *condition.bindings), np.int64)


def twins_of(db: Database, files: Iterable[int], condition: Condition) -> list[int]:
    """The files that meet the condition and make a RAW and JPEG pair with any of these."""
    query = f"""
        SELECT (
            SELECT json_group_array(files.id) FROM {_BY_CONTENT}
            WHERE {_IS_TWIN} AND {condition.sql}
        ) FROM json_each(?) AS listed CROSS JOIN files AS own ON own.id = listed.value
        CROSS JOIN contents AS own_content ON own_content.id = own.content_id"""
    found = column(db, query, *condition.bindings, json.dumps(list(files)))
    return [twin for twins in found for twin in json.loads(twins)]


def files_by_id(db: Database, ids: Iterable[int]) -> list[ShownFile]:
    source = (
        f"files CROSS JOIN contents ON contents.id = files.content_id {_FIRST_FRAME}"
        " WHERE files.id IN (SELECT value FROM json_each(?))"
    )
    return _shown(db, source, json.dumps([int(id) for id in ids]))


def files_of(db: Database, picture: int, condition: Condition) -> list[ShownFile]:
    source = f"frames {_EACH_FRAME} WHERE frames.picture_id = ? AND {condition.sql}"
    return _shown(db, source, picture, *condition.bindings)


def files_taken_near(
    db: Database, taken: int, seconds: int, condition: Condition
) -> list[ShownFile]:
    source = (
        f"{_BY_CONTENT} {_FIRST_FRAME} WHERE taken BETWEEN ? AND ?"
        f" AND {condition.sql} LIMIT {_MOST_NEIGHBOURS}"
    )
    return _shown(db, source, taken - seconds, taken + seconds, *condition.bindings)


def _shown(db: Database, source: str, *bindings: object) -> list[ShownFile]:
    found = rows(db, f"{_SHOWN}, {_is_intact(db)} FROM {source}", *bindings)
    if not all(row[-1] for row in found):
        raise apsw.CorruptError
    return [ShownFile(*row[:-1]) for row in found]


@functools.lru_cache(maxsize=1)
def _is_intact(db: Database) -> str:
    """SQL: the indexes have led to the right rows, and none of those is garbled."""
    led_to = {
        "files": "own.content_id = contents.id AND own.date IS files.date",
        "contents": "own.taken IS contents.taken",
        "frames": "(own.content_id, own.picture_id) = (contents.id, frames.picture_id)",
    }
    return " AND ".join(
        witnesses.agrees(db, table, f"own.rowid = {table}.rowid AND {links}")
        for table, links in led_to.items()
    )


def read_many(db: Database, stored: StoredProfile, pictures: Iterable[int]) -> StoredVectors:
    """The vectors of those pictures that have any, in the order given. GarbledError if one is."""
    found = read_checked(
        db,  # `listed` is read from an index, and `vectors` from the row that it leads to
        f"SELECT {checked_columns(stored.id)}, value, vectors.picture_id FROM json_each(?)"
        " CROSS JOIN vectors AS listed ON listed.picture_id = value AND listed.profile_id = ?"
        " LEFT JOIN vectors ON vectors.id = listed.id",
        json.dumps([int(picture) for picture in pictures]),
        stored.id,
    )
    if any(row[3] != row[4] for row in found):
        raise apsw.CorruptError
    wholes = np.frombuffer(b"".join(row[0] for row in found), np.float32)
    return StoredVectors(
        np.array([row[3] for row in found], np.int64),
        wholes.reshape(len(found), stored.profile.dimensions),
        [row[1] for row in found],
    )
