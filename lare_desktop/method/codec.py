"""Packs a photo's regions into the bytes that the library stores, and scores them as they are.

A region vector is centred, projected onto the directions that queries can tell apart, and rounded
to four bits a dimension. All of a profile's records have one size, so many make one array.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.recipes import Recipe
from lare_desktop.method.regions import Regions

Records = NDArray[np.void]

_STEP = 0.335  # in standard deviations: the least error for 16 even levels
_MIDDLE = 7.5
_BATCH = 32  # records unpacked at once, so that their floats stay in the processor's cache


class Codec:
    def __init__(self, recipe: Recipe, calibration: Calibration) -> None:
        self._calibration = calibration
        self.is_packed = recipe.regions > 0  # a few whole-crop vectors are simply kept as floats
        self.count = recipe.regions or recipe.crops
        self.width = calibration.encoder.shape[1 if self.is_packed else 0]
        code = ("u1", (self.count, self.width // 2))
        self._record = np.dtype(
            [
                ("hubness", "<f4", (2,)),
                ("refined", "u1"),
                ("boxes", "u1", (self.count, 4)),
                ("scales", "<f2", (self.count,)),
                ("codes", *(code if self.is_packed else ("<f2", (self.count, self.width)))),
            ]
        )

    def pack(self, regions: Regions, hubness: Floats, refined: bool) -> bytes:
        record = np.zeros((), self._record)
        record["hubness"], record["refined"] = hubness, refined
        if len(regions.vectors):
            repeated = np.arange(self.count) % len(regions.vectors)  # if there are too few
            record["boxes"] = (regions.boxes[repeated] * 255).round()
            record["scales"], record["codes"] = self._encode(regions.vectors[repeated])
        return record.tobytes()

    def _encode(self, vectors: Floats) -> tuple[Floats | float, NDArray[np.generic]]:
        if not self.is_packed:
            return 1.0, vectors
        projected = (vectors - self._calibration.region_centre) @ self._calibration.encoder
        scales = (_STEP * np.sqrt((projected**2).mean(axis=1))).clip(min=1e-6)
        levels = (projected / scales[:, None] + _MIDDLE).round().clip(0, 15).astype(np.uint8)
        high, low = np.split(levels, 2, axis=1)
        return scales, high << 4 | low

    def records(self, packed: Sequence[bytes]) -> Records:
        return np.frombuffer(b"".join(packed), self._record)

    def unpack(self, packed: bytes) -> Regions:
        record = self.records([packed])[0]
        vectors = record["codes"].astype(np.float32)
        if self.is_packed:
            projected = (_levels(record["codes"]) - _MIDDLE) * record["scales"][:, None]
            vectors = projected @ self._calibration.decoder.T + self._calibration.region_centre
        return Regions(vectors, boxes_of(record))

    def project(self, queries: Floats) -> tuple[Floats, Floats]:
        """Queries in the codes' own terms, and their products with the centre that codes lack."""
        return queries @ self._calibration.decoder, queries @ self._calibration.region_centre

    def scores(self, records: Records, queries: Floats) -> Floats:
        """Records x regions x queries: each region's product with each query."""
        codes = records["codes"]
        if not self.is_packed:
            plain: Floats = codes.astype(np.float32) @ queries.T
            return plain
        weights, offsets = self.project(queries)
        sums = np.empty((len(records), self.count, len(queries)), np.float32)
        for start in range(0, len(records), _BATCH):
            sums[start : start + _BATCH] = _levels(codes[start : start + _BATCH]) @ weights.T
        scales = records["scales"].astype(np.float32)[..., None]
        result: Floats = (sums - _MIDDLE * weights.sum(axis=1)) * scales + offsets
        return result

    def signs(self, records: Records) -> NDArray[np.bool_]:
        """Records x regions x dimensions: the top bit of every code."""
        codes = records["codes"]
        return np.concatenate([codes & 0x80, codes & 0x08], axis=-1).astype(np.bool_)

    def spreads(self, records: Records) -> Floats:
        """For each record, the standard deviation that its signs stand for."""
        result: Floats = records["scales"].astype(np.float32).mean(axis=1) / _STEP
        return result


def boxes_of(record: np.void) -> Floats:
    boxes: Floats = record["boxes"] / np.float32(255)
    return boxes


def _levels(codes: NDArray[np.uint8]) -> Floats:
    return np.concatenate([codes >> 4, codes & 15], axis=-1).astype(np.float32)
