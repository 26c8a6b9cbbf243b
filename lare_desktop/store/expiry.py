"""Forgetting, in the end, what no file needs any more."""

import time

from lare_desktop.store.database import Database, rows, transaction
from lare_desktop.store.profiles import whole_table
from lare_desktop.store.vectors import delete_vectors

GRACE_DAYS = 30
_PICTURES_PER_TRANSACTION = 200


def grace_cutoff() -> float:
    """Whatever was let go before this time has had its grace period."""
    return time.time() - GRACE_DAYS * 24 * 3600


def expire_pictures(db: Database, cutoff: float) -> bool:
    """Drops a batch of pictures that no file has shown since `cutoff`. False once none is due."""
    db.pragma("secure_delete", True)  # a deleted photo must not linger in the file's free pages
    try:
        with transaction(db):
            query = "SELECT id FROM pictures WHERE released <= ? LIMIT ?"
            due = rows(db, query, cutoff, _PICTURES_PER_TRANSACTION)
            for (picture,) in due:
                _expire(db, picture)
            db.execute(
                "DELETE FROM places"
                " WHERE NOT EXISTS (SELECT 1 FROM contents WHERE place_id = places.id)"
                " AND NOT EXISTS (SELECT 1 FROM files WHERE place = places.id)"
            )
    finally:
        db.pragma("secure_delete", False)
    return bool(due)


def expire_profiles(db: Database, cutoff: float) -> list[int]:
    """Drops the profiles that were retired before `cutoff`, and returns their ids."""
    query = "SELECT id FROM profiles WHERE retired <= ?"
    with transaction(db):
        due = [profile_id for (profile_id,) in rows(db, query, cutoff)]
        for profile_id in due:
            db.execute(f"DROP TABLE {whole_table(profile_id)}")
            db.execute("DELETE FROM profiles WHERE id = ?", (profile_id,))
    return due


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
