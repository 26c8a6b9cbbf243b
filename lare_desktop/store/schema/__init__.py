"""The newest library format, which the files beside this one define and comment."""

from pathlib import Path

import apsw

from lare_desktop.store.schema import witnesses

APPLICATION_ID = int.from_bytes(b"LARE")
FORMAT = 2
# Tables come before the triggers that use them.
_PARTS = ("state", "files", "pictures", "vectors", "analyses", "tags", "words", "text", "albums")


def create(db: apsw.Connection) -> None:
    for part in _PARTS:
        db.execute(Path(__file__).with_name(f"{part}.sql").read_text(encoding="utf-8"))
    witnesses.create(db)
    db.execute("INSERT INTO state (id) VALUES (1)")
    db.pragma("application_id", APPLICATION_ID)


def empty_library() -> apsw.Connection:
    """In memory, to read the format from."""
    db = apsw.Connection(":memory:")
    create(db)
    return db


def definitions() -> list[tuple[str, str, str]]:
    """The type, name and statement of each table, index, view and trigger."""
    query = (  # a virtual table makes its own shadow tables
        "SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'"
        " AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')"
    )
    return [(str(kind), str(name), str(sql)) for kind, name, sql in empty_library().execute(query)]


def columns(db: apsw.Connection, table: str) -> list[str]:
    return [str(name) for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
