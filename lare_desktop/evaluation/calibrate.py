"""Measures a model's calibration on a folder of everyday photos."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.errors import PhotoError, UsageError
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.core.paths import data_folder
from lare_desktop.evaluation.sets.photo_set import load_set, photo_names
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.fitting import SamplePhoto, fit_calibration
from lare_desktop.method.recipes import RECIPES, Recipe
from lare_desktop.method.regions import View, smoothed
from lare_desktop.method.windows import choose_windows, overlooked
from lare_desktop.models.calibrations import encode_banks
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.devices import choose_device, worker_count
from lare_desktop.models.prepared import read_facts
from lare_desktop.models.run.image_tower import Encoding, load_image_tower
from lare_desktop.photos.decode import decode

_T = TypeVar("_T")
_FEWEST_PHOTOS = 20
_SMALL_AREA = 0.01


class _Seen(NamedTuple):
    path: Path
    image: Pixels
    encoding: Encoding


def choose_photos(folder: Path, labels: Path | None, most: int) -> dict[Path, list[Box]]:
    """An even sample of the photos, with their boxes if any. What the boxes name is not used."""
    if labels:
        boxes = load_set(labels, [folder]).photos
        photos = {path: [label.box for label in own] for path, own in boxes.items()}
    else:
        photos = {folder / name: [] for name in photo_names(folder, data_folder(), {})}
    return {path: photos[path] for path in sorted(photos)[:: math.ceil(len(photos) / most) or 1]}


class Calibrator:
    def __init__(self, model: ModelSpec, device: str, report: Callable[[str, int, int], None]):
        self._model, self._report = model, report
        self._size = read_facts(model).image_size
        self._tower = load_image_tower(model, choose_device(device))

    def run(self, photos: dict[Path, list[Box]]) -> tuple[Calibration, list[float]]:
        """Also returns, for each layer, the share of the small boxes that its windows hold."""
        seen = [it for it in self._each("Encoding photos", self._first_look, list(photos)) if it]
        if len(seen) < _FEWEST_PHOTOS:
            raise UsageError(f"Calibrating needs at least {_FEWEST_PHOTOS} readable photos.")
        held = self._held_by_layer(seen, photos)
        recipe = replace(RECIPES["lare"], layer=int(np.argmax(held)) if held else 0)
        samples = list(self._each("Encoding crops", lambda it: self._sample(it, recipe), seen))
        self._report("Encoding the text banks", 0, 1)
        return fit_calibration(recipe.layer, encode_banks(self._model), samples), held

    def _first_look(self, path: Path) -> _Seen | None:
        try:
            image = decode(path, self._size).view(WHOLE, (self._size, self._size))
        except (PhotoError, OSError):
            return None
        return _Seen(path, image, self._tower.encode([image], whole=True)[0])

    def _held_by_layer(self, seen: list[_Seen], photos: dict[Path, list[Box]]) -> list[float]:
        small = [[box.centre for box in photos[it.path] if box.area < _SMALL_AREA] for it in seen]
        if not any(small):
            return []
        shares = []
        for layer in range(len(seen[0].encoding.attention)):
            recipe = replace(RECIPES["lare"], layer=layer, detail=False)
            windows = [self._windows(it, recipe) for it in seen]
            held = [
                any(window.contains(*centre) for window in own)
                for own, centres in zip(windows, small, strict=True)
                for centre in centres
            ]
            shares.append(float(np.mean(held)))
        return shares

    def _windows(self, seen: _Seen, recipe: Recipe) -> list[Box]:
        attention = seen.encoding.attention[recipe.layer]
        need = overlooked(attention, seen.encoding.patches, seen.image, recipe)
        return choose_windows(need, self._size, recipe, recipe.crops)

    def _sample(self, seen: _Seen, recipe: Recipe) -> SamplePhoto:
        photo = decode(seen.path, round(self._size / recipe.window))
        windows = self._windows(seen, recipe)
        images = [photo.view(window, (self._size, self._size)) for window in windows]
        encodings = self._tower.encode(images, whole=False)
        crops = [
            smoothed(View(box, it.patches)) for box, it in zip(windows, encodings, strict=True)
        ]
        return SamplePhoto(seen.encoding.whole, smoothed(View(WHOLE, seen.encoding.patches)), crops)

    def _each(self, step: str, work: Callable[..., _T], items: Sequence[object]) -> Iterator[_T]:
        with ThreadPoolExecutor(worker_count()) as pool:
            for done, result in enumerate(pool.map(work, items), 1):
                self._report(step, done, len(items))
                yield result
