"""Makes the record of one photo's objects."""

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import Box
from lare_desktop.method.objects import record
from lare_desktop.method.objects.basis import shipped_basis
from lare_desktop.method.windows import tiles
from lare_desktop.models.run.detector import load_detector
from lare_desktop.models.run.photo_encoder import Photo


class ObjectFinder:
    """Any number of threads may call it at once."""

    def __init__(self, device: str) -> None:
        self._detector = load_detector(device)
        self.short_side = self._detector.size

    def find(self, photo: Photo) -> bytes:
        return record.pack(*self.candidates(photo), shipped_basis())

    def candidates(self, photo: Photo) -> tuple[Floats, Floats, Floats]:
        """Every box, with the vector and the offset that give a text's logit for it."""
        found = [self._in_tile(photo, tile) for tile in tiles(*photo.size)]
        boxes, vectors, offsets = (np.concatenate(it) for it in zip(*found, strict=True))
        if not all(np.isfinite(it).all() for it in (boxes, vectors, offsets)):
            raise FloatingPointError("the detector gave no usable boxes")
        return boxes, vectors, offsets

    def _in_tile(self, photo: Photo, tile: Box) -> tuple[Floats, Floats, Floats]:
        found = self._detector.detect(photo.view(tile, (self._detector.size,) * 2))
        boxes = np.tile(tile[:2], 2) + found.boxes * np.tile([tile.width, tile.height], 2)
        vectors = found.vectors * found.scales[:, None]
        return boxes.astype(np.float32), vectors, found.shifts * found.scales
