import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import apsw
import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LibraryError
from lare_desktop.store import database, schema
from tests.store.generated import fill


def test_a_library_from_a_newer_release_is_refused_and_untouched(library, db):
    db.pragma("user_version", schema.FORMAT + 1)
    db.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)  # as if that release had been killed
    db.close()
    before = (library / "library.sqlite").read_bytes()
    with pytest.raises(LibraryError, match="newer release"):
        database.connect(library)
    assert (library / "library.sqlite").read_bytes() == before


@pytest.mark.parametrize("kind", ["another program", "is not a library"])
def test_a_file_that_is_not_ours_is_refused_and_untouched(library, kind):
    library.mkdir()
    file = library / "library.sqlite"
    if kind == "another program":
        with closing(apsw.Connection(str(file))) as other:
            other.execute("CREATE TABLE songs (title)")
    else:
        file.write_text("a letter\n" * 100)
    before = file.read_bytes()
    with pytest.raises(LibraryError, match=kind):
        database.connect(library)
    assert (list(library.iterdir()), file.read_bytes()) == ([file], before)


@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
def test_a_damaged_library_is_not_written_to(library, db, tmp_path, monkeypatch, damage):
    monkeypatch.setattr("lare_desktop.api._QUICK_CHECK_SECONDS", 60)
    fill(db, range(1, 50))
    db.close()
    file = library / "library.sqlite"
    data = file.read_bytes()
    middle = len(data) // 8192 * 4096
    rest = b"" if damage == "cut short" else random.Random(1).randbytes(len(data) - middle)
    file.write_bytes(data[:middle] + rest)
    with pytest.raises(LibraryError, match="--salvage"), Library(library) as opened:
        opened.add_folder(tmp_path)
    assert file.read_bytes() == data[:middle] + rest


def test_a_place_that_cannot_hold_a_library_gets_a_message(library):
    library.write_text("a file")
    with pytest.raises(LibraryError, match="Cannot use the library"):
        database.connect(library)


def test_programs_that_start_at_once_create_one_library(library):
    def version(_):
        with closing(database.connect(library)) as db:
            return db.pragma("user_version"), db.pragma("journal_mode")

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(version, range(6))) == {(schema.FORMAT, "wal")}


@pytest.mark.skipif(sys.platform == "win32", reason="the profile folder's own rights apply")
def test_only_its_owner_can_read_a_library(library):
    library.mkdir(mode=0o755)
    with closing(database.connect(library)) as db:
        fill(db, [1])
        assert [p for p in (library, *library.iterdir()) if p.stat().st_mode & 0o077] == []


def test_a_transaction_that_fails_leaves_nothing(db):
    with pytest.raises(ZeroDivisionError), database.transaction(db):
        fill(db, [1])
        raise ZeroDivisionError
    assert database.rows(db, "SELECT * FROM files UNION SELECT * FROM files") == []
    assert database.rows(db, "SELECT name FROM sqlite_schema WHERE name LIKE 'whole%'") == []
