"""Fixtures for every test: a home of its own, models, and real photos."""

import os
import shutil
from dataclasses import replace

import pytest

from lare_desktop.core.paths import models_folder
from lare_desktop.core.settings import DEFAULT_MODEL
from lare_desktop.models import catalogue
from lare_desktop.models.catalogue import DETECTOR
from lare_desktop.models.install import add_from_folder, install
from tests.tiny_models import TINY_CLIP, TINY_OWLVIT, build_owlvit, write_detector, write_model

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# The real models are large, so tests share the user's own copies, and download them only once.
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
    _link(_users_copy(DEFAULT_MODEL), session_models / DEFAULT_MODEL)
    return DEFAULT_MODEL


@pytest.fixture(scope="session")
def tiny_detector(session_models, tmp_path_factory):
    """The detector's id. A tiny one with random weights is installed, for the tests that ask."""
    folder = tmp_path_factory.mktemp("detector")
    source = write_detector(folder / "source", build_owlvit(TINY_OWLVIT))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LARE_MODELS", str(folder))
        patch.setattr(catalogue, "DETECTOR", replace(DETECTOR, files=dict.fromkeys(DETECTOR.files)))
        add_from_folder(DETECTOR.id, source, lambda _: None)
    return _offer_detector("tiny_detector", folder / DETECTOR.id, session_models)


@pytest.fixture(scope="session")
def real_detector(session_models):
    """The detector's id. The real one is installed, for the tests that ask."""
    return _offer_detector("real_detector", _users_copy(DETECTOR.id), session_models)


_detectors = {}  # by fixture: where its files are, and where tests find them


def _offer_detector(fixture, source, models):
    _detectors[fixture] = source, models / DETECTOR.id
    _install_detector_for([fixture])
    return DETECTOR.id


def _install_detector_for(fixtures):
    for _, target in _detectors.values():
        shutil.rmtree(target, ignore_errors=True)
    for fixture in _detectors.keys() & set(fixtures):
        _link(*_detectors[fixture])


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A hook, unlike a fixture, comes before the module's own fixtures, which may index."""
    _install_detector_for(item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Captured logs may hold file names that are not UTF-8, which xdist cannot pass on."""
    report = yield
    report.sections = [
        (title, text.encode(errors="backslashreplace").decode()) for title, text in report.sections
    ]
    return report


def _users_copy(model):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", USER_ENVIRONMENT.get("HOME", ""))
        patch.setenv("LARE_MODELS", str(USER_MODELS))
        install(model, lambda _: None)
    return USER_MODELS / model


def _link(source, target):
    """File by file, so that a test which removes the model cannot remove the original."""
    shutil.copytree(source, target, copy_function=os.symlink, dirs_exist_ok=True)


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
