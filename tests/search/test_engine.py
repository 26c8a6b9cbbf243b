"""Filters, stacks and paging, on libraries written straight into the store."""

import shutil
from datetime import datetime, timedelta
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.api import Library
from lare_desktop.core.metadata import Place
from lare_desktop.core.results import Example
from lare_desktop.method.examples import example_vector
from lare_desktop.method.regions import unit
from lare_desktop.search.evidence import ranking
from lare_desktop.store import search_cache
from tests.search.writer import writing

NOON = datetime(2020, 5, 1, 12)
KYOTO = Place("Kyōto, Japan", ("kyoto", "japan"))
MANY = 12_000


def tags_of(number):
    return {
        "taken": NOON - timedelta(hours=7 * number),
        "camera": ("Apple iPhone 7", "Canon EOS 5D", None)[number % 3],
        "place": KYOTO if number % 5 == 0 else None,
        "format": "heic" if number % 7 == 0 else "jpeg",
    }


def name_of(number):
    return f"{'Trips' if number % 2 else 'Home 100%'}/IMG_{number}.jpg"


@pytest.fixture(scope="module")
def large(tiny_model, tmp_path_factory):
    """Every second photo looks like `example`; the 20 under Rare/ look least like it."""
    folder = tmp_path_factory.mktemp("large")
    with writing(folder, tiny_model) as writer:
        look = writer.vectors(1)[0]
        for number in range(MANY):
            whole = unit(look + 0.01 * writer.vectors(1)[0]) if number % 2 else None
            writer.add(name_of(number), whole, **tags_of(number))
        for number in range(20):
            writer.add(f"Rare/{number}.png", unit(writer.vectors(1)[0] - 2 * look), taken=NOON)
    with Library(folder / "library") as library:
        yield library, Example(look, False, writer.profile.fingerprint)


def paths(results):
    return [f"{result.path.parent.name}/{result.path.name}" for result in results]


def exact_order(library, query):
    pictures, scores = library.scores(query)
    return pictures[np.lexsort((pictures, -scores))].tolist()


FILTERS = {
    "taken:2019": lambda n: tags_of(n)["taken"].year == 2019,
    "-taken:2012..2018": lambda n: not 2012 <= tags_of(n)["taken"].year <= 2018,
    'camera:"canon 5d"': lambda n: n % 3 == 1,
    "-camera:iphone": lambda n: n % 3 != 0,
    "place:Kyōto": lambda n: n % 5 == 0,
    "-type:heic": lambda n: n % 7 != 0,
    "folder:100%": lambda n: n % 2 == 0,
    "name:img_1": lambda n: str(n).startswith("1"),
}


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.sets(st.sampled_from(sorted(FILTERS)), min_size=1, max_size=4))
def test_a_filtered_search_equals_brute_force(large, chosen):
    library, _ = large
    query = " ".join([*chosen, "-folder:rare"])
    kept = {n + 1 for n in range(MANY) if all(FILTERS[it](n) for it in chosen)}
    expected = [it for it in exact_order(library, "dog") if it in kept][:30]
    found = islice(library.search(f"dog {query}", stacks=False, matches_only=False), 30)
    assert [result.picture for result in found] == expected
    assert set(library.timeline(query).files.tolist()) == kept


def test_a_filter_reaches_photos_that_rank_below_all_others(large):
    library, example = large
    found = list(library.search("folder:rare", like=example, matches_only=False))
    assert sorted(paths(found)) == sorted(f"Rare/{number}.png" for number in range(20))
    assert [it.score for it in found] == sorted((it.score for it in found), reverse=True)


@pytest.mark.parametrize("sort", ["relevance", "date"])
def test_thousands_of_matches_come_with_no_gap_or_repeat(large, sort, monkeypatch):
    library, example = large
    monkeypatch.setattr("lare_desktop.search.evidence.looks.highlight", lambda *_: ((), True))
    found = paths(library.search(like=example, sort=sort))
    newest_first = [name_of(number) for number in range(1, MANY, 2)]
    assert found == newest_first if sort == "date" else sorted(found) == sorted(newest_first)


