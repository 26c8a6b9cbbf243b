import pytest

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
