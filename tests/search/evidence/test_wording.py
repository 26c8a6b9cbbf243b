"""Words in paths and tags beside looks, with the real model."""

import shutil
from contextlib import closing

import pytest

from lare_desktop.api import Library
from lare_desktop.store import database
from tests.store.test_text import write


@pytest.fixture
def library(samples_library, _samples, tmp_path):
    """The samples, moved into folders. None has the name of what it shows."""
    photos = tmp_path.resolve() / "photos"
    folders = {"rocket": "Cat show", "coffee": "Lindqvist reunion", "brick": "Lindqvist reunion"}
    for number, sample in enumerate(sorted(_samples.iterdir())):
        folder = photos / folders.get(sample.stem, "misc")
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(sample, folder / f"{number}{sample.stem[::-1]}.jpg")
    samples_library.remove_folder(_samples)
    samples_library.add_folder(photos)
    assert samples_library.index().encoded == 0
    return samples_library


def matches(library: Library, text, **options):
    return [(it.path.stem[:0:-1], it.why) for it in library.search(text, **options)]


def test_words_combine_with_looks_and_bury_nothing(library):
    assert matches(library, "cat") == [("cat", ("looks",)), ("rocket", ("folder",))]
    assert {name for name, _ in matches(library, "Lindqvist")} == {"coffee", "brick"}
    assert matches(library, "Lindqvist coffee")[0] == ("coffee", ("looks", "folder"))
    assert matches(library, "a brick wall at the lindqvist reunion")[0][0] == "brick"
    assert {name for name, _ in matches(library, "cat", sort="date")} == {"cat", "rocket"}
    assert matches(library, "Lindqvist -folder:reunion") == []

    everything = list(library.search("cat", matches_only=False))
    assert len({it.path for it in everything}) == len(everything) == 10
    assert [it.score for it in everything] == sorted((it.score for it in everything), reverse=True)
    assert (everything[1].scene, everything[1].box) == (True, (0, 0, 1, 1))


def test_a_word_in_a_photo_neither_buries_looks_nor_is_buried(library):
    photos = {it.path.stem[:0:-1]: it.picture for it in library.search("", matches_only=False)}
    with closing(database.connect(library.folder)) as db:
        write(db, photos["brick"], "cat Katze deposit")
        write(db, photos["grass"], "cat Katze")

    for word in "cat", "Katze":
        found = matches(library, word)
        assert found[0] == ("cat", ("looks",))
        assert {("brick", ("text",)), ("grass", ("text",))} <= set(found)
    assert matches(library, "deposit")[0][0] == "brick"
    scores = [it.score for it in library.search("Katze", matches_only=False)]
    assert scores == sorted(scores, reverse=True)
