"""Fixtures for every test: a home of its own, models, and real photos."""

import os
import shutil

import pytest

from lare_desktop.core.paths import models_folder
from lare_desktop.core.settings import DEFAULT_MODEL
from lare_desktop.models.install import add_from_folder, install
from tests.tiny_models import TINY_CLIP, write_model

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# The default model is large, so tests share the user's own copy, and download it only once.
USER_MODELS = models_folder()
USER_ENVIRONMENT = dict(os.environ)
TINY_MODEL = "tiny"
SAMPLES = ("astronaut", "brick", "camera", "cat", "clock", "coffee", "coins", "grass", "rocket")


@pytest.fixture(scope="session", autouse=True)
def session_models(tmp_path_factory):
    """The models folder of all tests."""
    folder = tmp_path_factory.mktemp("models")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LARE_MODELS", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    for name in (
        "LARE_LIBRARY",
        *(f"XDG_{it}_HOME" for it in ("DATA", "CONFIG", "CACHE", "STATE")),
    ):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(scope="session")
def tiny_model(session_models, tmp_path_factory):
    """An installed tiny CLIP's id. The same pixels give the same vectors; text means nothing."""
    source = write_model(tmp_path_factory.mktemp("source") / TINY_MODEL, TINY_CLIP)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LARE_MODELS", str(session_models))
        add_from_folder(TINY_MODEL, source, lambda _: None)
    return TINY_MODEL


@pytest.fixture(scope="session")
def real_model(session_models):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", USER_ENVIRONMENT.get("HOME", ""))
        patch.setenv("LARE_MODELS", str(USER_MODELS))
        install(DEFAULT_MODEL, lambda _: None)
    # Linked file by file, so that a test which removes the model cannot remove the user's.
    shutil.copytree(
        USER_MODELS / DEFAULT_MODEL,
        session_models / DEFAULT_MODEL,
        copy_function=os.symlink,
        dirs_exist_ok=True,
    )
    return DEFAULT_MODEL


@pytest.fixture(scope="session")
def _samples(tmp_path_factory):
    from PIL import Image
    from skimage import data

    folder = tmp_path_factory.mktemp("samples")
    images = {name: getattr(data, name)() for name in SAMPLES}
    for name, pixels in (images | {"motorcycle": data.stereo_motorcycle()[0]}).items():
        Image.fromarray(pixels).save(folder / f"{name}.jpg", quality=92)
    return folder


@pytest.fixture
def sample_photos(_samples, tmp_path):
    """A folder of scikit-image's sample photos, the test's own to change."""
    return shutil.copytree(_samples, tmp_path / "samples")
