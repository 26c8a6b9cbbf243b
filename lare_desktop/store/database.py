"""Opening the library file: recognising it, creating it, upgrading it and writing to it safely."""

import importlib.util
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import apsw

from lare_desktop.core.errors import LibraryError
from lare_desktop.core.twins import shot_name
from lare_desktop.store import schema, spelling, upgrade

Database = apsw.Connection
DatabaseError = apsw.Error

FILE_NAME = "library.sqlite"
BUSY_MILLISECONDS = 60_000  # longer than any write of ours, the upgrade included
WAL_BYTES = 16 * 2**20  # what the log shrinks back to after a large write

# Threads of one process queue here, which is prompt, rather than in SQLite's sleep and retry.
_writing = threading.RLock()


def connect(library: Path, upgrading: upgrade.Report | None = None) -> Database:
    """Opens the library in this folder, creating or upgrading it if need be."""
    with explained(library):
        if not (library / FILE_NAME).exists():
            _make_private_file(library)
        db = open_file(library, apsw.SQLITE_OPEN_READWRITE)
        try:
            # Closing would otherwise fold the write-ahead log into a file that we then refuse.
            db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
            if stored_version(db, library) < schema.FORMAT:
                _bring_to_current_format(db, library, upgrading or (lambda done, total: None))
            db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0)
            db.pragma("foreign_keys", True)
            db.pragma("synchronous", "NORMAL")  # a power cut may undo commits, but breaks nothing
            db.pragma("journal_size_limit", WAL_BYTES)
        except BaseException:
            db.close()
            raise
    return db


def open_file(library: Path, flags: int) -> Database:
    """A connection with sqlite-vec loaded, and nothing checked."""
    db = apsw.Connection(str(library / FILE_NAME), flags=flags)
    db.set_busy_timeout(BUSY_MILLISECONDS)
    # Importing sqlite_vec would also load Python's own copy of SQLite.
    package = importlib.util.find_spec("sqlite_vec")
    assert package and package.submodule_search_locations
    db.enable_load_extension(True)
    db.load_extension(str(Path(package.submodule_search_locations[0], "vec0")))
    db.enable_load_extension(False)
    db.create_scalar_function(
        "shot_name", lambda *name: shot_name(str(*name)), 1, deterministic=True
    )
    db.create_scalar_function("text_keys", lambda *it: spelling.indexed_form(*it), 2)
    return db


def stored_version(db: Database, library: Path) -> int:
    """The file's format, or 0 if it is empty. Refuses a file that this release must not touch."""
    application, version, tables = one(
        db,
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version",
    )
    if not tables:
        return 0
    if application != schema.APPLICATION_ID:
        raise LibraryError(
            f"{library / FILE_NAME} belongs to another program. Choose another library folder."
        )
    if version > schema.FORMAT:
        raise LibraryError(
            f"The library in {library} is from a newer release (format {version}). "
            "Update LARE Desktop to open it."
        )
    return int(version)


@contextmanager
def transaction(db: Database, *, changes_results: bool = True) -> Iterator[None]:
    """Writes everything or nothing. Inside another transaction it joins that one."""
    with _writing:
        if db.in_transaction:
            yield
            return
        # Taking the write lock first means that no other writer can overtake what we read.
        db.execute("BEGIN IMMEDIATE")
        try:
            before = db.total_changes()
            yield
            if changes_results and db.total_changes() != before:
                db.execute("UPDATE state SET generation = generation + 1")
            db.execute("COMMIT")
        finally:
            if db.in_transaction:
                db.execute("ROLLBACK")


@contextmanager
def snapshot(db: Database) -> Iterator[None]:
    """Reads inside it agree with each other, whatever is written meanwhile."""
    with db:
        yield


def change_count(db: Database) -> int:
    """Goes up whenever search results may change."""
    return int(value(db, "SELECT generation FROM state"))


def empty_log(db: Database) -> None:
    """Folds the write-ahead log, which may hold copies of deleted rows, into the file."""
    db.pragma("wal_checkpoint", "TRUNCATE")


def column(db: Database, sql: str, *bindings: Any) -> list[Any]:
    """The first column of every row."""
    return [row[0] for row in rows(db, sql, *bindings)]


def rows(db: Database, sql: str, *bindings: Any) -> list[Any]:
    return db.execute(sql, bindings).fetchall()


def one(db: Database, sql: str, *bindings: Any) -> Any:
    """The first row, or None."""
    return next(iter(rows(db, sql, *bindings)), None)


def value(db: Database, sql: str, *bindings: Any) -> Any:
    """The first column of the first row, or None."""
    row = one(db, sql, *bindings)
    return row[0] if row else None


def check_integrity(db: Database, library: Path, seconds: float | None = None) -> None:
    """Raises LibraryError for a damaged file. With `seconds`, checks as far as it gets in time."""
    if seconds is not None:
        deadline = time.monotonic() + seconds
        db.set_progress_handler(lambda: time.monotonic() > deadline, 100)
    try:
        with explained(library):
            try:
                check = "integrity_check" if seconds is None else "quick_check"
                if value(db, f"PRAGMA {check}(1)") != "ok":
                    raise apsw.CorruptError
            except apsw.InterruptError:
                pass
    except LibraryError:
        db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
        raise
    finally:
        db.set_progress_handler(None)


@contextmanager
def explained(library: Path) -> Iterator[None]:
    """Turns faults of the disk and of the file into messages for the user."""
    try:
        yield
    except apsw.FullError as error:
        raise LibraryError(
            f"The disk that holds {library} is full. Nothing is lost: free some space, and "
            "try again."
        ) from error
    except (apsw.CorruptError, apsw.NotADBError) as error:
        raise LibraryError(
            f"{library / FILE_NAME} is damaged, or is not a library. "
            "`lare doctor --salvage NEW_FOLDER` copies what can be read into a new one."
        ) from error
    except apsw.BusyError as error:
        raise LibraryError(
            f"Another program keeps {library / FILE_NAME} locked. Close it and try again."
        ) from error
    except (apsw.IOError, apsw.CantOpenError, apsw.ReadOnlyError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise LibraryError(
            f"Cannot use the library in {library}: {cause}. "
            "Check that the folder is writable and that its disk is not full."
        ) from error


def _make_private_file(library: Path) -> None:
    library.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(library.iterdir()):  # a folder that holds other things is not ours to lock up
        library.chmod(0o700)
    (library / "cache").mkdir(mode=0o700, exist_ok=True)
    (library / FILE_NAME).touch(mode=0o600)  # SQLite gives its side files the same mode


def _bring_to_current_format(db: Database, library: Path, report: upgrade.Report) -> None:
    """In one transaction, so that a kill or a full disk leaves the library as it was."""
    from filelock import FileLock

    if stored_version(db, library):
        report(0, 1)  # also while waiting for another program to do it
    with FileLock(library / "upgrade.lock", mode=0o600):
        version = stored_version(db, library)
        if version == schema.FORMAT:
            return
        db.pragma("journal_mode", "WAL")
        with transaction(db):
            if version:
                upgrade.upgrade(db, report)
            else:
                schema.create(db)
            db.pragma("user_version", schema.FORMAT)
