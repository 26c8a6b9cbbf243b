"""Packs a photo's regions into the bytes that the library stores, and scores them as they are.

A region vector is centred, projected onto the directions that queries can tell apart, and rounded
to four bits a dimension. All of a profile's records have one size, so many make one array.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats
from lare_desktop.method import nibbles
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.recipes import Recipe
from lare_desktop.method.regions import Regions

Records = NDArray[np.void]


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
        return nibbles.pack((vectors - self._calibration.region_centre) @ self._calibration.encoder)

    def records(self, packed: Sequence[bytes]) -> Records:
        return np.frombuffer(b"".join(packed), self._record)

    def unpack(self, packed: bytes) -> Regions:
        record = self.records([packed])[0]
        vectors = record["codes"].astype(np.float32)
        if self.is_packed:
            projected = nibbles.unpack(record["scales"], record["codes"])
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
        return nibbles.products(records["scales"], codes, weights) + offsets

    def projected(self, records: Records, regions: NDArray[np.intp]) -> Floats:
        """One region of each record, in the codes' own terms."""
        chosen = np.arange(len(records)), regions
        return nibbles.unpack(records["scales"][chosen], records["codes"][chosen])

    def signs(self, records: Records) -> NDArray[np.bool_]:
        """Records x regions x dimensions: the top bit of every code."""
        codes = records["codes"]
        return np.concatenate([codes & 0x80, codes & 0x08], axis=-1).astype(np.bool_)

    def spreads(self, records: Records) -> Floats:
        """For each record, the standard deviation that its signs stand for."""
        result: Floats = records["scales"].astype(np.float32).mean(axis=1) / nibbles.STEP
        return result


def boxes_of(record: np.void | Records) -> Floats:
    boxes: Floats = record["boxes"] / np.float32(255)
    return boxes
