"""What is measured once for each model, so that one method serves them all."""

import io
import json
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method.cut_off import Tail

_BANKS = ("captions", "things")
_HUBNESS_TEMPERATURE = 0.9  # in spreads: the few dozen nearest texts count, not only one
_RIVAL_STEP = 2  # every second name tells as much as all of them, in half the time
_USUAL_RIVALRY = 0.75  # that of the average region


@dataclass(frozen=True)
class Calibration:
    layer: int  # the attention layer whose low-attention windows hold the most small things

    # The two banks' vectors, and the means of photos and of regions.
    captions: Floats
    things: Floats
    whole_centre: Floats
    region_centre: Floats

    # Dimensions x code dimensions: one projects regions and the other queries.
    encoder: Floats
    decoder: Floats

    # The standard deviation of a name's cosine from photo to photo, and from patch to patch.
    spread: float
    patch_spread: float
    # The mean evidence for a name, then for a sentence.
    usual_whole: Floats
    usual_region: Floats
    usual_hubness: Floats
    stage_gap: float  # how far stage two raises a best region's cosine, on average

    tails: dict[str, Tail]  # how photos that do not match score, for each kind of query

    @cached_property
    def text_centres(self) -> Floats:
        """The mean name, then the mean sentence."""
        return np.stack([self.things.mean(axis=0), self.captions.mean(axis=0)])

    @cached_property
    def name_directions(self) -> Floats:
        """For each thing, the unit vector of what sets its name apart from other names."""
        centred = self.things - self.text_centres[0]
        directions: Floats = centred / np.linalg.norm(centred, axis=1, keepdims=True)
        return directions

    @cached_property
    def coded_names(self) -> Floats:
        """The things, such that a projected patch's product with one is in spreads."""
        names: Floats = (self.things - self.text_centres[0]) @ self.decoder / self.patch_spread
        return names

    @cached_property
    def _rival_names(self) -> Floats:
        return self.coded_names[::_RIVAL_STEP].T * (self.patch_spread / self.spread)

    def rivalry(self, projected: Floats) -> Floats:
        """For each region, how well it suits everyday names, in spreads above what is usual."""
        rivalry: Floats = np.log(np.exp(projected @ self._rival_names).mean(axis=1))
        return rivalry - _USUAL_RIVALRY

    def hubness(self, whole: Floats) -> Floats:
        """How near the photo is to names, then to sentences: some photos suit any text."""

        def nearness(bank: Floats) -> float:
            cosines, temperature = bank @ whole, _HUBNESS_TEMPERATURE * self.spread
            excess = np.exp((cosines - cosines.max()) / temperature).mean()
            return float(cosines.max() + temperature * np.log(excess))

        return np.array([nearness(self.things), nearness(self.captions)], np.float32)

    def to_bytes(self) -> bytes:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {name: it for name, it in values.items() if isinstance(it, np.ndarray)}
        numbers = {name: it for name, it in values.items() if name not in arrays}
        arrays["numbers"] = np.frombuffer(json.dumps(numbers).encode(), np.uint8)
        for name in _BANKS:  # a byte a dimension, around the bank's mean
            arrays[f"{name}_mean"] = mean = arrays[name].mean(axis=0)
            arrays[f"{name}_step"] = step = np.abs(arrays[name] - mean).max(axis=0) / 127 + 1e-12
            arrays[name] = ((arrays[name] - mean) / step).round().astype(np.int8)
        for name in ("encoder", "decoder"):
            arrays[name] = arrays[name].astype(np.float16)
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **arrays)
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Calibration":
        with np.load(io.BytesIO(data)) as file:
            numbers = json.loads(file["numbers"].tobytes())
            values: dict[str, Any] = {
                name: file[name].astype(np.float32) for name in file if name != "numbers"
            }
        for name in _BANKS:
            values[name] *= values.pop(f"{name}_step")
            values[name] += values.pop(f"{name}_mean")
        numbers["tails"] = {kind: Tail(*tail) for kind, tail in numbers["tails"].items()}
        return Calibration(**values, **numbers)
