"""Every release must open and search a library that the first one wrote.

format-1.sqlite was made by `tests/store/make_format_1.py` of commit 013ea07. Never make it again.
"""

import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LibraryError
from lare_desktop.core.results import Example
from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.examples import example_vector
from lare_desktop.store import database, profiles, schema, vectors
from lare_desktop.store.salvage import salvage
from tests.indexing.harness import Rig, put

FINGERPRINT = "788f156645a064d7"
GONE = {"stage", "answered"}  # columns that the upgrade drops
ROCKET, CAT = 2, 3  # pictures


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path / "old/library.sqlite")
    return tmp_path / "old"


@pytest.fixture
def old(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("LARE_MODELS", str(tmp_path / "no models"))
    with Library(folder) as library:
        yield library


def raw(folder):
    """A connection that upgrades nothing."""
    return closing(database.open_file(folder, apsw.SQLITE_OPEN_READWRITE))


def everything(folder, like=None):
    """The rows of each table, in the columns of an earlier result if one is given."""
    with raw(folder) as db:
        tables = database.column(db, "SELECT name FROM sqlite_schema WHERE type = 'table'")
        found = {}
        for table in like or set(tables) - {"sqlite_sequence", "state"}:
            columns = like[table][0] if like else set(schema.columns(db, table)) - GONE
            found[table] = (
                columns,
                database.rows(db, f"SELECT {', '.join(sorted(columns))} FROM {table}"),
            )
        return found


def stored(library, picture):
    with closing(database.connect(library.folder)) as db:
        active = profiles.active_profile(db)
        return Definition.of(active.profile), vectors.read_vectors(db, active.id, picture)


def names(results):
    return [result.path.stem for result in results]


def layout(db):
    """Each statement of the schema, without its comments."""
    found = database.column(db, "SELECT sql FROM sqlite_schema WHERE name NOT LIKE '%whole%'")
    return {" ".join(re.sub("--.*", "", sql).split()) for sql in found if sql}


def test_it_upgrades_to_the_layout_of_a_new_library(old, db):
    with closing(database.connect(old.folder)) as upgraded:
        assert layout(upgraded) == layout(db)
        database.check_integrity(upgraded, old.folder)


def test_it_keeps_every_row_and_reports_its_progress(folder):
    before, steps = everything(folder), []
    Library(folder, upgrading=lambda done, total: steps.append(done / total)).close()
    assert everything(folder, before) == before
    assert steps == sorted(steps) and steps[0] == 0 and steps[-1] > 0.9
    Library(folder, upgrading=lambda *_: pytest.fail("it is upgraded already")).close()


KILLED = """
import os, sys
from pathlib import Path
from lare_desktop.store import database
folder, share = Path(sys.argv[1]), float(sys.argv[2])
database.connect(folder, lambda done, total: done / total > share and os._exit(9))
"""


def test_an_upgrade_that_is_killed_leaves_the_old_library_whole(folder):
    before = everything(folder)
    for share in (0.2, 0.5, 0.9):
        assert subprocess.call([sys.executable, "-c", KILLED, folder, str(share)]) == 9
        assert everything(folder) == before
    with Library(folder) as library:
        assert library.status().indexed == 6


def test_an_upgrade_on_a_full_disk_says_so_and_leaves_the_old_library_whole(folder, monkeypatch):
    before, open_file = everything(folder), database.open_file

    def on_a_small_disk(*arguments):
        db = open_file(*arguments)
        db.pragma("max_page_count", db.pragma("page_count") + 8)
        return db

    with monkeypatch.context() as patch, pytest.raises(LibraryError, match="is full"):
        patch.setattr(database, "open_file", on_a_small_disk)
        Library(folder)
    assert everything(folder) == before
    with Library(folder) as library:
        assert library.status().indexed == 6


def test_an_old_indexer_that_still_runs_can_commit_nothing(folder):
    with raw(folder) as running:
        assert database.value(running, "SELECT count(*) FROM files") == 6
        with Library(folder) as library:
            with pytest.raises(apsw.SQLError), running:  # each of its transactions ends so
                running.execute("DELETE FROM files; UPDATE state SET changes = changes + 1")
            assert library.status().indexed == 6


def test_it_can_be_salvaged_without_being_upgraded(folder, tmp_path):
    before = (folder / "library.sqlite").read_bytes()
    salvage(folder, tmp_path / "new")
    with Library(tmp_path / "new") as library:
        assert names(library.search("place:kyoto")) == ["rocket", "astronaut"]
        assert (library.status().indexed, library.status().waiting["crops"]) == (6, 1)
    assert (folder / "library.sqlite").read_bytes() == before


def test_indexing_goes_on_where_it_was_and_encodes_no_retagged_photo(folder, tiny_model, tmp_path):
    from PIL import Image, PngImagePlugin
    from skimage import data

    photos, note = tmp_path.resolve() / "photos", PngImagePlugin.PngInfo()
    note.add_text("Title", "A new tag")
    rig = Rig(folder, tiny_model)
    with rig.library as library:
        for result in library.search(stacks=False):
            image = Image.fromarray(getattr(data, result.path.stem)()).convert("RGB").reduce(4)
            image.save(put(photos / result.path.relative_to("/photos"), b""), "PNG", pnginfo=note)
        library.relocate_folder("/photos", photos)
        rig.index()
        assert (rig.encodes, library.status().indexed, library.status().unrefined) == ([2], 6, 0)


def test_its_files_and_thumbnails_are_there(old):
    status = old.status()
    assert (status.indexed, status.unrefined, status.model, status.method) == (6, 1, "tiny", "lare")
    assert old.duplicates() == [(Path("/photos/Copies/cat.jpg"), Path("/photos/Home/cat.jpg"))]
    assert old.thumbnail(CAT).startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["cat", "brick", "coffee", "rocket", "astronaut"]),
        ("place:kyoto", ["rocket", "astronaut"]),
        ("camera:leica taken:2018", ["astronaut"]),
        ("folder:home -name:brick", ["coffee", "cat"]),
        ("type:png", []),
    ],
)
def test_it_is_searched_by_filters(old, query, expected):
    assert names(old.search(query)) == expected


def test_it_is_searched_by_a_whole_photo(old):
    _, cat = stored(old, CAT)
    found = list(old.search(like=Example(cat.whole, False, FINGERPRINT), matches_only=False))
    assert names(found) == ["cat", "coffee", "astronaut", "brick", "rocket"]
    assert [it.score for it in found] == pytest.approx([1, 0.994, 0.990, 0.927, 0.920], abs=1e-3)
    assert (found[0].match, found[0].scene, len(found[0].files)) == (True, True, 2)


def test_it_is_searched_by_a_region(old):
    definition, rocket = stored(old, ROCKET)
    regions = Codec(definition.recipe, definition.calibration).unpack(rocket.regions)
    assert regions.boxes[0] * 255 == pytest.approx([124, 146, 139, 177], abs=1e-3)
    example = Example(example_vector(regions.vectors[0], definition.calibration), True, FINGERPRINT)
    found = list(old.search(like=example, matches_only=False))
    assert names(found) == ["rocket", "brick", "astronaut", "cat", "coffee"]
    assert [it.score for it in found] == pytest.approx([1.05, 0.98, 0.69, 0.48, 0.36], abs=0.01)
    assert (found[0].match, found[0].scene) == (True, False)
    assert found[0].box == pytest.approx((0.315, 0.56, 0.535, 1.0), abs=0.01)
    assert found[-1].box == pytest.approx((0.286, 0.576, 0.714, 1.0), abs=0.01)
