"""`lare models`, where the detector is concerned."""

import json

import pytest
from typer.testing import CliRunner

from lare_desktop.api import Library
from lare_desktop.cli.main import app
from lare_desktop.core.errors import ModelError
from lare_desktop.core.settings import Settings
from lare_desktop.models import install
from lare_desktop.models.catalogue import DETECTOR, list_models


@pytest.fixture
def lare(tmp_path):
    return lambda *words: CliRunner().invoke(app, ["--library", str(tmp_path / "library"), *words])


@pytest.fixture
def installed(monkeypatch):
    """Stands in for the downloads."""
    models = []
    monkeypatch.setattr(install, "install", lambda model, _: models.append(model))
    monkeypatch.setattr(install, "is_installed", models.__contains__)
    return models


def test_a_first_model_brings_the_detector_after_saying_both_sizes(lare, installed):
    said = lare("models", "download").stderr
    assert "1.5 GB" in said and "615" in said
    assert installed == ["siglip2-b16", DETECTOR.id]


def test_a_later_model_does_not(lare, installed):
    installed.append("clip-b32")
    lare("models", "download")
    assert installed == ["clip-b32", "siglip2-b16"]


def test_nor_does_a_first_one_while_objects_are_off(lare, installed, monkeypatch):
    monkeypatch.setattr(Library, "settings", lambda _: Settings(analysers_off=("objects",)))
    lare("models", "download")
    assert installed == ["siglip2-b16"]


def test_a_detector_that_cannot_be_had_stops_nothing(lare, installed, monkeypatch):
    def install_all_but_the_detector(model, _):
        if model == DETECTOR.id:
            raise ModelError("No network.")
        installed.append(model)

    monkeypatch.setattr(install, "install", install_all_but_the_detector)
    result = lare("models", "use", "clip-b32")
    assert (result.exit_code, installed) == (0, ["clip-b32"])
    assert "without the detector. No network." in result.stderr
    assert lare("models", "download", DETECTOR.id).exit_code == 1


def test_the_detector_is_listed_and_removed_but_never_indexed_with(lare, tiny_detector):
    listed = json.loads(lare("models", "list", "--json").stdout.splitlines()[-1])
    assert (listed["id"], listed["installed"], listed["chosen"]) == (DETECTOR.id, True, False)
    assert DETECTOR not in list_models()
    refusal = lare("models", "use", DETECTOR.id)
    assert refusal.exit_code == 2 and "is the detector" in refusal.stderr
    assert lare("models", "remove", DETECTOR.id).exit_code == 0
    assert not install.is_installed(DETECTOR.id)
