"""Runs the image tower by the fastest path that this machine gets right."""

import logging
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from lare_desktop.core.arrays import Floats, Pixels
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.run.fastest import load_fastest
from lare_desktop.models.run.runtime import open_session
from lare_desktop.models.samples import sample_images

log = logging.getLogger(__name__)

# The least cosines to float32 that a fast path must reach on the sample photo. They leave room
# around the default model's 0.999 and 0.993 in int8, and none for an overflow or a bad driver.
_LEAST_WHOLE_COSINE = 0.985
_LEAST_PATCH_COSINE = 0.95


class Encoding(NamedTuple):
    """One image's results. All vectors have unit length."""

    patches: Floats  # patches x dimensions, row by row
    attention: Floats  # layers x heads x patches: what each patch receives
    whole: Floats  # empty unless asked for


class ImageTower(Protocol):
    @property
    def description(self) -> str: ...

    def encode(self, images: Sequence[Pixels], *, whole: bool) -> list[Encoding]:
        """Thread-safe. Without `whole`, the last layer is left out."""
        ...


class _Int8Tower:
    """One core a call: separate photos on separate cores beat one photo on all of them."""

    description = "cpu, int8"

    def __init__(self, model: ModelSpec) -> None:
        self._trunk = open_session(model, prepared.TRUNK_FILE, threads=1)
        self._tail = open_session(model, prepared.TAIL_FILE, threads=1)

    def encode(self, images: Sequence[Pixels], *, whole: bool) -> list[Encoding]:
        # One at a time, since the images of a batch would share their int8 scales.
        return [self._encode(image, whole) for image in images]

    def _encode(self, image: Pixels, whole: bool) -> Encoding:
        tokens, patches, attention = self._trunk.run(None, {"input": image[None]})
        if not whole:
            return Encoding(patches[0], attention[0], np.zeros(0, np.float32))
        vector, last_attention = self._tail.run(None, {"input": tokens})
        return Encoding(patches[0], np.concatenate([attention[0], last_attention[0]]), vector[0])


class _TorchTower:
    def __init__(self, model: ModelSpec, device: str, half: bool) -> None:
        from lare_desktop.models.export.networks import ImageNetwork, load_open_clip
        from lare_desktop.models.run.torch_runner import TorchRunner

        facts = prepared.read_facts(model)
        network = ImageNetwork(load_open_clip(model.folder).visual, facts.mean, facts.deviation)
        self._runner = TorchRunner(network, device, half=half)

    @property
    def description(self) -> str:
        return self._runner.description

    def encode(self, images: Sequence[Pixels], *, whole: bool) -> list[Encoding]:
        return [Encoding(*it) for it in self._runner.run(images)]


def load_image_tower(model: ModelSpec, device: str, *, exact: bool = False) -> ImageTower:
    """With `exact`, float32. Otherwise int8 on a CPU and half precision on a GPU, if they pass."""

    def is_right(tower: ImageTower) -> bool:
        whole, patches = agreement(model, tower)
        log.info("%s on %s: cosines %.4f and %.4f", model.id, tower.description, whole, patches)
        return whole >= _LEAST_WHOLE_COSINE and patches >= _LEAST_PATCH_COSINE

    in_int8: Callable[[ModelSpec], ImageTower] = _Int8Tower
    return load_fastest(model, device, in_int8, _TorchTower, is_right, exact=exact)


def agreement(model: ModelSpec, tower: ImageTower) -> tuple[float, float]:
    """Cosines to the float32 results: the whole photo's, and the patches' mean."""
    sample = sample_images(prepared.read_facts(model).image_size)[-1]
    (result,) = tower.encode([sample], whole=True)
    reference = prepared.read_reference(model)
    patches = (result.patches * reference["patches"]).sum(axis=1).mean()
    return float(result.whole @ reference["whole"]), float(patches)
