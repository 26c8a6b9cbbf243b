"""What is needed to read a shown picture again."""

from lare_desktop.store.database import Database, one
from lare_desktop.store.records import Stamp


def stamp_as_read(db: Database, file: int) -> Stamp | None:
    """That of the file when it gave its picture. None if it is known to have changed since."""
    row = one(db, "SELECT size, mtime_ns FROM files WHERE id = ? AND NOT unread", file)
    return Stamp(*row) if row else None
