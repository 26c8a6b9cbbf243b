"""Copying whatever can be read of a damaged library into a new one."""

import graphlib
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import apsw

from lare_desktop.core.errors import LibraryError, UsageError
from lare_desktop.store import database, profiles, schema, sidecars, upgrade, vectors
from lare_desktop.store.database import Database, column, one, rows, transaction, value
from lare_desktop.store.readable import DAMAGE, is_library, open_copy, readable_rows, tables

# The queue is derived, and `_copy_profiles` and `_copy_vectors` see to the rest.
_NOT_ROW_BY_ROW = {"requests", "analysers", "tasks"}
_NOT_ROW_BY_ROW |= {"state", "profiles", "revisions", "vectors", "regions"}


def salvage(damaged: Path, new: Path) -> None:
    """The damaged files are only read. What is lost is queued, to be indexed again."""
    if (new / database.FILE_NAME).exists():
        raise UsageError(f"{new} already holds a library. Name a new folder.")
    if not (damaged / database.FILE_NAME).is_file():
        raise UsageError(f"{damaged} holds no library.")
    with database.explained(new):
        made = [it for it in (new / "cache", new) if not it.exists()]
        database.make_private_folder(new)
        try:
            # In the cache, where a purge finds what a kill leaves.
            with tempfile.TemporaryDirectory(prefix="salvage-", dir=new / "cache") as scratch:
                _copy_library(damaged, Path(scratch))
                Path(scratch, "new", database.FILE_NAME).rename(new / database.FILE_NAME)
        except BaseException:
            for folder in made:
                with suppress(OSError):
                    folder.rmdir()
            raise


def _copy_library(damaged: Path, scratch: Path) -> None:
    with closing(open_copy(damaged, scratch)) as old:
        if not is_library(old):
            raise LibraryError(
                f"Nothing can be read of the library in {damaged}. Your photos are unharmed: "
                "index them into a new library. `lare albums load` takes the old albums.json."
            )
        with suppress(*DAMAGE):
            database.stored_version(old, damaged)  # refuses a newer release's
        with closing(database.connect(scratch / "new")) as db:
            db.pragma("journal_mode", "MEMORY")  # a log would hold everything a second time
            with transaction(db):
                for table in _parents_first(db):
                    _copy_table(old, db, table)
                    if table == "pictures":
                        _stand_in_for_lost_pictures(old, db)
                _copy_vectors(old, db, _copy_profiles(old, db))
                db.execute(";".join(upgrade.FILL_IN))
                sidecars.describe_again(
                    db, column(db, "SELECT id FROM files")
                )  # labels may be lost
                db.execute("UPDATE pictures SET released = coalesce(released, unixepoch())")
            db.pragma("journal_mode", "WAL")


def _parents_first(db: Database) -> list[str]:
    """The tables to copy. The full-text ones are derived from them."""
    query = "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    parents = 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" != ?1'
    order = graphlib.TopologicalSorter({it: column(db, parents, it) for it in column(db, query)})
    return [table for table in order.static_order() if table not in _NOT_ROW_BY_ROW]


def _copy_table(old: Database, db: Database, table: str) -> None:
    """The columns that the old library's format shares with the newest."""
    shared = [it for it in schema.columns(old, table) if it in schema.columns(db, table)]
    insert = f"INSERT INTO {table} ({', '.join(shared)}) VALUES ({', '.join('?' * len(shared))})"
    for row in readable_rows(old, table, shared) if shared else ():
        # A row that is garbled, or whose parent is lost, breaks a constraint.
        with suppress(apsw.ConstraintError, apsw.MismatchError):
            db.execute(insert, row)


def _stand_in_for_lost_pictures(old: Database, db: Database) -> None:
    """Without its pixel hash, a picture's vectors still serve every file that is not retagged."""
    db.executemany(
        "INSERT OR IGNORE INTO pictures (id, pixel_hash) VALUES (?, randomblob(32))",
        (row for row in readable_rows(old, "contents", ["picture_id"]) if isinstance(row[0], int)),
    )


def _copy_profiles(old: Database, db: Database) -> list[int]:
    """Also one whose definition is lost, since the installed model may give that again."""
    columns = ["id", "fingerprint", "model", "method", "dimensions", "retired"]
    insert = f"INSERT INTO profiles (definition, {', '.join(columns)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
    for row in readable_rows(old, "profiles", columns):
        definition = b""
        with suppress(*DAMAGE):
            definition = value(old, "SELECT definition FROM profiles WHERE id = ?", row[0])
        with suppress(apsw.ConstraintError, apsw.MismatchError):
            if profiles.whole_table(row[0]) in tables(old):
                db.execute(insert, (definition, *row))
                profiles.create_whole_table(db, row[0], row[4])
    # The two in use are those not retired, and the older one answers until a switch ends.
    ends = "SELECT min(id), max(id) FROM profiles WHERE retired IS NULL"
    chosen = next(readable_rows(old, "state", ["active_profile", "target_profile"]), [None])
    copied = column(db, "SELECT id FROM profiles")
    db.execute(
        "UPDATE state SET active_profile = ?, target_profile = ?",
        chosen if set(chosen) <= set(copied) else one(db, ends),
    )
    return copied


def _copy_vectors(old: Database, db: Database, profile_ids: list[int]) -> None:
    for profile_id, picture in readable_rows(old, "vectors", ["profile_id", "picture_id"]):
        if profile_id in profile_ids and rows(db, "SELECT 1 FROM pictures WHERE id = ?", picture):
            found = None
            with suppress(*DAMAGE, TypeError):
                found = vectors.read_vectors(old, profile_id, picture)
            if found:
                vectors.write_vectors(db, profile_id, picture, found)
