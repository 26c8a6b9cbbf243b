"""Reading a damaged library's file as far as it goes, by way of a copy."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import apsw

from lare_desktop.store import database, schema, soundness
from lare_desktop.store.database import Database, column, value
from lare_desktop.store.schema import witnesses

DAMAGE = (*soundness.DAMAGE, apsw.IOError, json.JSONDecodeError)
_PAGE = 4096  # SQLite's default, which every release has used
_MOST_FAILED_READS = 20_000  # in a row; the stride grows, so they pass over ten million rows
_LAST_FORMAT = 255  # a higher number is damage, not a newer release
_LEAF, _INTERIOR = 0x0D, 0x05  # the first byte of a table's page


def open_copy(library: Path, scratch: Path) -> Database:
    """SQLite needs to write beside a file even to read it, and refuses one with a bad header."""
    file = scratch / database.FILE_NAME
    _copy(library / file.name, file)
    with suppress(FileNotFoundError):
        _copy(library / f"{file.name}-wal", scratch / f"{file.name}-wal")
    page_size = _mend_header(file)
    db = _open(scratch)
    if not _lists_tables(db):
        db.close()
        _find_schema(file, page_size)
        db = _open(scratch)
    return db


def is_library(old: Database) -> bool:
    with suppress(*DAMAGE):
        return len({"files", "pictures", "vectors"} & set(tables(old))) > 1
    return False


def tables(old: Database) -> list[str]:
    return column(old, "SELECT name FROM pragma_table_list WHERE schema = 'main'")


def readable_rows(old: Database, table: str, columns: Sequence[str]) -> Iterator[Any]:
    """Less those that their witness, where it can be read, shows to be garbled."""
    with suppress(*DAMAGE):
        if value(old, "SELECT wr FROM pragma_table_list(?)", table):  # no rowid to skip ahead by
            yield from old.execute(f"SELECT {', '.join(columns)} FROM {table} NOT INDEXED")
            return
        if not set(columns) <= set(schema.columns(old, table)):
            return
        is_witnessed = value(old, "SELECT 1 FROM pragma_index_info(?)", f"{table}_witness")
        agrees = is_witnessed and witnesses.agrees(old, table, "own.rowid = ?")
        for rowid, *row in _rows(old, table, ", ".join(columns)):
            if not (agrees and _is_denied(old, agrees, rowid)):
                yield row


def _is_denied(old: Database, agrees: str, rowid: int) -> bool:
    with suppress(*DAMAGE):
        return not value(old, f"SELECT {agrees}", rowid)
    return False


def _rows(old: Database, table: str, columns: str) -> Iterator[Any]:
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid"
    after, failed_reads = -1, 0
    while failed_reads < _MOST_FAILED_READS:
        try:
            row: Any
            for row in old.execute(query, (after,)):
                if row[0] > after:
                    failed_reads = 0
                after = max(after, min(row[0], after + _MOST_FAILED_READS))  # it may be garbled
                yield row
        except DAMAGE:
            failed_reads += 1
            after += 1 + failed_reads // 16
        else:
            return


def _open(scratch: Path) -> Database:
    db = database.open_file(scratch, apsw.SQLITE_OPEN_READWRITE)
    db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)
    db.config(apsw.SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1)  # passes over a garbled definition
    with suppress(*DAMAGE):
        db.pragma("cell_size_check", False)  # a page's other rows may be sound
    return db


def _lists_tables(db: Database) -> bool:
    with suppress(*DAMAGE):
        return bool(column(db, "SELECT sql FROM sqlite_schema"))
    return False


def _copy(source: Path, target: Path) -> None:
    """A page that the disk cannot read becomes zeros."""
    with source.open("rb", buffering=0) as original, target.open("xb") as copy:
        for start in range(0, os.fstat(original.fileno()).st_size, _PAGE):
            page = b""
            with suppress(OSError):
                original.seek(start)
                while len(page) < _PAGE and (more := original.read(_PAGE - len(page))):
                    page += more
            copy.write(page.ljust(_PAGE, b"\0"))


def _mend_header(file: Path) -> int:
    """Writes the first 100 bytes anew (sqlite.org/fileformat.html). Returns the page size."""
    with file.open("r+b") as copy:
        old, new = copy.read(100), bytearray(100)
        size = int.from_bytes(old[16:18])
        if size < 512 or size.bit_count() != 1:
            size = _PAGE
        new[:24] = b"SQLite format 3\0" + size.to_bytes(2) + bytes([2, 2, 0, 64, 32, 32])
        new[47], new[59] = 4, 1  # the newest kind of schema, in UTF-8
        new[68:72] = schema.APPLICATION_ID.to_bytes(4)
        is_likely = old[68:72] == new[68:72] and 0 < int.from_bytes(old[60:64]) <= _LAST_FORMAT
        new[63] = old[63] if is_likely else schema.FORMAT
        copy.seek(0)
        copy.write(new)
    return size


def _find_schema(file: Path, size: int) -> None:
    """Makes the first page point to the pages that list the tables, wherever those lie."""
    with file.open("r+b") as copy:
        pages = enumerate(iter(lambda: copy.read(size), b""), 1)
        leaves = [
            number
            for number, page in pages
            if page[0] == _LEAF and (b"CREATE TABLE " in page or b"CREATE INDEX " in page)
        ]
        if not leaves:
            return
        # Each cell is a child's page and a key. Keys do not matter to a read from end to end.
        cells = [number.to_bytes(4) + b"\1" for number in leaves[:-1]][: size // 10]
        content = size - 5 * len(cells)
        head = bytes([_INTERIOR, 0, 0]) + len(cells).to_bytes(2) + content.to_bytes(2) + b"\0"
        head += leaves[-1].to_bytes(4)
        head += b"".join(offset.to_bytes(2) for offset in range(content, size, 5))
        copy.seek(100)
        copy.write(head.ljust(content - 100, b"\0") + b"".join(cells))
