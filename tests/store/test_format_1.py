"""Every release must open and search a library that the first one wrote."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from lare_desktop.api import Library
from lare_desktop.core.results import Example
from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.scoring import example_vector
from lare_desktop.store import database, profiles, vectors

FINGERPRINT = "788f156645a064d7"
ROCKET, CAT = 2, 3  # pictures


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.setenv("LARE_MODELS", str(tmp_path / "no models"))
    (tmp_path / "old").mkdir()
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path / "old/library.sqlite")
    with Library(tmp_path / "old") as library:
        yield library


def stored(library, picture):
    with closing(database.connect(library.folder)) as db:
        active = profiles.active_profile(db)
        return Definition.of(active.profile), vectors.read_vectors(db, active.id, picture)


def names(results):
    return [result.path.stem for result in results]


def layout(db):
    """Each table's columns, and the names of the indexes and triggers."""
    query = """
        SELECT object.name, field.name, field.type FROM sqlite_schema AS object
        LEFT JOIN pragma_table_info(object.name) AS field WHERE object.tbl_name NOT LIKE 'whole%'"""
    return set(database.rows(db, query))


def test_it_upgrades_to_the_layout_of_a_new_library(old, db):
    with closing(database.connect(old.folder)) as upgraded:
        assert layout(upgraded) == layout(db)
        database.check_integrity(upgraded, old.folder)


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
