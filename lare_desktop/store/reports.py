"""Answers about the library as a whole, and about single files."""

import os
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lare_desktop.core.clock import from_seconds
from lare_desktop.core.errors import PhotoError
from lare_desktop.core.metadata import Metadata
from lare_desktop.core.status import PhotoInfo, Skipped
from lare_desktop.store.database import Database, one, rows, value
from lare_desktop.store.descriptions import with_description
from lare_desktop.store.vectors import parse_crops

_WITH_VECTORS = """files LEFT JOIN vectors
    ON profile_id = (SELECT active_profile FROM state) AND vectors.picture_id = files.picture_id"""


class FileCounts(NamedTuple):
    files: int
    indexed: int
    failed: int
    offline: int
    unrefined: int


def count_files(db: Database) -> FileCounts:
    query = f"""
        SELECT count(*), count(refined),
            count(*) FILTER (WHERE refined IS NULL AND (failure IS NOT NULL OR files.picture_id IN (
                SELECT picture_id FROM tasks WHERE failure IS NOT NULL))),
            count(refined) FILTER (WHERE NOT online), count(*) FILTER (WHERE NOT refined)
        FROM {_WITH_VECTORS}"""
    return FileCounts(*one(db, query))


def skipped(db: Database) -> Skipped:
    totals = one(db, "SELECT total(videos), total(others), total(placeholders) FROM directories")
    return Skipped(*map(int, totals))


def stored_vector_bytes(db: Database) -> int:
    vectors = value(db, "SELECT total(size + length(crops)) FROM vectors")
    return int(vectors + value(db, "SELECT total(length(data)) FROM findings"))


def pictures_to_encode(db: Database, model: str, method: str) -> int:
    """How many photos have no vectors from this model and method."""
    query = """
        SELECT count(DISTINCT coalesce(picture_id, -id)) FROM files
        WHERE failure IS NULL AND NOT EXISTS (
            SELECT 1 FROM vectors WHERE picture_id = files.picture_id
            AND profile_id IN (SELECT id FROM profiles WHERE model = ? AND method = ?))"""
    return int(value(db, query, model, method))


def thumbnail(db: Database, picture: int) -> bytes | None:
    """A garbled one counts as none."""
    query = """
        SELECT data FROM thumbnails LEFT JOIN thumbnail_checksums USING (picture_id)
        WHERE picture_id = ? AND (checksum IS NULL OR checksum = crc32(data))"""
    data: bytes | None = value(db, query, picture)
    return data


def photo_info(db: Database, path: Path) -> PhotoInfo | None:
    """None for a file that the library has not seen. PhotoError for one that it has not read."""
    row = one(
        db,
        "SELECT files.id, failure, files.size, online, files.picture_id, iif(refined, crops, '[]'),"
        f" label, width, height, format, taken, camera, latitude, longitude FROM {_WITH_VECTORS}"
        " LEFT JOIN contents ON contents.id = content_id"
        " LEFT JOIN places ON places.id = place WHERE path = ?"
        " ORDER BY online DESC, files.picture_id IS NULL",  # an absent drive may have that path too
        os.fsencode(path),
    )
    if row is None:
        return None
    file_id, failure, size, online, picture, crops, place, *tags = row
    width, height, format_, taken, *rest = tags
    if picture is None:
        raise PhotoError(f"{path} is not indexed: {failure or 'it is still waiting its turn'}")
    moment = None if taken is None else from_seconds(taken)
    metadata = Metadata(width, height, format_, moment, *rest)
    info = PhotoInfo(path, metadata, place, size, bool(online), picture, parse_crops(crops))
    return with_description(db, file_id, info)


def duplicates(db: Database) -> list[tuple[Path, ...]]:
    """Groups of files that hold the same picture, whatever their tags."""
    found = rows(
        db,
        "SELECT DISTINCT picture_id, path FROM files WHERE picture_id IN"
        " (SELECT picture_id FROM files GROUP BY picture_id HAVING count(DISTINCT path) > 1)"
        " ORDER BY picture_id, path",
    )
    groups = groupby(found, key=lambda row: row[0])
    return sorted(tuple(_path(path) for _, path in group) for _, group in groups)


def _path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))
