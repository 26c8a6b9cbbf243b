"""The models on offer. Another open_clip ViT needs only an entry here, and a calibration."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.core.errors import UsageError
from lare_desktop.core.paths import models_folder

CONFIG_FILE = "open_clip_config.json"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "open_clip_model.safetensors"
SOURCE_FILES = (CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE)
_OWN_MODEL_FILE = "own-model.json"
_MEGABYTE = 1_000_000


@dataclass(frozen=True)
class ModelSpec:
    id: str
    title: str
    architecture: str | None  # open_clip's name for it; None for a user's own model
    repository: str | None  # on huggingface.co
    download_bytes: int
    licence: str
    relative_cost: float  # arithmetic in one image pass, against the default model
    multilingual: bool = False
    measured: bool = False

    @property
    def folder(self) -> Path:
        return models_folder() / self.id


CATALOGUE = (
    ModelSpec(
        "siglip2-b16", "SigLIP 2 B/16", "ViT-B-16-SigLIP2", "timm/ViT-B-16-SigLIP2",
        1535 * _MEGABYTE, "Apache-2.0", 1.0, multilingual=True, measured=True,
    ),
    ModelSpec(
        "siglip-b16", "SigLIP B/16", "ViT-B-16-SigLIP", "timm/ViT-B-16-SigLIP",
        815 * _MEGABYTE, "Apache-2.0", 1.0, measured=True,
    ),
    ModelSpec(
        "clip-b32", "CLIP B/32", "ViT-B-32-quickgelu", "timm/vit_base_patch32_clip_224.openai",
        609 * _MEGABYTE, "MIT", 0.3, measured=True,
    ),
    ModelSpec(
        "clip-l14", "CLIP L/14", "ViT-L-14-quickgelu", "timm/vit_large_patch14_clip_224.openai",
        1714 * _MEGABYTE, "MIT", 4.6,
    ),
    ModelSpec(
        "siglip-so400m", "SigLIP So400m/14", "ViT-SO400M-14-SigLIP-384",
        "timm/ViT-SO400M-14-SigLIP-384", 3514 * _MEGABYTE, "Apache-2.0", 19.0,
    ),
    ModelSpec(
        "siglip2-so400m", "SigLIP 2 So400m/16", "ViT-SO400M-16-SigLIP2-384",
        "timm/ViT-SO400M-16-SigLIP2-384", 4578 * _MEGABYTE, "Apache-2.0", 14.7, multilingual=True,
    ),
)  # fmt: skip


def list_models() -> list[ModelSpec]:
    """The catalogue, then the user's own models."""
    notes = sorted(models_folder().glob(f"*/{_OWN_MODEL_FILE}"))
    return [*CATALOGUE, *(own_model(it.parent.name, **json.loads(it.read_bytes())) for it in notes)]


def find_model(id: str) -> ModelSpec:
    models = {model.id: model for model in list_models()}
    if id not in models:
        raise UsageError(f"There is no model called {id!r}. Choose from: {', '.join(models)}.")
    return models[id]


def own_model(id: str, relative_cost: float = 1.0) -> ModelSpec:
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,63}", id):
        raise UsageError(f"{id!r} cannot name a model. Use lower-case letters, digits and hyphens.")
    return ModelSpec(id, id, None, None, 0, "unknown", relative_cost)


def register_own_model(model: ModelSpec, relative_cost: float) -> None:
    (model.folder / _OWN_MODEL_FILE).write_text(json.dumps({"relative_cost": relative_cost}))
