"""The models on offer. Another open_clip ViT needs only an entry here, and a calibration."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from lare_desktop.core.errors import UsageError
from lare_desktop.core.paths import models_folder

# What open_clip publishes for a model, and what OWL-ViT's authors do.
CONFIG_FILE = "open_clip_config.json"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "open_clip_model.safetensors"
OWL_CONFIG = "config.json"
OWL_VOCABULARY, OWL_MERGES = "vocab.json", "merges.txt"
OWL_WEIGHTS = "model.safetensors"

# A download of these is checked against the hashes that the hub publishes at the time.
_UNPINNED: dict[str, str | None] = dict.fromkeys([CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE])
_OWN_MODEL_FILE = "own-model.json"
_MEGABYTE = 1_000_000


@dataclass(frozen=True)
class ModelSpec:
    id: str
    title: str
    kind: Literal["open_clip", "owlvit"]  # install/kinds.py says how each is prepared and verified
    files: dict[str, str | None] = field(hash=False)  # each one's SHA-256, where it is pinned
    licence: str
    relative_cost: float  # arithmetic in one image pass, against the default model
    architecture: str | None = None  # open_clip's name for it
    repository: str | None = None  # on huggingface.co; None for a user's own model
    revision: str = "main"  # a commit wherever files are pinned, so that they stay on offer
    download_bytes: int = 0
    multilingual: bool = False
    measured: bool = False

    @property
    def folder(self) -> Path:
        return models_folder() / self.id

    @property
    def weights(self) -> Path:
        return next(self.folder / name for name in self.files if name.endswith(".safetensors"))


CATALOGUE = (
    ModelSpec(
        "siglip2-b16", "SigLIP 2 B/16", "open_clip", architecture="ViT-B-16-SigLIP2",
        licence="Apache-2.0", relative_cost=1.0, multilingual=True, measured=True,
        repository="timm/ViT-B-16-SigLIP2", download_bytes=1535 * _MEGABYTE,
        revision="eee10eff6dd8cabae2d7f379d4e8cfcd352030aa",
        files={
            CONFIG_FILE: "d0b2ac6d4524cb95287138b9e5fa345211be7242e5da7eb55be894614be33987",
            TOKENIZER_FILE: "220c63d496e0c14e63eb656c91e0215e926202e4c74b1f089e09f1920d779b04",
            WEIGHTS_FILE: "d0a51069d2fa6c95b371b3bffd2a2c765c1815004798ee99f075290dbca73041",
        },
    ),
    ModelSpec(
        "siglip2-b16-256", "SigLIP 2 B/16, 256 px", "open_clip",
        architecture="ViT-B-16-SigLIP2-256",
        licence="Apache-2.0", relative_cost=1.3, multilingual=True,
        repository="timm/ViT-B-16-SigLIP2-256", download_bytes=1535 * _MEGABYTE,
        revision="fb14461786ff5cd7b18210817522546f28c7143a",
        files={
            CONFIG_FILE: "03db576c5ee0a28cbd2d3aea53192026b3b60fee81c2447552f53c1c80f6eb8d",
            TOKENIZER_FILE: "220c63d496e0c14e63eb656c91e0215e926202e4c74b1f089e09f1920d779b04",
            WEIGHTS_FILE: "97816a02002b8b0c41cb507e2cc250eb39ef4ea2a63d1b6e44490a2039cfcdda",
        },
    ),
    ModelSpec(
        "siglip-b16", "SigLIP B/16", "open_clip", architecture="ViT-B-16-SigLIP",
        licence="Apache-2.0", relative_cost=1.0, measured=True,
        repository="timm/ViT-B-16-SigLIP", download_bytes=815 * _MEGABYTE,
        revision="41f575766f40e752fdd1383e9565b7f02388c1c4",
        files={
            CONFIG_FILE: "e96434a839915fd38980a009ec47cfebda2422700273c0d455e52817047ebb0f",
            TOKENIZER_FILE: "83051c8005acc696637fe0c62c711ecee4b59083b4cf07ff9ad5f637eb2a3d2a",
            WEIGHTS_FILE: "81942ea8c09b9e41963357cca5d2682118bf7eb7491c2ae51a28bc4f4f95b194",
        },
    ),
    ModelSpec(
        "clip-b32", "CLIP B/32", "open_clip", architecture="ViT-B-32-quickgelu",
        licence="MIT", relative_cost=0.3, measured=True,
        repository="timm/vit_base_patch32_clip_224.openai", download_bytes=609 * _MEGABYTE,
        revision="a6f597a30f7b82c51704746581f9a4e41421e878",
        files={
            CONFIG_FILE: "409bfb6524e7a5b4134af37a641ed43eb4cc5cb5cd424fdd31dfd6ae9348bb91",
            TOKENIZER_FILE: "43d4281659ce30b6aca2c7485944b3d73925bb7f87c7234daf3b6b094a6d618c",
            WEIGHTS_FILE: "e6d1bd7789aa45192b3bf90570a789b478bae1b74ebcce7eddd908e83a2b7c31",
        },
    ),
    ModelSpec(
        "clip-l14", "CLIP L/14", "open_clip", architecture="ViT-L-14-quickgelu",
        licence="MIT", relative_cost=4.6,
        repository="timm/vit_large_patch14_clip_224.openai", download_bytes=1714 * _MEGABYTE,
        revision="18d0535469bb561bf468d76c1d73aa35156c922b",
        files={
            CONFIG_FILE: "226d0493cefd57fb28eec2b9c5c19e0e9a1899cebab80998646b5c3076ecabf5",
            TOKENIZER_FILE: "43d4281659ce30b6aca2c7485944b3d73925bb7f87c7234daf3b6b094a6d618c",
            WEIGHTS_FILE: "9ce2e8a8ebfff3793d7d375ad6d3c35cb9aebf3de7ace0fc7308accab7cd207e",
        },
    ),
    ModelSpec(
        "siglip-so400m", "SigLIP So400m/14", "open_clip", architecture="ViT-SO400M-14-SigLIP-384",
        licence="Apache-2.0", relative_cost=19.0,
        repository="timm/ViT-SO400M-14-SigLIP-384", download_bytes=3514 * _MEGABYTE,
        files=_UNPINNED,
    ),
    ModelSpec(
        "siglip2-so400m", "SigLIP 2 So400m/16", "open_clip",
        architecture="ViT-SO400M-16-SigLIP2-384",
        licence="Apache-2.0", relative_cost=14.7, multilingual=True,
        repository="timm/ViT-SO400M-16-SigLIP2-384", download_bytes=4578 * _MEGABYTE,
        files=_UNPINNED,
    ),
)  # fmt: skip

DETECTOR = ModelSpec(
    "owlvit-b32", "OWL-ViT B/32", "owlvit",
    licence="Apache-2.0", relative_cost=3.3, measured=True,
    repository="google/owlvit-base-patch32", download_bytes=615 * _MEGABYTE,
    revision="cbc355fb364588351c5d51c7f74465e8e7ec6f72",
    files={
        OWL_CONFIG: "b5934e0d2933194b8a85f93674e577feaa1a1ba2dc1d143b2d5e5305ff7a9d7c",
        OWL_VOCABULARY: "e089ad92ba36837a0d31433e555c8f45fe601ab5c221d4f607ded32d9f7a4349",
        OWL_MERGES: "9fd691f7c8039210e0fced15865466c65820d09b63988b0174bfe25de299051a",
        OWL_WEIGHTS: "4dbe0399f0b7d7c8dddf1535a98769cc30743bebc877aea681998c8d984ce52b",
    },
)  # fmt: skip


def list_models() -> list[ModelSpec]:
    """What a library can be indexed with: the catalogue, then the user's own models."""
    notes = sorted(models_folder().glob(f"*/{_OWN_MODEL_FILE}"))
    own = (own_model(it.parent.name, **json.loads(it.read_bytes())) for it in notes)
    taken = {it.id for it in (*CATALOGUE, DETECTOR)}  # a name may be listed after it was added
    return [*CATALOGUE, *(it for it in own if it.id not in taken)]


def list_installable() -> list[ModelSpec]:
    return [*list_models(), DETECTOR]


def find_model(id: str) -> ModelSpec:
    if id == DETECTOR.id:
        raise UsageError(
            f"{id} is the detector, which works beside a library's model and cannot replace it. "
            "`lare analysers on objects` turns it on."
        )
    return _find(id, list_models())


def find_installable(id: str) -> ModelSpec:
    return _find(id, list_installable())


def _find(id: str, among: list[ModelSpec]) -> ModelSpec:
    models = {model.id: model for model in among}
    if id not in models:
        raise UsageError(f"There is no model called {id!r}. Choose from: {', '.join(models)}.")
    return models[id]


def own_model(id: str, relative_cost: float = 1.0) -> ModelSpec:
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]{0,63}", id):
        raise UsageError(f"{id!r} cannot name a model. Use lower-case letters, digits and hyphens.")
    return ModelSpec(id, id, "open_clip", _UNPINNED, "unknown", relative_cost)


def register_own_model(model: ModelSpec, relative_cost: float) -> None:
    (model.folder / _OWN_MODEL_FILE).write_text(json.dumps({"relative_cost": relative_cost}))
