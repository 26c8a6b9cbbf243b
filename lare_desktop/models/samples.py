"""Small fixed inputs, for tuning int8 to a model and for checking it afterwards."""

import numpy as np

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.paths import shipped

SAMPLE_TEXTS = ("a dog", "children playing in a garden on a sunny day", "ein alter mann mit hut")


def sample_images(size: int) -> Pixels:
    """A batch of public-domain photos. Tune on all but the last, and check on that one."""
    with np.load(shipped("resources") / "samples.npz") as file:
        images: Pixels = file["images"]
    nearest = np.arange(size) * images.shape[1] // size
    return np.ascontiguousarray(images[:, nearest][:, :, nearest])


def bank(name: str) -> list[str]:
    """The model-written `captions` or `things`: a reference sample of what people search for."""
    return (shipped("resources") / "bank" / f"{name}.txt").read_text("utf-8").splitlines()