def test_filters_alone_list_the_newest_first_and_typed_text_stays_text(large):
    library, _ = large
    found = list(islice(library.search("place:japan"), 3))
    assert paths(found) == [name_of(number) for number in (0, 5, 10)]
    assert [it.box for it in found] == [None] * 3
    for query in ("name:%", "name:trips", "folder:img", "camera:'--", "name:\udcff"):
        assert not list(library.search(query))
    assert [it.query for it in library.suggestions("temple kyoto")] == ["temple place:kyoto"]
    assert library.facets().places == [(KYOTO.label, MANY // 5)]


def test_the_cache_takes_in_a_new_photo_that_only_a_region_matches(
    tiny_model, tmp_path, monkeypatch
):
    monkeypatch.setattr(search_cache, "SMALLEST_CACHED", 20)
    monkeypatch.setattr(ranking, "_SCORED_FIRST", 20)
    with writing(tmp_path, tiny_model) as writer:
        thing = writer.calibration.region_centre + 0.1 * writer.vectors(1)[0]
        for number in range(300):
            writer.add(f"{number}.jpg")
    example = Example(example_vector(thing, writer.calibration), True, writer.profile.fingerprint)
    with Library(tmp_path / "library") as library:

        def best():
            return next(library.search(like=example, matches_only=False)).path.name

        assert best() != "new.jpg"
        with writing(tmp_path, tiny_model) as writer:
            writer.add("new.jpg", region=thing + 0.3 * unit(example.vector))
        assert best() == "new.jpg"
        shutil.rmtree(tmp_path / "library" / "cache")
        assert best() == "new.jpg"
    next((tmp_path / "library").glob("cache/*/*.blocks")).write_bytes(b"cut short")
    with Library(tmp_path / "library") as library:
        assert best() == "new.jpg"


def test_copies_raw_pairs_and_bursts_fold_into_one_result(tiny_model, tmp_path):
    with writing(tmp_path, tiny_model) as writer:
        look, later = writer.vectors(1)[0], NOON + timedelta(days=1)

        def shot(name, seconds, camera="A"):
            whole = unit(look + 0.05 * writer.vectors(1)[0])
            writer.add(name, whole, taken=NOON + timedelta(seconds=seconds), camera=camera)

        for number in range(20):
            shot(f"burst{number}.jpg", number)
        shot("other-camera.jpg", 3, camera="B")
        shot("a-minute-later.jpg", 80)
        writer.add("other-subject.jpg", -look, taken=NOON, camera="A")
        writer.add("one/copy.jpg", pixels="same")
        writer.add("two/copy.jpg", pixels="same")
        writer.add("IMG_1.JPG", taken=later)
        writer.add("raw/img_1.cr3", taken=later, format="raw")
        writer.add("IMG_2.jpg", taken=later)
        writer.add("IMG_2.cr3", taken=later + timedelta(hours=1), format="raw")
    example = Example(look, False, writer.profile.fingerprint)
    with Library(tmp_path / "library") as library:
        singles = list(library.search(like=example, matches_only=False, stacks=False))
        assert len(singles) == 29
        best_shot = next(it.path for it in singles if "burst" in it.path.name)
        for sort in ("relevance", "date"):
            stacks = list(library.search(like=example, matches_only=False, sort=sort))
            assert sorted(len(it.files) for it in stacks) == [1, 1, 1, 1, 1, 2, 2, 20]
            assert max(stacks, key=lambda it: len(it.files)).path == best_shot
        tiles = library.timeline_results(library.timeline().files)
        assert [[it.name for it in tile.files] for tile in tiles if tile.date == later] == [
            ["IMG_2.jpg"],
            ["IMG_1.JPG", "img_1.cr3"],
        ]
        assert len(list(library.search("type:cr3"))) == 2
