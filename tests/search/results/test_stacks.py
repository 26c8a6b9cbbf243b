"""Files of several frames, and RAW files beside their JPEGs."""

from contextlib import closing
from datetime import datetime

import pytest

from lare_desktop.api import Library
from lare_desktop.core.results import Example
from lare_desktop.store import database, expiry
from lare_desktop.store.records import Frame
from tests.search.writer import writing

NOON = datetime(2020, 5, 1, 12)


@pytest.fixture
def filmed(tiny_model, tmp_path):
    """A library with a still and a file of three frames, and an example of the last frame."""
    with writing(tmp_path, tiny_model) as writer:
        frames = {Frame(bytes([n]), b"frame %d" % n, 2.5 * n): writer.encoded() for n in range(3)}
        writer.add_frames("film.gif", frames, taken=NOON, camera="A")
        writer.add("still.jpg")
    example = Example([*frames.values()][-1].whole, False, writer.profile.fingerprint)
    with Library(tmp_path / "library") as library:
        yield library, example


@pytest.mark.parametrize("stacks", [True, False])
@pytest.mark.parametrize("query", ["", "camera:a"])
def test_a_file_of_many_frames_is_one_result_at_its_best_moment(filmed, query, stacks):
    library, example = filmed
    found = list(library.search(query, like=example, matches_only=False, stacks=stacks))
    expected = [("film.gif", 5.0), ("still.jpg", None)][: 1 if query else 2]
    assert [(it.path.name, it.moment) for it in found] == expected
    assert library.thumbnail(found[0].picture) == b"frame 2"
    assert next(library.search(like=example, sort="date")).moment == 5.0


def test_it_is_browsed_by_its_first_frame_and_all_its_frames_await_analysers(filmed):
    library, _ = filmed
    assert [it.moment for it in library.search()] == [0.0, None]
    assert [it.moment for it in library.timeline_results(library.timeline().files)] == [0.0, None]
    with closing(database.connect(library.folder)) as db:
        db.execute("DELETE FROM vectors")
    assert library.status().waiting["vectors"] == 4


def test_its_frames_stay_while_it_does_and_expire_with_it(filmed, tmp_path):
    library, _ = filmed
    with closing(database.connect(library.folder)) as db:
        for left in (4, 1):
            while expiry.expire_pictures(db, 10**10):
                pass
            assert database.value(db, "SELECT count(*) FROM thumbnails") == left
            db.execute("DELETE FROM files WHERE folded_name = 'film.gif'")


@pytest.mark.parametrize(
    ("raw", "jpeg", "tiles"),
    [
        ("2019.06.21 anna_001.cr3", "2019.06.21 bob_777.jpg", 2),
        ("2019.06.21 anna_001.cr3", "2019.06.21 Anna_001.JPG", 1),
        ("a.nef", "a.nef.jpg", 1),
        ("PXL_1.RAW-02.ORIGINAL.dng", "PXL_1.RAW-01.MP.COVER.jpg", 1),
    ],
)
def test_a_raw_file_hides_only_behind_its_own_shot(tiny_model, tmp_path, raw, jpeg, tiles):
    with writing(tmp_path, tiny_model) as writer:
        writer.add(raw, taken=NOON, format="raw")
        writer.add(jpeg, taken=NOON)
    with Library(tmp_path / "library") as library:
        assert len(list(library.search())) == len(library.timeline().files) == tiles
