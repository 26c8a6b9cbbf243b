import json
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file, save_file

from lare_desktop.core.errors import ModelError, UsageError
from lare_desktop.models import catalogue, install
from lare_desktop.models.catalogue import (
    CONFIG_FILE,
    DETECTOR,
    WEIGHTS_FILE,
    find_model,
    list_models,
)
from lare_desktop.models.export.networks import build_open_clip
from lare_desktop.models.run.text_tower import text_tower
from tests.tiny_models import TINY_CLIP, TINY_SIGLIP, train_tokenizer, write_model


@pytest.fixture(autouse=True)
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("LARE_MODELS", str(tmp_path / "models"))


@pytest.fixture
def source(tmp_path):
    return write_model(tmp_path / "source", TINY_SIGLIP)


def test_a_model_is_downloaded_prepared_and_removed(hub, source, monkeypatch):
    hub.files = {it.name: it.read_bytes() for it in source.iterdir()}
    model = replace(find_model("siglip-b16"), files=dict.fromkeys(hub.files))
    monkeypatch.setattr(catalogue, "CATALOGUE", (model,))
    steps = []
    install.install(model.id, lambda progress: steps.append(progress.step))
    assert (steps[0], steps[-1]) == ("download", "prepare")
    install.verify(model.id)

    install.remove(model.id)
    assert not model.folder.exists()


@pytest.mark.parametrize("model", [find_model("siglip-b16"), DETECTOR], ids=lambda it: it.id)
def test_other_files_are_refused_under_a_listed_name(model, tmp_path):
    for name in model.files:
        (tmp_path / name).write_text("{}")
    with pytest.raises(ModelError, match=f"is not the file of {model.id}"):
        install.add_from_folder(model.id, tmp_path, lambda _: None)
    assert not model.folder.exists()


@torch.no_grad()
def test_an_own_model_in_bfloat16_gives_open_clips_text_vectors(tmp_path):
    """Its end token is not its highest, which is where open_clip reads a text's vector."""
    settings = TINY_CLIP | {"text_cfg": TINY_CLIP["text_cfg"] | {"pool_type": "argmax"}}
    source = write_model(tmp_path / "source", settings)
    weights = {name: it.bfloat16() for name, it in load_file(source / WEIGHTS_FILE).items()}
    save_file(weights, source / WEIGHTS_FILE)
    install.add_from_folder("mine", source, lambda _: None)

    original = build_open_clip(settings)
    original.load_state_dict(weights)
    ids = train_tokenizer().encode("a red kite").ids
    expected = original.encode_text(torch.tensor([ids + [0] * (16 - len(ids))]), normalize=True)
    assert text_tower(find_model("mine")).encode("a red kite") @ expected[0].numpy() > 0.998


def test_a_text_tower_that_cannot_be_reproduced_is_refused(tmp_path):
    settings = TINY_SIGLIP | {"text_cfg": TINY_SIGLIP["text_cfg"] | {"pool_type": "first"}}
    with pytest.raises(ModelError, match="text vectors cannot be reproduced"):
        install.add_from_folder("mine", write_model(tmp_path / "source", settings), lambda _: None)
    assert "mine" not in [model.id for model in list_models()]


def test_a_folder_without_weights_is_refused(source):
    (source / WEIGHTS_FILE).unlink()
    with pytest.raises(ModelError, match=WEIGHTS_FILE):
        install.add_from_folder("mine", source, lambda _: None)


def test_missing_weights_are_never_left_random(source):
    weights = load_file(source / WEIGHTS_FILE)
    del weights["visual.trunk.blocks.1.mlp.fc1.weight"]
    save_file(weights, source / WEIGHTS_FILE)
    with pytest.raises(ModelError, match="incomplete"):
        install.add_from_folder("mine", source, lambda _: None)
    assert "mine" not in [model.id for model in list_models()]
    assert json.loads((source / CONFIG_FILE).read_text())  # the user's folder is as it was


def test_a_model_name_cannot_lead_out_of_the_models_folder(source):
    with pytest.raises(UsageError, match="cannot name a model"):
        install.add_from_folder("../mine", source, lambda _: None)
