"""From the scores of a photo's regions to a box, and to a heat map."""

import numpy as np

from lare_desktop.core.geometry import Box
from lare_desktop.core.vectors import Floats


def best_box(scores: Floats, boxes: Floats, is_crop: bool) -> Box:
    box = Box(*boxes[scores.argmax()].tolist())
    return box if is_crop else Box.around(*box.centre, 0.17, 0.17)


def heat_map(scores: Floats, boxes: Floats) -> Floats:
    s = (np.arange(48, dtype=np.float32) + 0.5) / 48
    c = (boxes[:, :2] + boxes[:, 2:]) / 2
    k = np.exp(
        -(
            (s[None, :, None] - c[:, 1, None, None]) ** 2
            + (s[None, None] - c[:, 0, None, None]) ** 2
        )
        / 0.005
    )
    return (k * np.exp((scores - scores.max()) / 0.01)[:, None, None]).max(0)
