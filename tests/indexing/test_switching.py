import pytest

from lare_desktop.core.errors import ModelError
from lare_desktop.store import expiry
from tests.indexing.harness import put, query, snapshot


@pytest.fixture
def before(rig, photos):
    for seed in range(10):
        put(photos / f"{seed}.jpg", seed)
    rig.index(photos)
    return snapshot(rig.library)


def interrupt_a_switch(rig):
    def fail_halfway():
        if len(rig.encodes) >= 5:
            raise ModelError("stopped")

    rig.library.configure(method="global")
    rig.workers, rig.before_encode = 1, fail_halfway
    with pytest.raises(ModelError):
        rig.index()
    rig.before_encode = lambda: None


def profiles_kept(rig):
    return [method for (method,) in query(rig.library, "SELECT method FROM profiles")]


def test_the_old_index_answers_until_an_interrupted_switch_is_finished(rig, before, tiny_model):
    def results():
        return list(rig.library.search("a cat", matches_only=False, stacks=False))

    answers = results()
    interrupt_a_switch(rig)
    status = rig.library.status()
    assert (status.indexed, status.method) == (10, "lare")
    assert status.switching_to == (tiny_model, "global")
    assert (snapshot(rig.library), results()) == (before, answers)

    assert rig.index().encoded == 5
    status = rig.library.status()
    assert (status.indexed, status.method, status.switching_to) == (10, "global", None)
    assert [result.box for result in results()] == [None] * 10


def test_calling_a_switch_off_or_switching_back_encodes_nothing(rig, before):
    interrupt_a_switch(rig)
    for method, encoded in (("lare", 0), ("global", 5), ("lare", 0)):
        rig.library.configure(method=method)
        assert rig.index().encoded == encoded
    assert snapshot(rig.library) == before


def test_the_former_model_goes_after_the_grace_period(rig, before, monkeypatch):
    rig.library.configure(method="global")
    rig.index()
    assert profiles_kept(rig) == ["lare", "global"]
    monkeypatch.setattr(expiry, "GRACE_DAYS", -1)
    rig.index()
    assert profiles_kept(rig) == ["global"]
    assert query(rig.library, "SELECT name FROM sqlite_schema WHERE name LIKE 'whole_1%'") == []


def test_offline_photos_stay_searchable_through_a_switch(rig, photos, before, monkeypatch):
    monkeypatch.setattr(expiry, "GRACE_DAYS", -1)
    put(photos / "copy.jpg", 3)
    rig.index()
    away = photos.rename(photos.with_name("away"))
    rig.index()  # or the first jobs may try the files before the scan has missed them
    rig.library.configure(method="thorough")
    assert (rig.index().encoded, rig.reads, rig.encodes) == (10, [], [1] * 10)
    status = rig.library.status()
    assert (status.indexed, status.offline, status.unrefined) == (11, 11, 11)
    assert profiles_kept(rig) == ["thorough"]
    best = next(rig.library.search(like=rig.library.encode_example(away / "7.jpg")))
    assert (best.path, best.online) == (photos / "7.jpg", False)

    away.rename(photos)
    rig.index()
    assert (len(rig.reads), rig.encodes, rig.library.status().unrefined) == (10, [2] * 10, 0)


def test_a_damaged_thumbnail_holds_up_no_switch_and_fails_no_photo_for_good(rig, photos, before):
    query(rig.library, "UPDATE thumbnails SET data = x'00' WHERE picture_id = 1")
    away = photos.rename(photos.with_name("away"))
    rig.library.configure(method="global")
    assert (rig.index().encoded, rig.library.status().method) == (9, "global")
    away.rename(photos)
    assert (rig.index().encoded, len(rig.names())) == (1, 10)


def test_the_estimate_of_a_switch_counts_what_is_left_to_encode(rig, before, tiny_model):
    assert rig.library.switch_estimate(tiny_model, "lare") == 0
    paper, whole = (rig.library.switch_estimate(tiny_model, m) for m in ("paper", "global"))
    assert 0 < 2 * whole <= paper <= 6 * whole
