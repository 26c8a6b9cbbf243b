"""Makes the vectors of one photo, in two stages, by any method."""

import math
import os

import numpy as np

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.core.results import Example
from lare_desktop.core.vectors import Floats, PhotoVectors, Profile
from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.regions import Regions, joined, merge, patches_of, unit
from lare_desktop.method.windows import choose_windows, inverse_attention, tiles
from lare_desktop.models.devices import choose_device
from lare_desktop.models.image_tower import Encoding, ImageTower, load_image_tower
from lare_desktop.models.prepared import read_facts
from lare_desktop.models.profiles import installed_model
from lare_desktop.photos.decode import Photo

_MOST_WORKERS = 16


def worker_count(device: str) -> int:
    """A thread for each core that we may use. On a GPU they decode, and their images are batched."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


class PhotoEncoder:
    """Call it from `workers` threads at once, each with a photo of its own."""

    def __init__(self, profile: Profile, device: str) -> None:
        definition = Definition.of(profile)
        model = installed_model(profile.model, definition)
        self._fingerprint = profile.fingerprint
        self._recipe, self._calibration = definition.recipe, definition.calibration
        self._codec = Codec(self._recipe, self._calibration)
        self._size = read_facts(model).image_size
        self.device = choose_device(device)
        self.workers = worker_count(self.device)
        self.crop_side = math.ceil(self._size / self._recipe.window)
        self._tower = self._first_tower = load_image_tower(model, self.device)
        if self._recipe.published:  # rounding would move one window in ten
            self._first_tower = load_image_tower(model, self.device, exact=True)

    def first_stage(self, photo: Photo) -> PhotoVectors:
        recipe = self._recipe
        views = [WHOLE] if recipe.published else tiles(*photo.size)
        encodings = [self._encode(self._first_tower, photo, view, whole=True) for view in views]
        whole = _mean_whole(encodings)
        crops = tuple(
            window.within(view)
            for view, encoding in zip(views, encodings, strict=True)
            for window in choose_windows(
                inverse_attention(encoding.attention[recipe.layer], recipe.heads),
                self._size,
                recipe,
                math.ceil(recipe.crops / len(views)),
            )
        )
        regions = Regions(whole[None], np.array([WHOLE], np.float32))
        if recipe.regions:
            parts = [
                patches_of(it.patches, view) for view, it in zip(views, encodings, strict=True)
            ]
            regions = merge(joined(parts), recipe.regions)
        return self._packed(whole, regions, crops, refined=not crops)

    def second_stage(self, photo: Photo, first: PhotoVectors) -> PhotoVectors:
        by_patch = self._recipe.regions > 0
        encodings = [self._encode(self._tower, photo, it, whole=not by_patch) for it in first.crops]
        if by_patch:
            parts = [
                patches_of(it.patches, crop)
                for crop, it in zip(first.crops, encodings, strict=True)
            ]
            old = self._codec.unpack(first.regions)
            regions = joined(
                [
                    merge(Regions(unit(old.vectors), old.boxes), 16),
                    merge(joined(parts), self._recipe.regions - 16),
                ]
            )
        else:
            regions = Regions(
                np.stack([_mean_whole([it]) for it in encodings]), np.array(first.crops, np.float32)
            )
        return self._packed(first.whole, regions, first.crops, refined=True)

    def example(self, photo: Photo, box: Box | None) -> Example:
        views = [box] if box else tiles(*photo.size)
        encodings = [self._encode(self._tower, photo, view, whole=True) for view in views]
        return Example(_mean_whole(encodings), False, self._fingerprint)

    def _encode(self, tower: ImageTower, photo: Photo, view: Box, *, whole: bool) -> Encoding:
        return tower.encode(photo.view(view, (self._size, self._size)), whole=whole)

    def _packed(
        self, whole: Floats, regions: Regions, crops: tuple[Box, ...], *, refined: bool
    ) -> PhotoVectors:
        packed = self._codec.pack(regions, self._calibration.hubness(whole), refined)
        return PhotoVectors(whole, packed, crops, refined)


def _mean_whole(encodings: list[Encoding]) -> Floats:
    return unit(np.sum([it.whole for it in encodings if it.whole is not None], axis=0))
