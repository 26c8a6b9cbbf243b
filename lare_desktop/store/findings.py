"""What analysers have found in pictures, as bytes in each one's own form."""

import json
import zlib
from collections.abc import Iterable

from lare_desktop.store.database import Database, column, rows, transaction
from lare_desktop.store.records import Pictures


def pictures_with(analyser: str, version: int) -> Pictures:
    query = "SELECT picture_id FROM findings WHERE analyser = ? AND version = ?"
    return Pictures(query, (analyser, version))


def write_finding(db: Database, analyser: str, version: int, picture: int, data: bytes) -> None:
    """Replaces that of any other version. Call it inside a transaction."""
    db.execute(
        "REPLACE INTO findings (picture_id, analyser, version, checksum, data)"
        " VALUES (?, ?, ?, ?, ?)",
        (picture, analyser, version, zlib.crc32(data), data),
    )


def read_findings(
    db: Database, analyser: str, version: int, pictures: Iterable[int]
) -> dict[int, bytes]:
    """By picture, for those that have one. A garbled one counts as none."""
    found = rows(
        db,
        "SELECT picture_id, checksum, data FROM json_each(?) CROSS JOIN findings"
        " ON picture_id = value WHERE analyser = ? AND +version = ?",
        json.dumps([int(picture) for picture in pictures]),
        analyser,
        version,
    )
    return {picture: data for picture, checksum, data in found if zlib.crc32(data) == checksum}


def discard_garbled_findings(db: Database) -> int:
    """Removes them, and says how many there were."""
    query = "SELECT id FROM findings WHERE checksum IS NOT crc32(data)"
    garbled = column(db, query)
    with transaction(db):
        db.executemany("DELETE FROM findings WHERE id = ?", [(it,) for it in garbled])
    return len(garbled)
