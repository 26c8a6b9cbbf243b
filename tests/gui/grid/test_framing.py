from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.core.geometry import Box
from lare_desktop.gui.grid.framing import frame

sides = st.integers(50, 30_000)
shares = st.floats(0.01, 1)
boxes = st.builds(Box.around, st.floats(0, 1), st.floats(0, 1), shares, shares)


def is_inside(inner, outer=(0, 0, 1, 1)):
    return all(inner[i] >= outer[i] - 1e-6 and inner[i + 2] <= outer[i + 2] + 1e-6 for i in (0, 1))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(sides, sides, boxes)
def test_no_framing_cuts_off_the_box_or_distorts_the_photo(width, height, box):
    framing = frame(width, height, box)
    assert is_inside(framing.box)
    assert is_inside(box, framing.crop)
    assert is_inside(box.within(framing.zoomed_photo))
    if framing.inset:
        assert is_inside(framing.inset)
        assert is_inside(box.within(framing.zoomed_photo).within(framing.inset_square))
    for photo in (framing.photo, framing.zoomed_photo):
        assert abs(photo.width / photo.height / (width / height) - 1) < 1e-6


def test_a_small_thing_is_enlarged_beside_its_box():
    framing = frame(4000, 3000, Box(0.85, 0.85, 0.95, 0.95))
    assert framing.inset.iou(framing.box) == 0
    assert framing.inset.width * framing.zoomed_photo.width > 2.5 * framing.photo.width


def test_a_tiny_thing_is_shown_with_enough_around_it_to_be_known():
    crop = frame(640, 480, Box.around(0.5, 0.5, 8 / 640, 8 / 480)).crop
    assert round(crop.width * 640) == round(crop.height * 480) == 56


def test_a_wide_box_gets_a_wide_inset():
    framing = frame(4000, 3000, Box(0.3, 0.1, 0.55, 0.25))
    assert framing.inset.width > framing.inset.height
    assert framing.inset.width > 1.3 * framing.box.width


def test_a_large_thing_needs_no_enlarging():
    assert frame(4000, 3000, Box(0.1, 0.1, 0.7, 0.9)).inset is None
    assert frame(4000, 3000, Box(0.1, 0.1, 0.34, 0.42)).inset is None


def test_a_photo_without_a_box_fills_the_tile():
    assert frame(3000, 1000, None).photo == Box(-1, 0, 2, 1)
