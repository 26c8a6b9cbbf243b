"""The real default model, on real photos."""

from itertools import islice

import pytest
from PIL import Image
from skimage import data

from lare_desktop.api import Library
from lare_desktop.core.geometry import Box

SPOON = Box(0.53, 0.15, 0.72, 0.83)  # in coffee.jpg


def names(results):
    return [result.path.stem for result in results]


def test_a_thing_is_found_and_boxed(samples_library):
    best = next(samples_library.search("spoon"))
    assert best.path.stem == "coffee"
    assert SPOON.contains(*best.box.centre)
    assert not best.scene
    heat = samples_library.heat_map(best.picture, "spoon")
    row, column = divmod(int(heat.argmax()), heat.shape[1])
    assert SPOON.contains((column + 0.5) / heat.shape[1], (row + 0.5) / heat.shape[0])


@pytest.mark.parametrize("word", ["cat", "Katze", "gato", "猫"])
def test_other_languages_find_the_same(samples_library, word):
    assert names(samples_library.search(word)) == ["cat"]


def test_case_and_punctuation_change_nothing(samples_library):
    first, *others = (
        list(samples_library.search(it, matches_only=False)) for it in ("cat", "CAT", "Cat!")
    )
    assert others == [first, first]


@pytest.mark.parametrize("query", ["cat " * 5000, "!!!", '"', "--", "\udcff", "\0", "<eos>"])
def test_any_text_gets_an_answer(samples_library, query):
    assert len(list(samples_library.search(query, matches_only=False))) == 10


def test_an_absent_thing_has_no_match_but_has_nearest_photos(samples_library):
    assert not list(samples_library.search("lighthouse in a snowstorm"))
    nearest = list(samples_library.search("lighthouse in a snowstorm", matches_only=False))
    assert len(nearest) == 10
    assert not any(result.match for result in nearest)


def test_a_negated_subject_is_pushed_down(samples_library):
    def order(query):
        return names(samples_library.search(query, matches_only=False))

    assert order("person").index("astronaut") < 2
    assert order("person -astronaut").index("astronaut") > 4
    assert order("-cat")[-1] == "cat"


def test_an_outside_photo_finds_its_like_and_words_steer_it(samples_library, tmp_path):
    Image.fromarray(data.stereo_motorcycle()[1]).save(tmp_path / "other.png")
    example = samples_library.encode_example(tmp_path / "other.png")
    (best,) = samples_library.search(like=example)
    assert (best.path.stem, best.scene) == ("motorcycle", True)
    steered = next(samples_library.search("wheel", like=example))
    assert (steered.path.stem, steered.scene) == ("motorcycle", False)


def test_a_small_thing_is_found_by_words_and_by_a_box_also_at_a_panoramas_end(
    real_model, sample_photos, tmp_path
):
    cat = Image.fromarray(data.cat())
    launch = Image.fromarray(data.rocket()).resize((1480, 1000))
    launch.paste(cat.resize((150, 100)), (1200, 780))
    panorama = Image.fromarray(data.gravel()).convert("RGB").resize((6000, 400))
    panorama.paste(cat.resize((225, 150)), (5740, 200))
    folder = tmp_path / "photos"
    folder.mkdir()
    launch.save(folder / "launch.jpg")
    panorama.save(folder / "panorama.jpg")
    for name in ("rocket", "coffee"):
        (sample_photos / f"{name}.jpg").rename(folder / f"{name}.jpg")
    places = {"launch": (1275 / 1480, 0.83), "panorama": (5850 / 6000, 275 / 400)}
    with Library(tmp_path / "library") as library:
        library.add_folder(folder)
        library.index()
        example = library.encode_example(sample_photos / "cat.jpg", Box(0.15, 0.1, 0.85, 0.95))
        for options in ({"query": "cat"}, {"like": example}):
            found = list(islice(library.search(**options, matches_only=False), 2))
            assert set(names(found)) == set(places)
            assert all(it.box.contains(*places[it.path.stem]) for it in found)


@pytest.mark.parametrize("query", ["IMG_7305", "19870412", "vrrkp zmlq", "DSCF2210.JPG"])
def test_nonsense_matches_nothing(samples_library, query):
    assert not list(samples_library.search(query))


@pytest.mark.parametrize("query", ["garden party", "Abenddämmerung", "食堂"])
def test_a_scene_shows_no_box_in_any_language(samples_library, query):
    assert all(it.scene and it.box for it in samples_library.search(query, matches_only=False))


def test_a_description_is_answered_by_its_thing(samples_library):
    best = next(samples_library.search("a silver spoon with a long handle"))
    assert (best.path.stem, best.scene) == ("coffee", False)
    assert SPOON.contains(*best.box.centre)
