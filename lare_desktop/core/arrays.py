"""Names for the arrays that packages hand each other."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]
Pixels = NDArray[np.uint8]  # height x width x 3, sRGB
