"""Opening the library file: recognising it, creating it, upgrading it and writing to it safely."""

import importlib.util
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import apsw

from lare_desktop.core.errors import LareError, LibraryError
from lare_desktop.core.twins import shot_name
from lare_desktop.store import name_keys, schema, soundness, spelling, upgrade

Database = apsw.Connection
DatabaseError = apsw.Error

FILE_NAME = "library.sqlite"
PURGE_LOCK = "purge.lock"
BUSY_MILLISECONDS = 60_000  # longer than any write of ours, the upgrade included
WAL_BYTES = 16 * 2**20  # what the log shrinks back to after a large write

# Threads of one process queue here, which is prompt, rather than in SQLite's sleep and retry.
_writing = threading.RLock()


class GarbledError(LibraryError):
    """Something that can be made again does not match its checksum."""

    def __init__(self, what: str) -> None:
        super().__init__(f"The library holds {what}. `lare doctor` mends that.")


def connect(library: Path, upgrading: upgrade.Report | None = None) -> Database:
    """Opens the library in this folder, creating or upgrading it if need be."""
    with explained(library):
        if not (library / FILE_NAME).exists():
            make_private_folder(library)
            (library / FILE_NAME).touch(mode=0o600)  # SQLite gives its side files the same mode
        db = open_file(library, apsw.SQLITE_OPEN_READWRITE)
        try:
            # Closing would otherwise fold the write-ahead log into a file that we then refuse.
            db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
            db.pragma("checkpoint_fullfsync", True)  # or on macOS a power cut can break the file
            db.pragma("secure_delete", True)  # what expires must not linger in free pages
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
    db.pragma("cell_size_check", True)  # refuses more kinds of garbled page
    db.create_scalar_function("crc32", _crc32, 1, deterministic=True)
    db.create_scalar_function(
        "shot_name", lambda *name: shot_name(str(*name)), 1, deterministic=True
    )
    db.create_scalar_function("text_keys", lambda *it: spelling.indexed_form(*it), 2)
    for function in name_keys.SQL_FUNCTIONS:
        db.create_scalar_function(function.__name__, function, deterministic=True)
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
    if version < 1:
        raise damaged(library)
    return int(version)


@contextmanager
def transaction(db: Database, *, changes_results: bool = True) -> Iterator[None]:
    """Writes everything or nothing. Inside another transaction it joins that one."""
    with _writing:
        if db.in_transaction:
            yield
            return
        # Taking the write lock first means that no other writer can overtake what we read.
        _begin(db)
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
    if seconds is None:
        _insist(db, library, soundness.is_sound)
        return
    deadline = time.monotonic() + seconds

    def is_sound_so_far(db: Database) -> bool:
        with suppress(apsw.InterruptError):
            return bool(db.pragma("quick_check", 1) == "ok")
        return True

    db.set_progress_handler(lambda: time.monotonic() > deadline, 100)
    try:
        _insist(db, library, is_sound_so_far)
    finally:
        db.set_progress_handler(None)


def check_small_tables(db: Database, library: Path) -> None:
    """Raises LibraryError if a row of one is garbled."""
    _insist(db, library, soundness.small_tables_are_sound)


def damaged(library: Path) -> LibraryError:
    return LibraryError(
        f"{library / FILE_NAME} is damaged, or is not a library. "
        "`lare doctor --salvage NEW_FOLDER` copies what can be read into a new one."
    )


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
        raise damaged(library) from error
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
    except LareError:
        raise
    except Exception as error:  # a bug, unless a garbled value has caused it
        with (
            suppress(apsw.Error),
            closing(open_file(library, apsw.SQLITE_OPEN_READONLY)) as db,
        ):
            if not soundness.is_sound(db):
                raise damaged(library) from error
        raise


def _begin(db: Database) -> None:
    """Outwaits a purge, which rewrites the whole file and may take minutes."""
    while True:
        try:
            db.execute("BEGIN IMMEDIATE")
        except apsw.BusyError:
            from lare_desktop.core.locks import is_held

            if not (db.filename and is_held(Path(db.filename).with_name(PURGE_LOCK))):
                raise
        else:
            return


def _insist(db: Database, library: Path, is_sound: Callable[[Database], bool]) -> None:
    try:
        with explained(library):
            if not is_sound(db):
                raise damaged(library)
    except LibraryError:
        db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)  # closing must not write to it
        raise


def _crc32(*blob: object) -> int | None:
    return zlib.crc32(blob[0]) if isinstance(blob[0], bytes) else None


def make_private_folder(library: Path) -> None:
    library.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not any(library.iterdir()):  # a folder that holds other things is not ours to lock up
        library.chmod(0o700)
    (library / "cache").mkdir(mode=0o700, exist_ok=True)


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
