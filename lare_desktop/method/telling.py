"""Choosing the few parts of a photo that say the most about what is in it."""

import threading

import numpy as np
from numpy.typing import NDArray

from lare_desktop.core.arrays import Floats

_NAMES_WEIGHED = 400  # a photo's likeliest. The others add too little to change the choice
# Small NumPy calls hand the GIL back and forth, so threads finish sooner by taking turns.
_ONE_AT_A_TIME = threading.Lock()


def most_telling(naming: Floats, count: int, temperature: float) -> NDArray[np.intp]:
    """From parts x names, greedily, the parts that most raise the best score kept for each name."""
    likely = np.argsort(-naming.max(axis=0))[:_NAMES_WEIGHED]
    worth = np.exp((naming[:, likely] - naming.max()) / temperature).T.copy()
    kept = np.zeros((len(worth), 1), np.float32)
    gains = worth.sum(axis=0)
    chosen = []
    with _ONE_AT_A_TIME:
        for _ in range(min(count, len(naming))):
            chosen.append(part := int(gains.argmax()))
            raised = np.flatnonzero(worth[:, part] > kept[:, 0])
            new = worth[raised, part, None]
            gains -= (np.minimum(worth[raised], new) - kept[raised]).clip(min=0).sum(axis=0)
            kept[raised], gains[part] = new, -np.inf
    return np.array(chosen)
