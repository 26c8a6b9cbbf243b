"""Forgetting, in the end, what no file needs any more."""

import time

from lare_desktop.store.database import Database, column, rows, transaction
from lare_desktop.store.profiles import drop_profile
from lare_desktop.store.vectors import delete_vectors

GRACE_DAYS = 30
_PICTURES_PER_TRANSACTION = 200


def grace_cutoff() -> float:
    """Whatever was let go before this time has had its grace period."""
    return time.time() - GRACE_DAYS * 24 * 3600


def expire_pictures(db: Database, cutoff: float) -> bool:
    """Drops a batch of pictures that no file has shown since `cutoff`. False once none is due."""
    with transaction(db):
        query = "SELECT id FROM pictures WHERE released <= ? LIMIT ?"
        due = column(db, query, cutoff, _PICTURES_PER_TRANSACTION)
        for picture in due:
            _expire(db, picture)
        if not due:
            _drop_unused_values(db)
    return bool(due)


def expire_profiles(db: Database, cutoff: float) -> list[int]:
    """Drops the profiles that were retired before `cutoff`, and returns their ids."""
    with transaction(db):
        due = column(db, "SELECT id FROM profiles WHERE retired <= ?", cutoff)
        for profile_id in due:
            drop_profile(db, profile_id)
    return due


def _drop_unused_values(db: Database) -> None:
    """From each table that, like `places`, only holds what other rows share."""
    query = """
        SELECT "table", group_concat(
            format('NOT EXISTS (SELECT 1 FROM %s WHERE %s = shared.rowid)', name, "from"), ' AND ')
        FROM sqlite_schema, pragma_foreign_key_list(name)
        WHERE type = 'table' AND on_delete != 'CASCADE'
        AND "table" NOT IN ('contents', 'pictures', 'profiles') -- these have a grace period
        GROUP BY 1"""
    for table, is_unused in rows(db, query):
        db.execute(f"DELETE FROM {table} AS shared WHERE {is_unused}")


def _expire(db: Database, picture: int) -> None:
    db.execute(
        "DELETE FROM contents WHERE id IN (SELECT content_id FROM frames WHERE picture_id = ?)"
        " AND NOT EXISTS (SELECT 1 FROM files WHERE content_id = contents.id)",
        (picture,),
    )
    if rows(db, "SELECT 1 FROM frames WHERE picture_id = ? LIMIT 1", picture):
        db.execute("UPDATE pictures SET released = NULL WHERE id = ?", (picture,))
        return
    for (profile_id,) in rows(db, "SELECT profile_id FROM vectors WHERE picture_id = ?", picture):
        delete_vectors(db, profile_id, picture)
    db.execute("DELETE FROM pictures WHERE id = ?", (picture,))
