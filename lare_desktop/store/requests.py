"""Programs that wait for the library to be brought up to date. A request ends with its program."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from lare_desktop.core.errors import LareError
from lare_desktop.core.locks import is_held
from lare_desktop.core.status import IndexRun
from lare_desktop.store.database import Database, DatabaseError, rows, transaction, value


@contextmanager
def request(db: Database, library: Path, *, quick: bool) -> Iterator[int]:
    """Asks whichever indexer runs to scan every folder, and to answer when all is indexed."""
    with transaction(db, changes_results=False):
        number = int(value(db, "INSERT INTO requests (quick) VALUES (?) RETURNING id", quick))
        lock = FileLock(_lock_file(library, number), mode=0o600)
        lock.acquire()  # before anyone can see the request
    try:
        yield number
    finally:
        lock.release()
        with suppress(DatabaseError):  # the disk may be full; the indexer then withdraws it
            _withdraw(db, library, number)


def open_requests(db: Database, library: Path) -> dict[int, bool]:
    """Each one that awaits its answer, and whether being searchable is enough for it."""
    waiting = {}
    for number, quick, answer in rows(db, "SELECT id, quick, answer FROM requests"):
        if not is_held(_lock_file(library, number)):
            _withdraw(db, library, number)
        elif answer is None:
            waiting[number] = bool(quick)
    return waiting


def answer(db: Database, number: int, outcome: IndexRun | LareError) -> None:
    fields = {"error": str(outcome)} if isinstance(outcome, LareError) else asdict(outcome)
    with transaction(db, changes_results=False):
        db.execute("UPDATE requests SET answer = ? WHERE id = ?", (json.dumps(fields), number))


def read_answer(db: Database, number: int) -> IndexRun | None:
    """None while the indexer is at it. Raises the fault that stopped it, if one did."""
    text = value(db, "SELECT answer FROM requests WHERE id = ?", number)
    if text is None:
        return None
    fields = json.loads(text)
    if "error" in fields:
        raise LareError(fields["error"])
    return IndexRun(**fields)


def _withdraw(db: Database, library: Path, number: int) -> None:
    with transaction(db, changes_results=False):
        db.execute("DELETE FROM requests WHERE id = ?", (number,))
    with suppress(OSError):  # Windows refuses while another process is trying the lock
        _lock_file(library, number).unlink()


def _lock_file(library: Path, number: int) -> Path:
    return library / f"request-{number}.lock"
