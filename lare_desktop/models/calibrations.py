"""Where a model's calibration comes from: the user's own, the shipped one, or a rough stand-in."""

from pathlib import Path

import numpy as np

from lare_desktop.core.geometry import WHOLE
from lare_desktop.core.paths import shipped
from lare_desktop.core.vectors import Floats
from lare_desktop.method.calibration import Calibration, fit_calibration
from lare_desktop.method.regions import patches_of
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.prepared import read_facts
from lare_desktop.models.samples import bank, sample_images

_ROUGH_BANK_STEP = 4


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
    own = own_calibration_file(model)
    for file in (own, shipped("resources") / "calibration" / shipped_calibration_name(model)):
        if file.exists():
            return file
    save_calibration(_rough_calibration(model), own)
    return own


def encode_bank(model: ModelSpec, name: str, step: int = 1) -> Floats:
    from lare_desktop.models.text_tower import text_tower

    tower = text_tower(model)
    return np.stack([tower.encode(text) for text in bank(name)[::step]])


def _rough_calibration(model: ModelSpec) -> Calibration:
    """From a part of the bank and the few sample photos, so that any model works at once."""
    from lare_desktop.models.image_tower import load_image_tower

    tower = load_image_tower(model, "cpu")
    encodings = [tower.encode(it, whole=True) for it in sample_images(read_facts(model).image_size)]
    return fit_calibration(
        0,
        encode_bank(model, "captions", _ROUGH_BANK_STEP),
        encode_bank(model, "things", _ROUGH_BANK_STEP),
        np.stack([it.whole for it in encodings if it.whole is not None]),
        np.concatenate([patches_of(it.patches, WHOLE).vectors for it in encodings]),
    )
