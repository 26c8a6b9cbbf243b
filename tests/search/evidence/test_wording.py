"""Words in paths and tags beside looks, with the real model."""

import shutil

import pytest

from lare_desktop.api import Library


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
