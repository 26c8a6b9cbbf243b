import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import open_clip
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from lare_desktop.models.catalogue import CATALOGUE, TOKENIZER_FILE, find_model
from lare_desktop.models.export import int8, networks
from lare_desktop.models.prepared import prepared_folder, read_facts
from lare_desktop.models.run import image_tower
from lare_desktop.models.run.image_tower import agreement, load_image_tower
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.models.run.tokenizer import QueryTokenizer
from lare_desktop.models.samples import sample_images

MIXED = st.text(st.sampled_from("the dog ran ,.'-<>_üßñé狗猫😀\t0123"), max_size=60) | st.text(
    max_size=20
)


@pytest.mark.parametrize("model", CATALOGUE, ids=lambda model: model.id)
@torch.no_grad()
def test_every_catalogue_architecture_gives_open_clips_own_vectors(model):
    """At full width and resolution, with random weights, and two layers to keep it quick."""
    config = open_clip.get_model_config(model.architecture)
    vision = config["vision_cfg"]
    vision |= {"timm_model_kwargs": {"depth": 2}} if "timm_model_name" in vision else {"layers": 2}
    config["text_cfg"] |= {"layers": 2, "vocab_size": 100}
    torch.manual_seed(0)
    original = networks.build_open_clip(config)
    pixels = torch.from_numpy(sample_images(vision["image_size"])[:1])

    tokens, patches, attention = networks.ImageTrunk(original.visual, [0.5] * 3, [0.5] * 3)(pixels)
    whole, _ = networks.ImageTail(original.visual)(tokens)
    expected = original.encode_image(pixels.permute(0, 3, 1, 2) / 127.5 - 1, normalize=True)
    assert torch.allclose(whole, expected, atol=1e-5)
    assert patches.shape == (1, attention.shape[-1], config["embed_dim"])

    text = getattr(original, "text", original)
    ids = torch.arange(text.context_length)[None]
    ours = networks.TextNetwork(text)(text.token_embedding(ids))
    assert torch.allclose(ours, original.encode_text(ids, normalize=True), atol=1e-5)


def test_int8_weights_cannot_overflow_older_processors():
    weight = torch.randn(64, 255, generator=torch.Generator().manual_seed(0))
    rounded = int8._Int8Linear(weight, torch.zeros(64)).weight.int()
    assert (rounded[0:-1:2] + rounded[1::2]).abs().max() * 255 <= 2**15 - 1


def test_a_fast_path_that_fails_its_check_gives_way_to_float32(tiny_model, monkeypatch):
    model = find_model(tiny_model)
    assert load_image_tower(model, "cpu").description == "cpu, int8"
    right = image_tower._Int8Tower._encode
    monkeypatch.setattr(
        image_tower._Int8Tower, "_encode", lambda self, image, whole: right(self, ~image, whole)
    )
    assert load_image_tower(model, "cpu").description == "cpu, float32"


def test_a_gpu_out_of_memory_takes_smaller_batches_and_then_the_cpu(tiny_model, monkeypatch):
    model = find_model(tiny_model)
    tower = image_tower._TorchTower(model, "cpu", half=False)
    images = list(sample_images(read_facts(model).image_size)) * 2
    expected = [it.whole for it in tower.encode(images, whole=True)]
    runner = tower._runner
    run, tried = runner._run, []

    def run_on_a_full_gpu(batch):
        if runner._device == "cuda":
            tried.append(len(batch))
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return run(batch)

    runner._device = "cuda"
    monkeypatch.setattr(runner, "_run", run_on_a_full_gpu)
    assert np.allclose([it.whole for it in tower.encode(images, whole=True)], expected, atol=1e-5)
    assert (tried, tower.description) == ([6, 3, 1], "cpu, float32")


def queueing_tower(model_id):
    """A tower that queues and batches as on a GPU, and images for it."""
    model = find_model(model_id)
    tower = image_tower._TorchTower(model, "cpu:0", half=False)
    return tower, list(sample_images(read_facts(model).image_size))


def test_threads_that_share_batches_each_get_their_own_results(tiny_model):
    tower, images = queueing_tower(tiny_model)
    expected = [it.whole for it in tower.encode(images, whole=True)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(lambda image: tower.encode([image], whole=True), images * 10))
    assert np.allclose([it.whole for (it,) in results], expected * 10, atol=1e-5)


@pytest.mark.parametrize("error", [RuntimeError("CUDA error"), ValueError("a wrong shape")])
def test_a_batch_that_fails_does_not_fail_later_ones(tiny_model, monkeypatch, error):
    tower, (bad, good, *_) = queueing_tower(tiny_model)
    run = tower._runner._run

    def run_unless_bad(batch):
        if any(image is bad for image in batch):
            raise error
        return run(batch)

    monkeypatch.setattr(tower._runner, "_run", run_unless_bad)
    with pytest.raises(type(error)):
        tower.encode([bad], whole=True)
    assert np.allclose(tower.encode([good], whole=True)[0].whole, run([good])[0][-1])


def test_half_precision_gives_vectors_of_unit_length(tiny_model):
    model = find_model(tiny_model)
    tower = image_tower._TorchTower(model, "cpu", half=True)
    for it in tower.encode(list(sample_images(read_facts(model).image_size)), whole=True):
        lengths = np.linalg.norm([it.whole, *it.patches], axis=1)
        assert np.abs(lengths - 1).max() < 1e-6


def test_the_default_models_fast_towers_agree_with_open_clip(real_model):
    model = find_model(real_model)
    assert min(agreement(model, load_image_tower(model, "cpu"))) > 0.97
    ids = Tokenizer.from_file(str(model.folder / TOKENIZER_FILE)).encode("a mans red kite").ids
    original = networks.load_open_clip(model.folder)
    expected = original.encode_text(torch.tensor([ids + [0] * (64 - len(ids))]), normalize=True)
    assert text_tower(model).encode("A man's  RED kite!") @ expected[0].numpy() > 0.998


def test_the_per_query_tokenizer_equals_the_full_one(real_model):
    model = find_model(real_model)
    ours = QueryTokenizer(prepared_folder(model), replace(read_facts(model), pad_token=None))
    outline = json.loads((model.folder / TOKENIZER_FILE).read_bytes())
    full = Tokenizer.from_str(json.dumps(outline | {"added_tokens": []}))
    full.enable_truncation(64)

    @settings(derandomize=True, deadline=None, max_examples=300)
    @given(MIXED)
    def check(text):
        assert ours.encode(text) == full.encode(ours.clean(text)).ids

    check()


def test_a_query_is_cleaned_as_open_clip_cleans_it(real_model):
    model = find_model(real_model)
    facts = replace(read_facts(model), pad_token=None)
    texts = "child’s bike", "ＪＲの電車", "ﬁsh &amp; chips", "cafÃ© “sign”", "A_b,\tc!", "ｶﾒﾗ"
    for way, strips in ("canonicalize", True), ("lower", False):
        ours = QueryTokenizer(prepared_folder(model), replace(facts, strips_punctuation=strips))
        theirs = open_clip.tokenizer.get_clean_fn(way)
        assert [ours.clean(it) for it in texts] == [theirs(it) for it in texts]
    ours = QueryTokenizer(prepared_folder(model), facts)
    assert ours.encode("child’s bike") == ours.encode("childs bike")
    assert ours.encode("ＪＲの電車") == ours.encode("jrの電車")
