"""A second copy of every row, as an index, since SQLite has no checksums of its own.

A garbled path or date then differs from its witness, which `PRAGMA integrity_check` and a search
can both see. Large blobs, named `data` or `definition`, have checksums instead.
"""

from typing import Any

import apsw

_DERIVED = ("tasks",)  # written all the time, and filled anew by `lare doctor`


def create(db: apsw.Connection) -> None:
    query = """
        SELECT listed.name, group_concat(each.name, ', ' ORDER BY cid)
        FROM pragma_table_list AS listed, pragma_table_info(listed.name) AS each
        WHERE listed.type = 'table' AND listed.name NOT LIKE 'sqlite%' AND each.name != 'definition'
        GROUP BY 1 HAVING NOT max(each.name = 'data' AND each.type = 'BLOB')"""
    for table, columns in db.execute(query).fetchall():
        if table not in _DERIVED:
            db.execute(f"CREATE INDEX {table!s}_witness ON {table!s} ({columns!s})")


def witnessed_tables(db: apsw.Connection) -> list[str]:
    query = "SELECT tbl_name FROM sqlite_schema WHERE name = tbl_name || '_witness'"
    return [str(table) for (table,) in db.execute(query)]


def agrees(db: apsw.Connection, table: str, which: str) -> str:
    """SQL: the table has a row `own` that meets `which`, and its witness says the same."""
    columns: Any = db.execute("SELECT name FROM pragma_index_info(?)", (f"{table}_witness",))
    same = " AND ".join(f"witness.{column} IS +own.{column}" for (column,) in columns)
    return (
        f"EXISTS (SELECT 1 FROM {table} AS own NOT INDEXED CROSS JOIN {table} AS witness"
        f" INDEXED BY {table}_witness WHERE {which} AND {same})"
    )
