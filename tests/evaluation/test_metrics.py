import pytest

from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.measures.metrics import box_fits, box_is_off

THING, MOST_OF_THE_PHOTO = Box(0.4, 0.4, 0.6, 0.6), Box(0, 0, 0.9, 0.9)


@pytest.mark.parametrize(
    ("box", "scene", "thing", "fits", "is_off"),
    [
        (Box(0.45, 0.4, 0.65, 0.6), False, THING, True, False),
        (Box(0.2, 0.2, 0.8, 0.8), False, THING, False, False),
        (Box(0.48, 0.48, 0.5, 0.5), False, THING, False, False),
        (Box(0.56, 0.4, 0.76, 0.6), False, THING, False, True),
        (THING, True, THING, False, False),
        (THING, True, MOST_OF_THE_PHOTO, True, False),
        (None, False, THING, False, False),
    ],
)
def test_a_box_fits_or_is_loose_or_is_off(box, scene, thing, fits, is_off):
    assert (box_fits(box, scene, [thing]), box_is_off(box, scene, [thing])) == (fits, is_off)
