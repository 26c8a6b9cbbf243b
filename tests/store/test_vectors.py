import math
import random
from dataclasses import replace

import pytest

from lare_desktop.store import database, expiry, photos, tree, vectors
from tests.store.generated import fill, vectors_of


def forget(db, numbers):
    with database.transaction(db):
        for number in numbers:
            tree.remove_file(db, f"/photos/{number}.jpg")
    while expiry.expire_pictures(db, math.inf):
        pass


def test_any_sqlite_vec_client_can_find_a_photo_by_its_whole_vector(db):
    fill(db, range(1, 50))
    forget(db, range(1, 50, 2))
    found = database.rows(
        db,
        "SELECT path, distance FROM whole_1 JOIN vectors ON profile_id = 1 AND slot = whole_1.rowid"
        " JOIN files USING (picture_id) WHERE embedding MATCH ? AND k = 24 ORDER BY distance",
        (2 * vectors_of(48).whole).tobytes(),
    )
    assert found[0] == (b"/photos/48.jpg", pytest.approx(0, abs=1e-6))
    assert len(found) == 24


def test_every_write_takes_a_new_revision_and_keeps_its_slot(db):
    stored = fill(db, [1, 2])
    with database.transaction(db):
        vectors.write_vectors(db, stored.id, 1, replace(vectors_of(7), refined=False))
    assert database.rows(db, "SELECT slot, revision FROM vectors") == [(0, 3), (1, 2)]
    assert vectors.read_vectors(db, stored.id, 1).regions == vectors_of(7).regions


def test_a_place_is_forgotten_with_its_last_photo(db):
    fill(db, [1, 2])
    for number, places in ((1, 1), (2, 0)):
        forget(db, [number])
        assert database.value(db, "SELECT count(*) FROM places") == places


def test_the_space_of_expired_photos_is_used_again_and_the_rest_keep_their_vectors(db):
    chance, alive, sizes = random.Random(1), set(range(1, 201)), []
    stored = fill(db, sorted(alive))
    for turn in range(1, 9):
        gone = chance.sample(sorted(alive), 90)
        forget(db, gone)
        new = range(1000 * turn, 1000 * turn + 90)
        fill(db, new)
        alive = alive.difference(gone).union(new)
        sizes.append(db.pragma("page_count"))
    assert sizes[-1] < 1.05 * sizes[0]
    assert database.value(db, "SELECT count(*) FROM whole_1_chunks") == math.ceil(200 / 16)
    assert database.rows(db, "SELECT count(*), max(slot) FROM vectors") == [(200, 199)]
    for number in alive:
        found = vectors.read_vectors(db, stored.id, photos.find_picture(db, number.to_bytes(4)))
        assert found.whole.tobytes() == vectors_of(number).whole.tobytes()
        assert found.regions == vectors_of(number).regions
