"""Makes the vectors of one photo, in two stages, by any method."""

import math
from typing import Protocol

import numpy as np

from lare_desktop.core.arrays import Floats, Pixels
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.core.profile import PhotoVectors, Profile
from lare_desktop.core.results import Example
from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.examples import example_vector
from lare_desktop.method.regions import Regions, View, pooled, select_regions, smoothed, unit
from lare_desktop.method.windows import choose_windows, overlooked, tiles
from lare_desktop.models.devices import choose_device
from lare_desktop.models.prepared import read_facts
from lare_desktop.models.profiles import installed_model
from lare_desktop.models.run.image_tower import Encoding, load_image_tower

# An example's box is seen with its surroundings, as the indexed patches were.
_EXAMPLE_CONTEXT = 2.5
_SMALLEST_EXAMPLE_VIEW = 0.25  # of a side: closer, it would be unlike any indexed crop


class Photo(Protocol):
    """Decoded pixels, as the `photos` package gives them."""

    size: tuple[int, int]

    def view(self, box: Box, size: tuple[int, int]) -> Pixels: ...


class PhotoEncoder:
    """Call it from `worker_count()` threads at once, each with a photo of its own."""

    def __init__(self, profile: Profile, device: str) -> None:
        from scipy import ndimage  # noqa: F401 (loaded with the model, not while photos wait)
        from threadpoolctl import threadpool_limits

        threadpool_limits(1, "blas")  # the callers' threads fill the cores
        definition = Definition.of(profile)
        model = installed_model(profile.model, definition)
        self._fingerprint = profile.fingerprint
        self._recipe, self._calibration = definition.recipe, definition.calibration
        self._codec = Codec(self._recipe, self._calibration)
        self._size = read_facts(model).image_size
        self.device = choose_device(device)
        self.crop_side = math.ceil(self._size / self._recipe.window)
        self._tower = self._first_tower = load_image_tower(model, self.device)
        if self._recipe.exact:
            self._first_tower = load_image_tower(model, self.device, exact=True)

    def first_stage(self, photo: Photo) -> PhotoVectors:
        recipe = self._recipe
        parts = [WHOLE] if recipe.published else tiles(*photo.size)
        images = [self._image(photo, part) for part in parts]
        encodings = self._first_tower.encode(images, whole=True)
        crops: list[Box] = []
        if count := math.ceil(recipe.crops / len(parts)):
            for part, image, it in zip(parts, images, encodings, strict=True):
                need = overlooked(it.attention[recipe.layer], it.patches, image, recipe)
                crops += [
                    box.within(part) for box in choose_windows(need, self._size, recipe, count)
                ]
        whole = _whole_of(encodings)
        regions = Regions(whole[None], np.array([WHOLE], np.float32))
        if recipe.regions:
            regions = self._select(parts, encodings, None)
        return self._packed(whole, regions, tuple(crops), refined=not crops)

    def second_stage(self, photo: Photo, first: PhotoVectors) -> PhotoVectors:
        crops = list(first.crops)
        images = [self._image(photo, crop) for crop in crops]
        encodings = self._tower.encode(images, whole=not self._recipe.regions)
        if self._recipe.regions:
            regions = self._select(crops, encodings, self._codec.unpack(first.regions))
        else:
            regions = Regions(np.stack([it.whole for it in encodings]), np.array(crops, np.float32))
        return self._packed(first.whole, regions, first.crops, refined=True)

    def example(self, photo: Photo, box: Box | None) -> Example:
        if box and self._recipe.regions:
            sides = (
                max(it * _EXAMPLE_CONTEXT, _SMALLEST_EXAMPLE_VIEW) for it in (box.width, box.height)
            )
            around = Box.around(*box.centre, *sides)
            (encoding,) = self._tower.encode([self._image(photo, around)], whole=False)
            patch = pooled(smoothed(View(around, encoding.patches)), box)
            return Example(example_vector(patch, self._calibration), True, self._fingerprint)
        images = [self._image(photo, part) for part in ([box] if box else tiles(*photo.size))]
        whole = _whole_of(self._tower.encode(images, whole=True))
        return Example(whole, False, self._fingerprint)

    def _image(self, photo: Photo, box: Box) -> Pixels:
        return photo.view(box, (self._size, self._size))

    def _select(
        self, boxes: list[Box], encodings: list[Encoding], earlier: Regions | None
    ) -> Regions:
        views = [smoothed(View(box, it.patches)) for box, it in zip(boxes, encodings, strict=True)]
        return select_regions(views, earlier, self._recipe.regions, self._calibration)

    def _packed(
        self, whole: Floats, regions: Regions, crops: tuple[Box, ...], *, refined: bool
    ) -> PhotoVectors:
        packed = self._codec.pack(regions, self._calibration.hubness(whole), refined)
        return PhotoVectors(whole, packed, crops, refined)


def _whole_of(parts: list[Encoding]) -> Floats:
    """A panorama's vector is the mean of its tiles'."""
    return unit(np.sum([it.whole for it in parts], axis=0))
