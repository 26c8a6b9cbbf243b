"""Where a model's calibration comes from: the user's own, the shipped one, or a rough stand-in."""

from pathlib import Path

import numpy as np

from lare_desktop.core.geometry import WHOLE
from lare_desktop.core.paths import shipped
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.fitting import Banks, SamplePhoto, fit_calibration
from lare_desktop.method.regions import View, smoothed
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.prepared import prepared_folder, read_facts
from lare_desktop.models.samples import bank, sample_images

_ROUGH_BANK_STEP = 8  # some 600 texts, which take well under a minute


def own_calibration_file(model: ModelSpec) -> Path:
    return model.folder / "calibration.npz"


def shipped_calibration_name(model: ModelSpec) -> str:
    return f"{model.id}-{read_facts(model).weights_id}.npz"


def load_calibration(model: ModelSpec) -> Calibration:
    return Calibration.from_bytes(ensure_calibration(model).read_bytes())


def save_calibration(calibration: Calibration, file: Path) -> None:
    draft = file.with_suffix(".part")
    draft.write_bytes(calibration.to_bytes())
    draft.replace(file)


def ensure_calibration(model: ModelSpec) -> Path:
    measured = shipped("resources") / "calibration" / shipped_calibration_name(model)
    rough = prepared_folder(model) / "rough-calibration.npz"
    for file in (own_calibration_file(model), measured, rough):
        if file.exists():
            return file
    save_calibration(_rough_calibration(model), rough)
    return rough


def encode_banks(model: ModelSpec, step: int = 1) -> Banks:
    """With a `step`, only every so many captions and things."""
    from lare_desktop.models.run.text_tower import text_tower

    tower = text_tower(model)
    texts = bank("captions")[::step], bank("things")[::step], bank("rarities")
    return Banks(*(np.stack([tower.encode(text) for text in each]) for each in texts))


def _rough_calibration(model: ModelSpec) -> Calibration:
    """From a part of the banks and parts of the sample photos, so that any model works at once."""
    from lare_desktop.models.run.image_tower import load_image_tower

    size = read_facts(model).image_size
    tower = load_image_tower(model, "cpu")
    photos = []
    for image in sample_images(2 * size):
        quarters = [it for half in np.split(image, 2) for it in np.split(half, 2, axis=1)]
        encodings = tower.encode([np.ascontiguousarray(it) for it in quarters], whole=True)
        views = [smoothed(View(WHOLE, it.patches)) for it in encodings]
        photos += [
            SamplePhoto(it.whole, view, views) for it, view in zip(encodings, views, strict=True)
        ]
    return fit_calibration(0, encode_banks(model, _ROUGH_BANK_STEP), photos)
