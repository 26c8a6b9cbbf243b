"""What preparing a model leaves in its folder, so that using it needs no torch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.errors import ModelError
from lare_desktop.models.catalogue import ModelSpec

FORMAT = 1  # raise it when the files change, and models are prepared again from their weights
TEXT_FILE, TRUNK_FILE, TAIL_FILE = "text.onnx", "image-trunk.onnx", "image-tail.onnx"
DETECTOR_FILE = "detector.onnx"
TOKEN_TABLE_FILE = "token-table.safetensors"  # only where NumPy cannot read the weights' own
REFERENCE_FILE = "reference.npz"  # float32 results, against which every fast path is checked
_FACTS_FILE = "facts.json"


@dataclass(frozen=True)
class Facts:
    weights_id: str  # tells these weights from others of the same name
    dimensions: int
    image_size: int
    image_layers: int
    has_class_token: bool
    mean: list[float]
    deviation: list[float]
    context: int
    pad_token: int | None  # None where a text is not padded
    strips_punctuation: bool
    token_table: str  # its name in the weights file
    ends_at_highest_id: bool = False  # as CLIP does, whose end token is its highest


def prepared_folder(model: ModelSpec) -> Path:
    return model.folder / f"prepared-{FORMAT}"


def is_prepared(model: ModelSpec) -> bool:
    return (prepared_folder(model) / _FACTS_FILE).exists()


def read_facts(model: ModelSpec) -> Facts:
    if not is_prepared(model):
        raise ModelError(
            f"The model {model.id} is not installed. `lare models download {model.id}` fetches it."
        )
    try:
        return Facts(**json.loads((prepared_folder(model) / _FACTS_FILE).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise damaged(model) from error


def read_reference(model: ModelSpec) -> dict[str, Floats]:
    try:
        with np.load(prepared_folder(model) / REFERENCE_FILE) as file:
            return dict(file)
    except (OSError, ValueError, BadZipFile) as error:
        raise damaged(model) from error


def write(folder: Path, facts: Facts, reference: dict[str, Floats]) -> None:
    np.savez(folder / REFERENCE_FILE, allow_pickle=False, **reference)
    (folder / _FACTS_FILE).write_text(json.dumps(asdict(facts), indent=1))


def damaged(model: ModelSpec) -> ModelError:
    return ModelError(
        f"The files of the model {model.id} are damaged. "
        f"Run `lare models remove {model.id} --force`, then install it again."
    )
