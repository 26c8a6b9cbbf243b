"""Faults strike at random points of indexing. LARE_TEST_FAULTS sets how many histories are run."""

import builtins
import errno
import io
import os
import random
import shutil
from contextlib import closing, suppress

import apsw
import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LibraryError
from lare_desktop.indexing.work import commits
from lare_desktop.store import database, photos, profiles, search_cache, tasks, vectors
from lare_desktop.store.search_cache import SearchCache
from tests.indexing.harness import Crash, Rig, picture, put, snapshot
from tests.search.writer import writing

HISTORIES = int(os.environ.get("LARE_TEST_FAULTS", 3))
# Before or after any of these, the indexer is killed or its disk fails.
STEPS = (
    (commits, "_record_analysis"),
    (photos, "save_content"),
    (photos, "link_file"),
    (vectors, "_next_revision"),
    (tasks, "finish"),
    (SearchCache, "_map"),
    (SearchCache, "_write"),
    (SearchCache, "_write_heading"),
)


class Killed(BaseException):
    """Nothing of ours catches it, so only what is committed or in the cache's file remains."""


class Faults:
    def __init__(self, chance, patch, top, most):
        self.chance, self.left, self.top, self.open = chance, most, str(top), builtins.open
        for owner, name in STEPS:
            patch.setattr(owner, name, self.around(getattr(owner, name)))
        patch.setattr(builtins, "open", self.opened)

    def strikes(self, odds):
        is_now = self.left > 0 and self.chance.random() < odds
        self.left -= is_now
        return is_now

    def around(self, step):
        def maybe_fail():
            if self.strikes(0.04):
                raise self.chance.choice([Killed(), apsw.IOError("disk I/O error")])

        def faulty(*arguments):
            maybe_fail()
            outcome = step(*arguments)
            maybe_fail()
            return outcome

        return faulty

    def opened(self, path, *arguments, **options):
        file = self.open(path, *arguments, **options)
        if not (str(path).startswith(self.top) and self.strikes(0.15)):
            return file
        with file:
            data = file.read()
        fault = self.chance.choice([None, OSError(errno.EIO, "Input/output error"), Crash(-9)])
        return CutShort(data[: self.chance.randrange(len(data))], fault)


class CutShort(io.BytesIO):
    """It gives the first part of a file, and then either a fault or an early end."""

    def __init__(self, part, fault):
        super().__init__(part)
        self.fault = fault

    def read(self, size=-1):
        data = super().read(size)
        if self.fault and len(data) != size:
            raise self.fault
        return data


def results(library):
    return [(it.path, it.score, it.box) for it in library.search("cat", matches_only=False)]


@pytest.mark.parametrize("seed", range(HISTORIES))
def test_after_any_faults_a_search_equals_that_of_a_fresh_index(rig, tmp_path, cached, seed):
    chance, top = random.Random(seed), tmp_path.resolve() / "photos"
    struck = 0
    rig.workers = 1  # so that a seed meets its faults at much the same points each time
    for turn in range(3):
        for _ in range(4):
            form = chance.choice(["JPEG", "PNG"])
            put(top / f"{chance.randrange(9)}.jpg", picture(chance.randrange(30), form))
        if turn and chance.random() < 0.5:
            shutil.rmtree(rig.library.folder / "cache", ignore_errors=True)
        with pytest.MonkeyPatch.context() as patch:
            faults = Faults(chance, patch, top, 3)
            for _ in range(2):
                with suppress(Killed, LibraryError):
                    rig.index(top)
        struck += 3 - faults.left
    assert struck
    rig.index(top)
    fresh = Rig(tmp_path / "fresh", rig.library.settings().model)
    with fresh.library:
        fresh.index(top)
        assert snapshot(rig.library) == snapshot(fresh.library)
        assert results(rig.library) == results(fresh.library)


@pytest.fixture
def made_up(tiny_model, tmp_path, cached):
    with writing(tmp_path, tiny_model) as writer:
        for number in range(60):
            writer.add(f"{number}.jpg")
    return tmp_path / "library"


def reached(folder):
    with Library(folder) as library:
        return len(results(library))


def test_a_rebuild_of_the_cache_that_is_killed_anywhere_is_finished_later(made_up):
    assert reached(made_up) == 60
    for seed in range(2 * HISTORIES):
        next(made_up.glob("cache/*/*.blocks")).unlink(missing_ok=True)  # its heading stays
        with pytest.MonkeyPatch.context() as patch, suppress(Killed, LibraryError):
            Faults(random.Random(seed), patch, made_up.with_name("photos"), 1)
            reached(made_up)
        assert reached(made_up) == 60


def test_a_cache_that_is_zeroed_or_another_librarys_is_rebuilt(made_up, tiny_model, tmp_path):
    assert reached(made_up) == 60
    blocks = next(made_up.glob("cache/*/*.blocks"))
    blocks.write_bytes(bytes(blocks.stat().st_size))
    assert reached(made_up) == 60
    with writing(tmp_path / "other", tiny_model) as writer:
        writer.vectors(1)
        for number in range(70):
            writer.add(f"{number}.jpg")
    with Library(tmp_path / "other/library") as other:
        right = results(other)
    shutil.copytree(made_up / "cache", other.folder / "cache", dirs_exist_ok=True)
    with Library(other.folder) as other:
        assert results(other) == right


def test_the_cache_keeps_nothing_of_a_photo_that_has_expired(made_up):
    with closing(database.connect(made_up)) as db:
        stored = profiles.active_profile(db)
        search_cache.update_cache(db, made_up, stored)
        with database.transaction(db):
            vectors.delete_vectors(db, stored.id, 60)
            vectors.delete_vectors(db, stored.id, 7)
        search_cache.update_cache(db, made_up, stored)
        updated = next(made_up.glob("cache/*/*.blocks")).read_bytes()
        search_cache.drop_cache(made_up, stored.id)
        search_cache.update_cache(db, made_up, stored)
    assert next(made_up.glob("cache/*/*.blocks")).read_bytes() == updated
