"""Reading, writing and removing the vectors of one picture."""

import json
import zlib
from contextlib import suppress
from typing import Any

import apsw
import numpy as np

from lare_desktop.core.geometry import Box
from lare_desktop.core.profile import PhotoVectors
from lare_desktop.store.database import (
    Database,
    GarbledError,
    one,
    rows,
    snapshot,
    transaction,
    value,
)
from lare_desktop.store.profiles import whole_table
from lare_desktop.store.records import Pictures


def pictures_with(profile_id: int | None, *, refined: bool) -> Pictures:
    """Those that have vectors, or with `refined` those whose crops are encoded too."""
    query = "SELECT picture_id FROM vectors WHERE profile_id = ?"
    return Pictures(f"{query} AND refined" if refined else query, (profile_id,))


def is_encoded(db: Database, profile_id: int, picture_id: int | None) -> bool:
    return _row(db, profile_id, picture_id) is not None


def checked_columns(profile_id: int) -> str:
    """What a query on `vectors` selects first, for `read_checked`."""
    return (
        f"(SELECT embedding FROM {whole_table(profile_id)} WHERE rowid = vectors.slot),"
        " (SELECT data FROM regions WHERE vector_id = vectors.id), vectors.checksum"
    )


def read_checked(db: Database, query: str, *bindings: object) -> list[Any]:
    """Its rows. GarbledError unless each one's whole vector and regions match its checksum."""
    with suppress(apsw.SQLError, TypeError):  # sqlite-vec has lost its way, or a blob is missing
        found = rows(db, query, *bindings)
        if all(zlib.crc32(row[1], zlib.crc32(row[0])) == row[2] for row in found):
            return found
    raise GarbledError("garbled vectors")


def read_vectors(db: Database, profile_id: int, picture_id: int | None) -> PhotoVectors | None:
    """Garbled ones count as none."""
    query = (
        f"SELECT {checked_columns(profile_id)}, crops, refined FROM vectors"
        " WHERE profile_id = ? AND picture_id = ?"
    )
    with suppress(GarbledError):
        for whole, regions, _, crops, refined in read_checked(db, query, profile_id, picture_id):
            return PhotoVectors(
                np.frombuffer(whole, np.float32), regions, parse_crops(crops), bool(refined)
            )
    return None


def discard_garbled_vectors(db: Database) -> int:
    """Removes them from every profile, and says how many there were."""
    garbled = _garbled(db)
    if garbled:
        with transaction(db):
            try:
                for profile_id, picture in garbled:
                    delete_vectors(db, profile_id, picture)
            except (apsw.SQLError, apsw.ConstraintError) as error:
                raise apsw.CorruptError from error
            if _garbled(db):  # the damage lies in sqlite-vec's own bookkeeping
                raise apsw.CorruptError
    return len(garbled)


def _garbled(db: Database) -> list[tuple[int, int]]:
    with snapshot(db):
        listed = rows(db, "SELECT profile_id, picture_id FROM vectors ORDER BY profile_id, slot")
        return [it for it in listed if read_vectors(db, *it) is None]


def parse_crops(crops: str) -> tuple[Box, ...]:
    return tuple(Box(*box) for box in json.loads(crops))


def checksum(vectors: PhotoVectors) -> int:
    return zlib.crc32(vectors.whole.astype(np.float32).tobytes() + vectors.regions)


def write_vectors(db: Database, profile_id: int, picture_id: int, vectors: PhotoVectors) -> None:
    """Stores or replaces a picture's vectors. Call it inside a transaction."""
    table, whole = whole_table(profile_id), vectors.whole.astype(np.float32).tobytes()
    if row := _row(db, profile_id, picture_id):
        slot = row[1]
        db.execute(f"UPDATE {table} SET embedding = ? WHERE rowid = ?", (whole, slot))
    else:
        slot = _last_slot(db, profile_id) + 1
        db.execute(f"INSERT INTO {table} (rowid, embedding) VALUES (?, ?)", (slot, whole))
    vector_id = value(
        db,
        "INSERT INTO vectors (profile_id, picture_id, slot, revision, refined, crops, size,"
        " checksum) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (profile_id, picture_id)"
        " DO UPDATE SET revision = ?4, refined = ?5, crops = ?6, size = ?7, checksum = ?8"
        " RETURNING id",
        profile_id,
        picture_id,
        slot,
        _next_revision(db, profile_id),
        vectors.refined,
        json.dumps([[float(edge) for edge in box] for box in vectors.crops]),
        len(whole) + len(vectors.regions),
        checksum(vectors),
    )
    db.execute("REPLACE INTO regions VALUES (?, ?)", (vector_id, vectors.regions))


def delete_vectors(db: Database, profile_id: int, picture_id: int) -> None:
    """Moves the last slot into the gap, because sqlite-vec reuses space only at a table's end."""
    row = _row(db, profile_id, picture_id)
    if row is None:
        return
    vector_id, slot = row
    table, last = whole_table(profile_id), _last_slot(db, profile_id)
    revision = _next_revision(db, profile_id)
    db.execute("DELETE FROM vectors WHERE id = ?", (vector_id,))
    if slot != last:
        whole = value(db, f"SELECT embedding FROM {table} WHERE rowid = ?", last)
        db.execute(f"UPDATE {table} SET embedding = ? WHERE rowid = ?", (whole, slot))
        db.execute(
            "UPDATE vectors SET slot = ?, revision = ? WHERE profile_id = ? AND slot = ?",
            (slot, revision, profile_id, last),
        )
    db.execute(f"DELETE FROM {table} WHERE rowid = ?", (last,))


def _row(db: Database, profile_id: int, picture_id: int | None) -> tuple[int, int] | None:
    query = "SELECT id, slot FROM vectors WHERE profile_id = ? AND picture_id = ?"
    row: tuple[int, int] | None = one(db, query, profile_id, picture_id)
    return row


def _last_slot(db: Database, profile_id: int) -> int:
    last = value(db, "SELECT max(slot) FROM vectors WHERE profile_id = ?", profile_id)
    return -1 if last is None else int(last)


def _next_revision(db: Database, profile_id: int) -> int:
    query = (
        "INSERT INTO revisions VALUES (?, 1)"
        " ON CONFLICT DO UPDATE SET revision = revision + 1 RETURNING revision"
    )
    return int(value(db, query, profile_id))
