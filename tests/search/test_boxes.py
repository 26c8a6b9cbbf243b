"""Boxes and scores with the detector."""

import shutil

import pytest

from lare_desktop.api import Library
from lare_desktop.core.geometry import Box

SPOON, CUP = Box(0.53, 0.15, 0.72, 0.83), Box(0.28, 0.04, 0.69, 0.77)  # in coffee.jpg


def indexed(folder, samples, names, **settings):
    (folder / "photos").mkdir()
    for number, name in enumerate(names):  # numbered, so that no name answers a query
        shutil.copy(samples / f"{name}.jpg", folder / "photos" / f"{number}.jpg")
    library = Library(folder / "library")
    library.configure(**settings)
    library.switch_analysers("text", on=False)
    library.add_folder(folder / "photos")
    library.index()
    return library


def best(library, query="", **options):
    return next(library.search(query, matches_only=False, **options))


def test_boxes_fit_for_words_in_any_language_and_for_a_drawn_box(
    real_model, real_detector, _samples, tmp_path
):
    with indexed(tmp_path, _samples, ["coffee", "coins", "motorcycle"]) as library:
        example = library.encode_example(_samples / "coffee.jpg", CUP)
        by_words = [best(library, word) for word in ("spoon", "Löffel", "スプーン")]
        for found, thing in (*((it, SPOON) for it in by_words), (best(library, like=example), CUP)):
            assert (found.path.stem, found.match, found.scene) == ("0", True, False)
            assert found.box.iou(thing) > 0.6

        coins = best(library, "coin").boxes
        assert len(coins) >= 10
        assert all(one.area < 0.05 and sum(one.iou(it) > 0.3 for it in coins) == 1 for one in coins)

        large = best(library, "motorcycle")
        assert large.box.area > 0.4
        assert not large.scene

        library.switch_analysers("objects", on=False)
        without = best(library, "spoon")
        assert without.match
        assert without.box != by_words[0].box
        assert without.score == pytest.approx(by_words[0].score, abs=2)


@pytest.mark.parametrize(("method", "is_used"), [("lare", True), ("paper", False)])
def test_any_model_works_with_it_and_a_baseline_never_does(
    tiny_model, tiny_detector, _samples, tmp_path, method, is_used
):
    with indexed(tmp_path, _samples, ["cat", "rocket"], model=tiny_model, method=method) as library:
        assert library.status().waiting["objects"] == 0
        (stored,) = library._db.execute("SELECT count(*) FROM findings").fetchone()
        assert stored == 2 * is_used
        for query in ("cat", "red cup", "wedding", "-dog"):
            assert all(it.box == it.boxes[0] for it in library.search(query, matches_only=False))
