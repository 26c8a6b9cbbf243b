"""Runs the open-vocabulary detector, whose results for a photo do not depend on the query."""

import logging
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats, Pixels
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import DETECTOR, ModelSpec
from lare_desktop.models.devices import choose_device
from lare_desktop.models.run.fastest import load_fastest
from lare_desktop.models.run.runtime import open_session
from lare_desktop.models.samples import sample_images

log = logging.getLogger(__name__)

# How near to float32 a fast path must stay on the sample photo, over all its boxes. These leave
# room around int8's own 0.994 and 0.008, and none for an overflow or a bad driver.
_LEAST_COSINE = 0.95
_MOST_BOX_ERROR = 0.02  # of the photo's side


class Detections(NamedTuple):
    """A box for each patch. A text's logit for one is `(vector . text + shift) * scale`."""

    boxes: Floats  # x0, y0, x1, y1, in fractions of the photo
    vectors: Floats  # of unit length, to compare with `text_tower(DETECTOR)`'s
    shifts: Floats
    scales: Floats


class Detector(ABC):
    def __init__(self, model: ModelSpec) -> None:
        self.size = prepared.read_facts(model).image_size

    @property
    @abstractmethod
    def description(self) -> str: ...

    @abstractmethod
    def detect(self, pixels: Pixels) -> Detections:
        """From a photo squashed to `size` by `size`. Thread-safe."""


class _Int8Detector(Detector):
    """One core a call, like the image tower."""

    description = "cpu, int8"

    def __init__(self, model: ModelSpec) -> None:
        super().__init__(model)
        self._session = open_session(model, prepared.DETECTOR_FILE, threads=1)

    def detect(self, pixels: Pixels) -> Detections:
        return Detections(*(it[0] for it in self._session.run(None, {"input": pixels[None]})))


class _TorchDetector(Detector):
    def __init__(self, model: ModelSpec, device: str, half: bool) -> None:
        from lare_desktop.models.export.owlvit import DetectorNetwork, load_owlvit
        from lare_desktop.models.run.torch_runner import TorchRunner

        super().__init__(model)
        self._runner = TorchRunner(DetectorNetwork(load_owlvit(model.folder)), device, half=half)

    @property
    def description(self) -> str:
        return self._runner.description

    def detect(self, pixels: Pixels) -> Detections:
        return Detections(*self._runner.run([pixels])[0])


def load_detector(device: str) -> Detector:
    """In int8 on a CPU and half precision on a GPU if those pass their check, or else float32."""
    return load_fastest(DETECTOR, choose_device(device), _Int8Detector, _TorchDetector, _is_right)


def agreement(detector: Detector) -> tuple[float, float]:
    """Against the float32 results: the vectors' mean cosine, and the boxes' mean error."""
    found = detector.detect(sample_images(detector.size)[-1])
    reference = prepared.read_reference(DETECTOR)
    cosine = (found.vectors * reference["vectors"]).sum(axis=1).mean()
    return float(cosine), float(np.abs(found.boxes - reference["boxes"]).mean())


def _is_right(detector: Detector) -> bool:
    cosine, error = agreement(detector)
    log.info("Detector on %s: cosine %.4f, box error %.4f", detector.description, cosine, error)
    return cosine >= _LEAST_COSINE and error <= _MOST_BOX_ERROR
