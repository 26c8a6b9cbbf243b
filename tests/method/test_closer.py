import numpy as np
import pytest

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.method import closer
from lare_desktop.method.lexicon import Kinds
from lare_desktop.method.recipes import RECIPES
from lare_desktop.method.regions import View, unit
from lare_desktop.method.scoring import text_term


@pytest.mark.parametrize(("width", "height"), [(4000, 3000), (300, 400), (12_000, 800)])
@pytest.mark.parametrize("box", [Box(0.5, 0.5, 0.52, 0.6), Box(0.99, 0, 1, 0.01), Box(1, 1, 1, 1)])
def test_a_crop_is_a_square_inside_the_photo_that_holds_the_box(calibration, box, width, height):
    crop = closer.crop_around(box, width, height)
    assert crop.width * width == pytest.approx(crop.height * height)
    assert WHOLE.contains(*crop[:2])
    assert WHOLE.contains(*crop[2:])
    assert crop.contains(*box[:2])
    assert crop.contains(*box[2:])
    patches = unit(np.ones((64, 128), np.float32))
    assert len(closer.sight(View(crop, patches), box, calibration).codes)


def test_a_crop_gains_only_if_the_thing_is_in_the_box(calibration):
    term = text_term(calibration.things[0], RECIPES["lare"], calibration, Kinds(name=1))
    patches = unit(np.random.default_rng(0).standard_normal((64, 128), np.float32))
    patches[[0, 1, 8, 9]] = unit(term.region_vector)

    def gain(box):
        seen = closer.sight(View(WHOLE, patches), box, calibration)
        return closer.gains([seen], np.float32([3]), term, calibration)[0]

    assert gain(Box(0, 0, 0.25, 0.25)) > 0 > gain(Box(0.6, 0.6, 0.9, 0.9))
