import random
from contextlib import closing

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


def test_most_photos_survive_a_stretch_of_ruined_pages(file):
    data = bytearray(file.read_bytes())
    start = len(data) // PAGE // 2 * PAGE
    data[start : start + 10 * PAGE] = random.Random(1).randbytes(10 * PAGE)
    assert 150 < len(salvaged(file, data)) < 300


def test_the_first_photos_survive_in_a_file_that_is_cut_short(file):
    data = file.read_bytes()
    assert 100 < len(salvaged(file, data[: len(data) * 3 // 4])) < 300


def test_a_file_with_nothing_readable_gets_a_message_and_no_new_library(file, tmp_path):
    file.write_bytes(b"ruined" * 1000)
    with pytest.raises(LibraryError, match="Nothing can be read"):
        salvage(file.parent, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_an_existing_library_is_never_overwritten(file):
    with pytest.raises(UsageError, match="already holds"):
        salvage(file.parent, file.parent)
