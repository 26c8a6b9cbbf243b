from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
from transformers import CLIPTokenizer, OwlViTForObjectDetection
from transformers.image_transforms import center_to_corners_format

from lare_desktop.core.errors import ModelError
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.models import install
from lare_desktop.models.catalogue import DETECTOR, find_model
from lare_desktop.models.export import networks, owlvit
from lare_desktop.models.prepared import prepared_folder, read_facts
from lare_desktop.models.run import detector
from lare_desktop.models.run.detector import load_detector
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.models.run.tokenizer import QueryTokenizer
from lare_desktop.models.samples import sample_images
from lare_desktop.photos.decode import decode

TEXTS = ["the other cat", "A man's 2 red-brown dogs!", "straße 猫", "far too long " * 9]


def logits(found, text):
    return (found.vectors @ text + found.shifts) * found.scales


def our_ids(text):
    return QueryTokenizer(prepared_folder(DETECTOR), read_facts(DETECTOR)).encode(text)


@torch.no_grad()
def test_boxes_and_logits_equal_transformers(tiny_detector):
    ours = detector._TorchDetector(DETECTOR, "cpu", half=False)
    pixels = sample_images(ours.size)[0]
    found, ids = ours.detect(pixels), torch.tensor([our_ids(TEXTS[0])])
    towers = owlvit.load_owlvit(DETECTOR.folder).towers
    text = networks.TextNetwork(towers)(towers.token_embedding(ids))[0].numpy()

    scaled = torch.from_numpy((pixels / 255 - owlvit.MEAN) / owlvit.DEVIATION).float()
    theirs = OwlViTForObjectDetection.from_pretrained(DETECTOR.folder)(
        input_ids=ids, pixel_values=scaled.permute(2, 0, 1)[None]
    )
    boxes = center_to_corners_format(theirs.pred_boxes[0]).clamp(0, 1)
    assert np.allclose(found.boxes, boxes, atol=1e-5)
    assert np.allclose(logits(found, text), theirs.logits[0, :, 0], atol=1e-4)
    fast = logits(load_detector("cpu").detect(pixels), text_tower(DETECTOR).encode(TEXTS[0]))
    assert np.allclose(fast, theirs.logits[0, :, 0], atol=0.1)


def test_texts_of_the_least_and_the_most_tokens_are_encoded(tiny_detector, tiny_model):
    for model in DETECTOR, find_model(tiny_model):
        for text in "", TEXTS[-1]:
            assert np.linalg.norm(text_tower(model).encode(text)) == pytest.approx(1, abs=1e-4)


def test_it_is_missing_for_a_test_that_does_not_ask_for_it():
    assert not install.is_installed(DETECTOR.id)
    with pytest.raises(ModelError, match="lare models download owlvit-b32"):
        load_detector("cpu")


def test_threads_each_get_their_own_photos_boxes(tiny_detector):
    for loaded in load_detector("cpu"), detector._TorchDetector(DETECTOR, "cpu:0", half=False):
        images = list(sample_images(loaded.size))
        expected = [loaded.detect(it).boxes for it in images]
        with ThreadPoolExecutor(4) as pool:
            found = [it.boxes for it in pool.map(loaded.detect, images * 4)]
        assert np.allclose(found, expected * 4, atol=1e-5)


def test_half_precision_passes_the_check_and_gives_float32(tiny_detector):
    half = detector._TorchDetector(DETECTOR, "cpu", half=True)
    assert detector._is_right(half)
    assert {it.dtype.name for it in half.detect(sample_images(half.size)[0])} == {"float32"}


def test_a_fast_path_that_fails_its_check_gives_way_to_float32(tiny_detector, monkeypatch):
    assert load_detector("cpu").description == "cpu, int8"
    right = detector._Int8Detector.detect
    monkeypatch.setattr(detector._Int8Detector, "detect", lambda self, it: right(self, ~it))
    assert load_detector("cpu").description == "cpu, float32"


def test_its_text_tower_stays_loaded_beside_the_librarys(tiny_detector, tiny_model):
    model = find_model(tiny_model)
    towers = text_tower(DETECTOR), text_tower(model)
    assert (text_tower(DETECTOR), text_tower(model)) == towers


def test_the_real_tokenizer_equals_transformers(real_detector):
    theirs = CLIPTokenizer.from_pretrained(DETECTOR.folder)
    for text in TEXTS:
        assert our_ids(text) == theirs(text, truncation=True, max_length=16).input_ids


def test_the_real_detector_boxes_a_spoon_in_int8(real_detector, sample_photos):
    loaded = load_detector("cpu")
    assert loaded.description == "cpu, int8"
    photo = decode(sample_photos / "coffee.jpg", loaded.size)
    found = loaded.detect(photo.view(WHOLE, (loaded.size, loaded.size)))
    spoon, giraffe = (logits(found, text_tower(DETECTOR).encode(it)) for it in ("spoon", "giraffe"))
    assert Box(*found.boxes[spoon.argmax()]) == pytest.approx((0.54, 0.16, 0.71, 0.82), abs=0.04)
    assert spoon.max() > giraffe.max() + 2
