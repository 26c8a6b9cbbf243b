"""What `lare doctor` does about each thing that has a checksum."""

from contextlib import closing

import numpy as np
import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LibraryError
from lare_desktop.library.doctor import examine, salvage_into
from lare_desktop.store import database, findings, profiles
from tests.indexing.harness import put, query, snapshot


@pytest.fixture
def indexed(rig, photos):
    for number in range(3):
        put(photos / f"{number}.jpg", number)
    rig.index(photos)
    return snapshot(rig.library)


def faults(library):
    return {it.subject: it.detail for it in examine(library.folder) if not it.passed}


def garble(library, table, column, where="rowid = 2"):
    ((data,),) = query(library, f"SELECT {column} FROM {table} WHERE {where}")
    middle = len(data) * 3 // 4
    garbled = data[:middle] + b"\xff\x7e\x7e\x7e" + data[middle + 4 :]
    query(library, f"UPDATE {table} SET {column} = ? WHERE {where}", garbled)


@pytest.mark.parametrize("place", [("whole_1", "embedding"), ("regions", "data")])
def test_garbled_vectors_are_never_ranked_and_are_encoded_again(rig, indexed, place):
    garble(rig.library, *place)
    with pytest.raises(LibraryError, match=r"garbled vectors.*lare doctor"):
        list(rig.library.search("cat"))
    assert "vectors (1)" in faults(rig.library)["checksums"]
    assert len(list(rig.library.search("cat", matches_only=False))) == 2
    assert rig.library.status().pending == 1
    rig.index()
    assert (rig.encodes, snapshot(rig.library), faults(rig.library)) == ([1, 2], indexed, {})


def test_the_indexer_mends_garbled_vectors_that_it_meets(rig, indexed, cached):
    garble(rig.library, "regions", "data")
    rig.index()
    assert (rig.encodes, snapshot(rig.library)) == ([1, 2], indexed)


def test_crops_are_not_built_on_garbled_vectors(rig, photos):
    put(photos / "a.jpg", 1)
    rig.index(photos, quick=True)
    garble(rig.library, "whole_1", "embedding", "rowid = 0")
    rig.index()
    assert "lare doctor" in rig.library.status().failures[0].reason
    assert faults(rig.library)
    rig.index()
    assert not rig.library.status().failures
    assert np.abs(rig.library.scores("cat")[1]).max() < 1000


@pytest.mark.parametrize("has_checksum", [True, False], ids=["format 2", "format 1"])
def test_a_garbled_thumbnail_is_made_again_with_no_encoding(rig, indexed, has_checksum):
    if not has_checksum:
        query(rig.library, "DELETE FROM thumbnail_checksums")
    garble(rig.library, "thumbnails", "data")
    assert "thumbnails (1)" in faults(rig.library)["checksums"]
    assert len(list(rig.library.search())) == 3
    rig.index()
    assert (rig.encodes, snapshot(rig.library)) == ([], indexed)
    garble(rig.library, "thumbnails", "data", "rowid = 1")
    assert rig.library.thumbnail(1) is None


def test_a_garbled_finding_is_removed(rig, indexed):
    with closing(database.connect(rig.library.folder)) as db, database.transaction(db):
        for picture in (1, 2):
            findings.write_finding(db, "toy", 1, picture, b"something found")
    garble(rig.library, "findings", "data", "analyser = 'toy' AND picture_id = 2")
    assert "findings (1)" in faults(rig.library)["checksums"]
    assert query(rig.library, "SELECT picture_id FROM findings WHERE analyser = 'toy'") == [(1,)]


def test_a_garbled_profile_is_restored_from_the_model(rig, indexed, tmp_path):
    garble(rig.library, "profiles", "definition", "id = 1")
    with pytest.raises(LibraryError, match="lare doctor"):
        list(rig.library.search("cat"))
    salvage_into(rig.library.folder, tmp_path / "new")
    with Library(tmp_path / "new") as new:
        assert snapshot(new) == indexed
        assert len(list(new.search("cat", matches_only=False))) == 3
    assert "model records (1)" in faults(rig.library)["checksums"]
    rig.index()
    assert (rig.encodes, snapshot(rig.library)) == ([], indexed)


def test_a_garbled_profile_that_the_model_does_not_give_is_replaced(rig, indexed):
    query(rig.library, "UPDATE profiles SET fingerprint = 'of another recipe'")
    assert faults(rig.library)
    rig.index()
    assert snapshot(rig.library) == indexed
    with closing(database.connect(rig.library.folder)) as db:
        assert profiles.active_profile(db).id == 2
