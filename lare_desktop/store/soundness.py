"""Telling whether the library's file is damaged."""

import re

import apsw

from lare_desktop.store import schema
from lare_desktop.store.schema.witnesses import witnessed_tables

# What SQLite raises, or makes Python raise, on reading nonsense.
DAMAGE = (
    apsw.CorruptError,
    apsw.NotADBError,
    apsw.SQLError,
    apsw.TooBigError,
    UnicodeError,
    MemoryError,
)
_SMALL_TABLE = 2000  # rows; all such tables together are checked in a few hundredths of a second


def is_sound(db: apsw.Connection) -> bool:
    """Reads every page, and compares every row with its indexes."""
    try:
        return (
            db.pragma("integrity_check", 1) == "ok"
            and not db.execute("PRAGMA foreign_key_check").fetchall()
            and _has_its_layout(db)
        )
    except DAMAGE:
        return False


def small_tables_are_sound(db: apsw.Connection) -> bool:
    """Quick enough to do before searching."""
    count = f"SELECT count(*) FROM (SELECT 1 FROM {{}} LIMIT {_SMALL_TABLE + 1})"
    return all(
        db.pragma("integrity_check", table) == "ok"
        for table in witnessed_tables(db)
        if db.execute(count.format(table)).get <= _SMALL_TABLE
    )


def _has_its_layout(db: apsw.Connection) -> bool:
    stored = {_bare(sql) for (sql,) in db.execute("SELECT sql FROM sqlite_schema")}
    if not stored or db.pragma("user_version") in range(1, schema.FORMAT):
        return True
    return stored >= {_bare(sql) for _, _, sql in schema.definitions()}


def _bare(sql: object) -> str:
    return " ".join(re.sub("--.*", "", str(sql)).split())
