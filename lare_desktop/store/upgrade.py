"""Turning a library of format 1 into one of format 2, in the caller's transaction.

Thumbnails and vectors, which are nearly all of the file, are not touched. The queue is derived, so
the next indexer fills it.
"""

from collections.abc import Callable

import apsw

from lare_desktop.store import schema

Report = Callable[[int, int], object]  # the steps done, and how many there are

# Made anew, with the columns that both formats have, since ALTER TABLE changes no constraint.
_REBUILT = ("state", "requests", "folders", "directories", "files", "vanished")
# What format 2 holds, and format 1 only implies.
FILL_IN = (
    "INSERT OR IGNORE INTO frames SELECT id, picture_id, NULL FROM contents",
    "UPDATE files SET place = place_id FROM contents"
    " WHERE contents.id = content_id AND place IS NULL AND place_id IS NOT NULL",
    "INSERT OR IGNORE INTO place_keys"
    " SELECT places.id, whole_key(value) FROM places, json_each(names)",
    # Its decoder refused some TIFFs, and it kept the failures of crops on the file.
    "UPDATE files SET failure = NULL, unread = 1"
    " WHERE failure LIKE '%TIFF%' OR (failure IS NOT NULL AND content_id IS NOT NULL)",
    "INSERT OR IGNORE INTO undescribed SELECT * FROM readable_files"
    " WHERE id NOT IN (SELECT file_id FROM descriptions)",
    "INSERT INTO file_words (rowid, name, folder, keyword, caption, person)"
    " SELECT * FROM words_of_files",
)


def upgrade(db: apsw.Connection, report: Report) -> None:
    """Foreign keys must be off, or dropping an old table would delete what refers to it."""
    db.pragma("legacy_alter_table", True)  # references stay with the name, not the renamed table
    steps = _steps(db)
    for done, step in enumerate(steps):
        report(done, len(steps))
        db.execute(step)
    db.pragma("legacy_alter_table", False)


def _steps(db: apsw.Connection) -> list[str]:
    steps, kept = [], set()
    present = "SELECT type, name, tbl_name FROM sqlite_schema WHERE sql IS NOT NULL"
    for kind, name, table in db.execute(f"{present} ORDER BY type = 'table'"):
        if kind == "trigger" or (kind == "index" and table in _REBUILT):
            steps.append(f"DROP {kind!s} {name!s}")
        elif name in _REBUILT:
            steps.append(f"ALTER TABLE {name!s} RENAME TO old_{name!s}")
        else:
            kept.add(name)
    missing = [(kind, sql) for kind, name, sql in schema.definitions() if name not in kept]
    steps += [sql for kind, sql in missing if kind in ("table", "view")]
    steps += [_copy(db, table) for table in _REBUILT]
    steps += FILL_IN
    # Indexes are quicker to build at the end, and triggers must not take the copying for news.
    return steps + [sql for kind, sql in missing if kind in ("index", "trigger")]


def _copy(db: apsw.Connection, table: str) -> str:
    newest = schema.columns(schema.empty_library(), table)
    shared = ", ".join(column for column in schema.columns(db, table) if column in newest)
    return f"""
        INSERT INTO {table} ({shared}) SELECT {shared} FROM old_{table};
        DELETE FROM sqlite_sequence WHERE name = '{table}';
        UPDATE sqlite_sequence SET name = '{table}' WHERE name = 'old_{table}';
        DROP TABLE old_{table}"""
