"""Random pages are garbled. LARE_TEST_GARBLINGS sets how many times."""

import os
import random
import shutil
from contextlib import closing, suppress
from datetime import datetime, timedelta

import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import LibraryError
from lare_desktop.core.metadata import Place
from lare_desktop.core.results import Example
from lare_desktop.library.doctor import examine, salvage_into
from lare_desktop.store import database, soundness
from tests.search.writer import writing

TRIALS = int(os.environ.get("LARE_TEST_GARBLINGS", 18))
PAGE = 4096
QUERIES = ("", "camera:canon", "taken:2019", "place:kyoto", "folder:trips")


@pytest.fixture(scope="module")
def original(tiny_model, tmp_path_factory):
    """A library, and an example to search it by."""
    folder = tmp_path_factory.mktemp("original")
    with writing(folder, tiny_model) as writer:
        for number in range(80):
            writer.add(
                f"{('Trips', 'Home')[number % 2]}/IMG_{number}.jpg",
                taken=datetime(2020, 5, 1) - timedelta(days=7 * number),
                camera=("Apple iPhone 7", "Canon EOS 5D", None)[number % 3],
                place=None if number % 5 else Place("Kyoto, Japan", ("kyoto", "japan")),
            )
        example = Example(writer.vectors(1)[0], False, writer.profile.fingerprint)
    with Library(folder / "library") as library:
        library.configure(model=tiny_model, device="cpu")
    return folder / "library", example


def answers(folder, example):
    with Library(folder) as library:
        found = [library.search(it, like=example, matches_only=False) for it in QUERIES]
        return [list(it) for it in (*found, library.search("taken:2019"))]


def facts(results):
    return {(it.path, it.picture, it.date, it.width, it.online, it.score, it.box) for it in results}


def garble(file, page, chance):
    length = chance.choice([1, 1, 8, 300, 3000, PAGE])
    with file.open("r+b") as opened:
        opened.seek(page * PAGE)
        used = [at for at, byte in enumerate(opened.read(PAGE)) if byte] or [0]
        opened.seek(page * PAGE + min(chance.choice(used), PAGE - length))
        opened.write(bytes(length) if chance.random() < 0.2 else chance.randbytes(length))


def pages_by_table(folder):
    """So that a small table is hit as often as a large one. Empty ones are left out."""
    with closing(database.connect(folder)) as db:
        found = {}
        query = "SELECT name, pageno - 1 FROM dbstat WHERE payload OR ncell ORDER BY 1, 2"
        for name, page in database.rows(db, query):
            found.setdefault(name, []).append(page)
    return list(found.values())


@pytest.mark.parametrize("size", ["small", "large"])
def test_a_garbled_library_gives_no_wrong_photo_and_doctor_notices(
    original, tmp_path, cached, monkeypatch, size
):
    if size == "large":  # its tables are not checked in full before a search
        monkeypatch.setattr(soundness, "_SMALL_TABLE", -1)
    source, example = original
    right, tables, refusals = answers(source, example), pages_by_table(source), 0
    for seed in range(TRIALS):
        chance = random.Random(f"{size} {seed}")
        print("seed", seed)
        folder = shutil.copytree(source, tmp_path / "trial/library")
        for pages in chance.sample(tables, chance.choice([1, 1, 3])):
            garble(folder / "library.sqlite", chance.choice(pages), chance)
        try:
            found = answers(folder, example)
        except LibraryError:
            found, refusals = None, refusals + 1
        else:
            assert found == right or size == "large"
            assert all(facts(some) <= facts(all_) for some, all_ in zip(found, right, strict=True))
        if found != right:
            with suppress(LibraryError):  # too little may be left
                salvage_into(folder, tmp_path / "trial/new")
            if (tmp_path / "trial/new").exists():
                saved = answers(tmp_path / "trial/new", example)
                assert facts(saved[0]) <= facts(right[0])
            assert not all(check.passed for check in examine(folder))
        shutil.rmtree(tmp_path / "trial")
    assert refusals


def test_a_garbled_cache_changes_no_result(original, tmp_path, cached):
    source, example = original
    folder = shutil.copytree(source, tmp_path / "library")
    right = answers(folder, example)
    (blocks,), (heading,) = folder.glob("cache/*/*.blocks"), folder.glob("cache/*/*.json")
    whole = blocks.read_bytes()
    used = [it for it in range(len(whole) // PAGE) if any(whole[it * PAGE : it * PAGE + 64])]
    with Library(folder) as stays_open:
        for seed in range(TRIALS // 3):
            chance = random.Random(seed)
            garble(*chance.choice([(heading, 0), *[(blocks, chance.choice(used))] * 3]), chance)
            if seed % 2:
                assert list(stays_open.search(like=example, matches_only=False)) == right[0]
            else:
                assert answers(folder, example) == right
            assert blocks.read_bytes() == whole
