"""The methods, as settings of one pipeline."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Recipe:
    # Choosing crops. Sizes are fractions of each side of the photo.
    crops: int = 3
    crop_choice: Literal["low-attention", "random", "grid"] = "low-attention"
    layer: int = 0  # whose attention is read; each model's calibration names its own
    heads: int = 4
    window: float = 96 / 224
    stride: float = 16 / 224
    overlap: float = 0.1  # the largest IoU between two crops
    # How many regions the patch vectors are merged into. With 0, each crop is one region.
    regions: int = 64
    # The paper to the letter: float32 attention, no panorama tiles, and its own gate.
    published: bool = False
    tau: float = 0.25  # a whole-photo score above this closes the gate


RECIPES = {
    "lare": Recipe(),
    "paper": Recipe(
        crops=5, window=64 / 224, stride=32 / 224, overlap=0.3, regions=0, published=True
    ),
    "global": Recipe(crops=0, regions=0),
    "thorough": Recipe(crops=12, window=80 / 224, overlap=0.2, regions=128),
}
METHODS = tuple(RECIPES)
DEFAULT_METHOD = "lare"
SCORING_FIELDS = frozenset({"tau"})  # changing these needs no new vectors


def passes(method: str) -> float:
    """Encoder passes a photo."""
    return 1.0 + RECIPES[method].crops
