"""The methods, as settings of one pipeline."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Recipe:
    # Choosing crops. Sizes are fractions of each side of the photo.
    crops: int = 3
    crop_choice: Literal["low-attention", "random", "grid"] = "low-attention"
    layer: int = 0  # whose attention is read; `new_profile` sets each model's own
    heads: int = 4
    detail: bool = True  # among low-attention patches, prefer sharp and unusual ones
    window: float = 96 / 224
    stride: float = 8 / 224
    overlap: float = 0.1  # the largest IoU between two crops
    # How many patch vectors are kept. With 0, each crop's own vector is a region, as in the paper.
    regions: int = 64
    # The whole-photo score that closes the gate: in spreads, or with no patch vectors a cosine.
    tau: float = 6.5
    published: bool = False  # to the letter: the paper's layer, and no panorama tiles
    exact: bool = False  # the whole-photo pass in float32, as a baseline should be


RECIPES = {
    "lare": Recipe(),
    "paper": Recipe(
        crops=5,
        detail=False,
        window=64 / 224,
        stride=32 / 224,
        overlap=0.3,
        regions=0,
        tau=0.25,
        published=True,
        exact=True,  # int8 would move one window in ten
    ),
    "global": Recipe(crops=0, regions=0, exact=True),
    "thorough": Recipe(crops=12, window=80 / 224, overlap=0.25, regions=128),
}
METHODS = tuple(RECIPES)
SCORING_FIELDS = frozenset({"tau"})  # changing these needs no new vectors


def passes(method: str) -> float:
    """Encoder passes a photo."""
    return 1.0 + RECIPES[method].crops
