"""An analyser and a filter that the product knows nothing of, defined here and nowhere else."""

import os
from pathlib import Path

import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LareError, ModelError, UsageError
from lare_desktop.core.filters import Condition, Facet
from lare_desktop.indexing.analysers import Crops, Vectors
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.filters.base import FilterKind
from tests.indexing.harness import Crash, Rig, eventually, picture, put, query

SHADES = ("dark", "light")


def shade_of(photo):
    return SHADES[int(photo.pixels().mean() > 128)]


class Shade(Analyser):
    name = "shade"
    purpose = "Tells dark photos from light ones"
    short_side = 16

    def load(self, db, device):
        pass

    def run(self, db, photo, picture):
        return shade_of(photo).encode()


class FatalShade(Shade):
    def run(self, db, photo, picture):
        if picture == 2:
            os._exit(11)
        return super().run(db, photo, picture)


class ShadeFilter(FilterKind):
    name = "shade"
    known = "SELECT DISTINCT CAST(data AS TEXT) FROM findings WHERE analyser = 'shade'"
    facet = Facet("CAST(data AS TEXT)", "JOIN findings ON findings.picture_id = files.picture_id")

    def check(self, value):
        if value not in SHADES:
            raise UsageError("A shade is dark or light.")

    def condition(self, value, known):
        found = "SELECT picture_id FROM findings WHERE analyser = 'shade' AND data = ?"
        return Condition(f"files.picture_id IN ({found})", (value.encode(),))

    def is_meant_by(self, phrase, known):
        return phrase in known


@pytest.fixture
def batch(photos):
    """Newest first."""
    return [put(photos / f"{seed}.jpg", seed, age=seed + 1) for seed in range(8)]


@pytest.fixture
def toy(tmp_path, tiny_model):
    """A rig with the analyser, which calls `rig.meddle` for each photo that it is given."""

    class Spied(Shade):
        def run(self, db, photo, picture):
            rig.meddle(picture)
            rig.seen.append(picture)
            return super().run(db, photo, picture)

    rig = Rig(tmp_path.resolve() / "library", tiny_model, Spied)
    rig.workers, rig.seen, rig.meddle = 1, [], lambda picture: None
    with rig.library:
        yield rig


def test_it_waits_until_all_are_searchable_and_then_shares_a_read_and_a_decode(toy, photos, batch):
    decodes = []
    toy.before_decode = decodes.append
    toy.index(photos, quick=True)
    assert (toy.library.status().waiting, toy.seen) == ({"vectors": 0, "crops": 8, "shade": 8}, [])
    assert toy.index().encoded == 8
    assert (toy.reads, len(decodes), len(toy.seen)) == (batch, 16, 8)
    assert set(toy.library.status().waiting.values()) == {0}


def test_it_is_shown_in_progress_and_resumes_where_it_stopped(toy, photos, batch):
    def hold_at_the_fourth(picture):
        if len(toy.seen) == 3:
            eventually(lambda: stopped)
            raise SystemExit

    stopped, toy.meddle = [], hold_at_the_fourth
    with toy.watching(photos, until=None):
        progress = eventually(lambda: (it := toy.progress()).waiting.get("shade") == 5 and it)
    stopped.append(True)
    assert (progress.state, progress.done, progress.total) == ("refining", 3, 8)
    assert progress.seconds_left > 0
    toy.meddle = lambda picture: None
    toy.index()
    assert sorted(toy.seen) == list(range(1, 9))


def test_off_it_does_nothing_and_a_new_version_does_everything_again(toy, photos, batch):
    toy.library.switch_analysers("shade", on=False)
    toy.index(photos)
    assert (toy.seen, toy.library.analysers()[-1].on) == ([], False)
    toy.library.switch_analysers("shade", on=True)
    assert toy.library.analysers()[-1].waiting == 8
    assert (toy.index().encoded, len(toy.seen)) == (0, 8)
    toy.analysers[-1].version = 2
    toy.index()
    assert query(toy.library, "SELECT version, count(*) FROM findings GROUP BY 1") == [(2, 8)]
    with pytest.raises(UsageError, match="always on"):
        toy.library.switch_analysers("vectors", on=False)


@pytest.mark.parametrize("fault", [ZeroDivisionError, Crash])
def test_when_it_fails_on_a_photo_it_blocks_nothing(toy, photos, batch, fault):
    def fail_on_one(picture):
        if picture == 2:
            raise fault

    toy.meddle = fail_on_one
    toy.index(photos)
    status = toy.library.status()
    assert (status.indexed, status.unrefined, status.failed) == (8, 0, 0)
    assert [(it.path, it.analyser) for it in status.failures] == [(batch[1], "shade")]
    assert query(toy.library, "SELECT count(*) FROM findings") == [(7,)]


@pytest.mark.parametrize("fault", [ModelError("no shades today"), Crash()])
def test_when_it_cannot_work_at_all_the_others_finish_and_then_it_is_reported(
    toy, photos, batch, fault
):
    def fail(picture):
        raise fault

    toy.meddle = fail
    with pytest.raises(LareError, match="shade"):
        toy.index(photos)
    assert (toy.library.status().indexed, toy.library.status().unrefined) == (8, 0)
    with toy.watching(until="error"):
        put(photos / "later.jpg", 99)
        eventually(lambda: toy.library.status().waiting["crops"] == 0 and len(toy.names()) == 9)
    toy.meddle = lambda picture: None
    toy.index()
    assert query(toy.library, "SELECT count(*) FROM findings") == [(9,)]


def test_through_real_processes_it_crashes_alone_and_its_filter_works(
    tmp_path, tiny_model, photos, batch
):
    from lare_desktop.photos.decode import decode

    more = {"analysers": (Vectors, Crops, FatalShade), "filters": (*FILTERS, ShadeFilter())}
    with Library(tmp_path / "library", **more) as library:
        library.configure(model=tiny_model, device="cpu")
        library.add_folder(photos)
        assert library.index().encoded == 8
        (failure,) = library.status().failures
        assert (failure.reason, library.status().unrefined) == (
            "the shade analyser crashed on it",
            0,
        )

        shades = {it: shade_of(decode(picture(int(it.stem)), 320)) for it in batch}
        dark = {it for it in batch if shades[it] == "dark"} - {failure.path}
        assert {Path(it.path) for it in library.search("shade:dark")} == dark != set()
        assert dict(library.facets()["shade"]) == {"dark": len(dark), "light": 7 - len(dark)}
        assert [it.query for it in library.suggestions("dark room")] == ["room shade:dark"]
        with pytest.raises(UsageError, match="dark or light"):
            next(library.search("shade:blue"))
