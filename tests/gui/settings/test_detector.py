import pytest

from lare_desktop.api import Library
from lare_desktop.core.settings import DEFAULT_MODEL
from lare_desktop.models import install
from lare_desktop.models.catalogue import DETECTOR


@pytest.fixture
def fetched(monkeypatch):
    """The models that the window has asked to download, none of which arrives."""
    models = []
    monkeypatch.setattr(install, "install", lambda model, *_: models.append(model))
    return models


@pytest.mark.parametrize("agrees", [True, False])
def test_it_comes_with_the_first_model_unless_declined(
    agrees, start, album, fetched, tmp_path, monkeypatch
):
    monkeypatch.setenv("LARE_MODELS", str(tmp_path / "no models"))
    user = start(tmp_path / "library", album)
    user.sees("615 MB")
    if not agrees:
        user.click("Object detector")
    assert not fetched
    user.click("Download 2.1 GB and start" if agrees else "Download 1.5 GB and start")
    user.until(lambda: fetched and user.window.download.state == "idle")
    assert fetched == [DEFAULT_MODEL, DETECTOR.id][: 1 + agrees]


def test_it_is_offered_above_results_until_that_is_declined(start, album_library, fetched):
    user = start(album_library)
    user.tiles(30)
    assert not user.items("detectorOffer")
    user.type("anything")
    user.find("detectorOffer")
    assert not fetched
    user.click("Download 615 MB")
    user.until(lambda: fetched == [DETECTOR.id])
    user.click("Don’t offer this again")

    user = start(album_library)
    user.type("anything")
    user.until(lambda: user.window.gallery.kind == "results" and user.window.detector.waiting)
    assert not user.items("detectorOffer")


def test_it_can_be_taken_from_a_folder_and_a_wrong_one_is_explained(
    start, album_library, fetched, tmp_path
):
    user = start(album_library)
    user.tiles(30)
    user.press("Ctrl+,")
    user.click("Search model")
    user.click("I have it in a folder…")
    user.choose(tmp_path)
    user.sees("Can’t set up the detector")
    user.sees("it lacks config.json")
    assert not fetched


def test_it_can_be_turned_off(start, album_library, tiny_detector):
    with Library(album_library) as library:
        library.configure(paused=True)
        user = start(album_library)
        user.until(lambda: user.window.detector.on)
        user.press("Ctrl+,")
        user.click("Search model")
        user.click("Object detector")
        user.until(lambda: not user.window.detector.on)
        assert library.settings().analysers_off == ("objects",)
