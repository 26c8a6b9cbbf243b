import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from lare_desktop.core.errors import LibraryError, UsageError
from lare_desktop.store import database, profiles, reports, vectors
from lare_desktop.store.salvage import salvage
from tests.store.generated import PROFILE, fill, vectors_of

PAGE = 4096


@pytest.fixture
def file(library, db):
    fill(db, range(1, 301))
    db.close()
    return library / "library.sqlite"


def salvaged(file, data):
    """The numbers of the photos that are saved."""
    file.write_bytes(data)
    new = file.parent.with_name("new")
    salvage(file.parent, new)
    assert file.read_bytes() == data
    with closing(database.connect(new)) as db:
        database.check_integrity(db, new)
        assert database.rows(db, "PRAGMA foreign_key_check") == []
        active = profiles.active_profile(db)
        assert active.profile == PROFILE
        saved = database.rows(
            db, "SELECT inode, picture_id FROM files JOIN vectors USING (picture_id)"
        )
        assert reports.count_files(db).indexed == len(saved)
        for number, picture in saved:
            assert (
                vectors.read_vectors(db, active.id, picture).regions == vectors_of(number).regions
            )
    return {number for number, _ in saved}


def test_a_whole_library_is_copied_whole(file):
    assert salvaged(file, file.read_bytes()) == set(range(1, 301))


def pages_of(file, table):
    with closing(database.connect(file.parent)) as db:
        query = "SELECT pageno - 1 FROM dbstat WHERE name = ? AND pagetype != 'internal'"
        return database.column(db, query, table)


def test_most_photos_survive_stretches_of_ruined_pages(file):
    data = bytearray(file.read_bytes())
    for table, count in {"files": 1, "regions": 10, "thumbnails": 10}.items():
        pages = pages_of(file, table)
        for page in pages[len(pages) // 2 :][:count]:
            data[page * PAGE : (page + 1) * PAGE] = random.Random(page).randbytes(PAGE)
    assert 200 < len(salvaged(file, data)) < 290


def test_the_first_photos_survive_in_a_file_that_is_cut_short(file):
    data = file.read_bytes()
    assert 100 < len(salvaged(file, data[: len(data) * 3 // 4])) < 300


@pytest.mark.parametrize("zeroed", [16, 100, PAGE])
def test_nothing_is_lost_with_the_files_beginning(file, zeroed):
    assert salvaged(file, bytes(zeroed) + file.read_bytes()[zeroed:]) == set(range(1, 301))


def test_format_1_is_rescued_without_its_header(tmp_path):
    (tmp_path / "old").mkdir()
    data = Path(__file__).with_name("format-1.sqlite").read_bytes()
    (tmp_path / "old/library.sqlite").write_bytes(bytes(16) + data[16:])
    salvage(tmp_path / "old", tmp_path / "new")
    with closing(database.connect(tmp_path / "new")) as db:
        assert reports.count_files(db).indexed == 6


def test_the_log_is_read_too_and_nothing_is_written_beside_it(library, db, tmp_path):
    """As on a read-only mount, where SQLite cannot make the files that it needs."""
    db.wal_autocheckpoint(0)
    fill(db, range(1, 21))
    mount = tmp_path / "mount"
    mount.mkdir()
    for name in ("library.sqlite", "library.sqlite-wal"):
        shutil.copy(library / name, mount)
    before = {it: it.read_bytes() for it in mount.iterdir()}
    salvage(mount, tmp_path / "new")
    assert {it: it.read_bytes() for it in mount.iterdir()} == before
    assert [it.name for it in (tmp_path / "new").rglob("*.sqlite*")] == ["library.sqlite"]
    with closing(database.connect(tmp_path / "new")) as new:
        assert reports.count_files(new).indexed == 20


def test_a_garbled_path_is_not_carried_over(file):
    pages = pages_of(file, "files")
    data = bytearray(file.read_bytes())
    at = max(data.find(b"/photos/77.jpg", it * PAGE, (it + 1) * PAGE) for it in pages)
    data[at + 8] = ord("x")
    assert salvaged(file, data) == set(range(1, 301)) - {77}


def test_a_library_of_a_newer_release_is_refused(file, tmp_path):
    with closing(database.connect(file.parent)) as db:
        db.pragma("user_version", 9)
    with pytest.raises(LibraryError, match="newer release"):
        salvage(file.parent, tmp_path / "new")


def test_a_file_with_nothing_readable_gets_a_message_and_no_new_library(file, tmp_path):
    file.write_bytes(b"ruined" * 1000)
    with pytest.raises(LibraryError, match="Nothing can be read"):
        salvage(file.parent, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_an_existing_library_is_never_overwritten(file):
    with pytest.raises(UsageError, match="already holds"):
        salvage(file.parent, file.parent)
