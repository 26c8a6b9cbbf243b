"""Copying whatever can be read of a damaged library into a new one."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import apsw

from lare_desktop.core.errors import LibraryError, UsageError
from lare_desktop.core.profile import Profile
from lare_desktop.store import database, profiles, schema, upgrade, vectors
from lare_desktop.store.database import Database, rows, transaction

_DAMAGE = (apsw.CorruptError, apsw.SQLError, apsw.IOError, UnicodeError, json.JSONDecodeError)
_MOST_FAILED_READS = 20_000  # in a row; the stride grows, so they pass over ten million rows


def salvage(damaged: Path, new: Path) -> None:
    """The damaged file is only read. What is lost is queued, to be indexed again."""
    if (new / database.FILE_NAME).exists():
        raise UsageError(f"{new} already holds a library. Name a new folder.")
    with database.explained(damaged):
        old = database.open_file(damaged, apsw.SQLITE_OPEN_READONLY)
    with closing(old):
        try:
            old.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut short
            version = database.stored_version(old, damaged)
        except (apsw.CorruptError, apsw.NotADBError):
            version = 0
        if not version:
            raise LibraryError(
                f"Nothing can be read of the library in {damaged}. Your photos are unharmed: "
                "index them into a new library."
            )
        with database.explained(new), closing(database.connect(new)) as db, transaction(db):
            for table in ("settings", "folders", "directories", "places", "pictures"):
                _copy_table(old, db, table)
            _stand_in_for_lost_pictures(old, db)
            for table in ("thumbnails", "contents", "frames", "files", "findings"):
                _copy_table(old, db, table)
            _copy_vectors(old, db)
            _forget_contents_without_thumbnail(db)
            db.execute(";".join(upgrade.FILL_IN))


def _copy_table(old: Database, db: Database, table: str) -> None:
    """The columns that the old library's format shares with the newest."""
    shared = [it for it in schema.columns(old, table) if it in schema.columns(db, table)]
    names = ", ".join(shared)
    for row in _readable_rows(old, table, names) if shared else ():
        # A row that is garbled, or whose parent is lost, breaks a constraint.
        with suppress(apsw.ConstraintError, apsw.MismatchError):
            db.execute(f"INSERT INTO {table} ({names}) VALUES ({', '.join('?' * len(row))})", row)


def _stand_in_for_lost_pictures(old: Database, db: Database) -> None:
    """Without its pixel hash, a picture's vectors still serve every file that is not retagged."""
    db.executemany(
        "INSERT OR IGNORE INTO pictures (id, pixel_hash) VALUES (?, randomblob(32))",
        (row for row in _readable_rows(old, "contents", "picture_id") if isinstance(row[0], int)),
    )


def _copy_vectors(old: Database, db: Database) -> None:
    columns = "id, fingerprint, model, method, dimensions, definition"
    copied: dict[int, profiles.StoredProfile] = {}
    for old_id, fingerprint, *fields in _readable_rows(old, "profiles", columns):
        if (profile := Profile(*fields)).fingerprint == fingerprint:
            copied[old_id] = profiles.add_profile(db, profile)
    columns = "profile_id, picture_id, checksum"
    for old_id, picture, checksum in _readable_rows(old, "vectors", columns):
        if old_id in copied and rows(db, "SELECT 1 FROM pictures WHERE id = ?", picture):
            found = None
            with suppress(*_DAMAGE, TypeError):
                found = vectors.read_vectors(old, old_id, picture)
            if found and vectors.checksum(found) == checksum:
                vectors.write_vectors(db, copied[old_id].id, picture, found)
    for chosen in _readable_rows(old, "state", "active_profile, target_profile"):
        for old_id in filter(copied.__contains__, chosen):
            profiles.set_target(db, copied[old_id].profile)


def _forget_contents_without_thumbnail(db: Database) -> None:
    """Their files are then decoded again, which brings the thumbnail back without encoding."""
    lacking = "picture_id NOT IN (SELECT picture_id FROM thumbnails)"
    db.execute(f"UPDATE files SET content_id = NULL, unread = 1 WHERE {lacking}")
    db.execute(f"DELETE FROM contents WHERE {lacking}")


def _readable_rows(old: Database, table: str, columns: str = "*") -> Iterator[Any]:
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid"
    after = failed_reads = 0
    while failed_reads < _MOST_FAILED_READS:
        try:
            row: Any
            for row in old.execute(query, (after,)):
                after, failed_reads = max(after, row[0]), 0
                yield row[1:]
        except _DAMAGE:
            failed_reads += 1
            after += 1 + failed_reads // 16
        else:
            return
