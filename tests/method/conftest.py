import numpy as np
import pytest

from lare_desktop.core.geometry import WHOLE
from lare_desktop.method.fitting import Banks, SamplePhoto, fit_calibration
from lare_desktop.method.regions import View, unit


@pytest.fixture(scope="session")
def calibration():
    """Fitted to random vectors, with names and sentences on two sides."""
    random = np.random.default_rng(0)

    def vectors(count, lean=0.0):
        return unit(
            random.standard_normal((count, 128), np.float32) + np.eye(128, dtype="f4")[0] * lean
        )

    photos = [
        SamplePhoto(vectors(1)[0], View(WHOLE, vectors(64)), [View(WHOLE, vectors(64))])
        for _ in range(30)
    ]
    return fit_calibration(0, Banks(vectors(60, -10), vectors(60, 10), vectors(30, 10)), photos)
