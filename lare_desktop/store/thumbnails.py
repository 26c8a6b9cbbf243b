"""Writing thumbnails, and finding those that are garbled."""

import re
import zlib

from lare_desktop.store.database import Database, transaction, value

# Format 1 kept no checksums. But in a JPEG's scan, 0xFF is followed by 0 or by a restart marker,
# which a kilobyte of other bytes seldom gets right.
_JPEG = re.compile(
    rb"\xff\xd8(?>.*?\xff\xda)(?:[^\xff]++|\xff[\x00\xd0-\xd7])*+\xff\xd9", re.DOTALL
)


def save_thumbnail(db: Database, picture: int, jpeg: bytes) -> None:
    """Unless it has one. Call it inside a transaction."""
    db.execute("INSERT OR IGNORE INTO thumbnails VALUES (?, ?)", (picture, jpeg))
    if db.changes():
        db.execute("REPLACE INTO thumbnail_checksums VALUES (?, ?)", (picture, zlib.crc32(jpeg)))


def lacks_thumbnail(db: Database, content: int) -> bool:
    query = """
        SELECT 1 FROM frames WHERE content_id = ?
        AND picture_id NOT IN (SELECT picture_id FROM thumbnails)"""
    return bool(value(db, query, content))


def discard_garbled_thumbnails(db: Database) -> int:
    """Removes them, and says how many there were."""
    garbled = _garbled(db)
    with transaction(db):
        db.executemany("DELETE FROM thumbnails WHERE picture_id = ?", [(it,) for it in garbled])
        db.execute(  # decoding a file brings its thumbnail back, and encodes nothing
            "UPDATE files SET unread = 1 WHERE content_id IN (SELECT content_id FROM frames"
            " WHERE picture_id NOT IN (SELECT picture_id FROM thumbnails))"
        )
    return len(garbled)


def _garbled(db: Database) -> list[int]:
    """Their pictures. A sound thumbnail of format 1 is given its checksum."""
    garbled, first_checksums = [], []
    query = "SELECT picture_id, data, checksum FROM thumbnails"
    for picture, jpeg, checksum in db.execute(
        f"{query} LEFT JOIN thumbnail_checksums USING (picture_id)"
    ):
        assert isinstance(picture, int) and isinstance(jpeg, bytes)
        if checksum is None and _JPEG.fullmatch(jpeg):
            first_checksums.append((zlib.crc32(jpeg), picture))
        elif checksum != zlib.crc32(jpeg):
            garbled.append(picture)
    with transaction(db, changes_results=False):
        db.executemany(
            "INSERT OR IGNORE INTO thumbnail_checksums SELECT id, ? FROM pictures WHERE id = ?",
            first_checksums,
        )
    return garbled
