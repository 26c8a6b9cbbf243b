"""On a CUDA GPU, with the real architectures at full size and random weights."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import open_clip
import pytest
import torch

from lare_desktop.models.export import networks, owlvit
from lare_desktop.models.run.torch_runner import TorchRunner
from lare_desktop.models.samples import sample_images
from tests.tiny_models import build_owlvit, write_detector

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.fixture(scope="module")
def detector_folder(tmp_path_factory):
    return write_detector(tmp_path_factory.mktemp("owl") / "files", build_owlvit({}))


def detector(folder):
    return owlvit.DetectorNetwork(owlvit.load_owlvit(folder))


def image_tower():
    torch.manual_seed(0)
    model = networks.build_open_clip(open_clip.get_model_config("ViT-B-16-SigLIP2"))
    return networks.ImageNetwork(model.visual, [0.5] * 3, [0.5] * 3)


def test_both_networks_at_once_agree_with_the_cpu(detector_folder):
    jobs = []
    for build, size in (lambda: detector(detector_folder), 768), (image_tower, 224):
        images = list(sample_images(size))
        expected = TorchRunner(build(), "cpu", half=False).run(images)
        runner = TorchRunner(build(), "cuda", half=True)
        jobs += [(runner, *pair) for pair in zip(images, expected, strict=True)]

    def error(job):
        runner, image, expected = job
        pairs = zip(runner.run([image])[0], expected, strict=True)
        return max(np.linalg.norm(ours - right) / np.linalg.norm(right) for ours, right in pairs)

    with ThreadPoolExecutor(16) as pool:
        assert max(pool.map(error, jobs * 20)) < 0.01
    assert {runner.description for runner, *_ in jobs} == {"cuda, float16"}


def test_a_gpu_that_fills_up_still_gives_the_right_boxes(detector_folder):
    images = list(sample_images(768)) * 5
    runner = TorchRunner(detector(detector_folder), "cuda", half=True)
    expected = [runner.run([image])[0][0] for image in images]
    torch.cuda.empty_cache()
    room = torch.cuda.memory_reserved() + 100e6  # for a few images at a time, and not for fifteen
    torch.cuda.set_per_process_memory_fraction(room / torch.cuda.mem_get_info()[1])
    try:
        assert np.allclose([it[0] for it in runner.run(images)], expected, atol=0.005)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert runner._batch_size < 15
