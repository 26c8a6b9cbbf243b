"""What is measured once for each model, so that one method serves them all."""

import io
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.vectors import Floats
from lare_desktop.method.regions import unit

CODE_DIMENSIONS = 256
_NEAREST_CAPTIONS = 10


@dataclass(frozen=True)
class Calibration:
    layer: int  # the attention layer whose low-attention windows hold the most
    captions: Floats  # the caption bank's vectors
    text_centre: Floats
    whole_centre: Floats
    region_centre: Floats
    encoder: Floats  # dimensions x code dimensions, for regions
    decoder: Floats  # the same shape, for queries

    def hubness(self, whole: Floats) -> float:
        """How well the photo suits captions in general: some photos are close to any text."""
        return float(np.sort(self.captions @ whole)[-_NEAREST_CAPTIONS:].mean())

    def to_arrays(self) -> dict[str, NDArray[np.generic]]:
        arrays = {it.name: np.asarray(getattr(self, it.name)) for it in fields(self)}
        return {name: it.astype(np.float16) if it.ndim == 2 else it for name, it in arrays.items()}

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **self.to_arrays())
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Calibration":
        with np.load(io.BytesIO(data)) as file:
            values = {
                name: it.astype(np.float32) if it.ndim else it.item() for name, it in file.items()
            }
        return Calibration(**values)


def fit_calibration(
    layer: int, captions: Floats, things: Floats, wholes: Floats, regions: Floats
) -> Calibration:
    texts = np.concatenate([captions, things])
    d = min(CODE_DIMENSIONS, texts.shape[1])
    u = np.linalg.svd(texts - 0.5 * things.mean(0), full_matrices=False)[2][:d].T
    u = u @ np.linalg.qr(np.random.default_rng(0).normal(size=(d, d)))[0]
    return Calibration(
        layer,
        captions,
        things.mean(0),
        wholes.mean(0),
        regions.mean(0),
        u.astype("f4"),
        u.astype("f4"),
    )
