import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.core.geometry import WHOLE, Box

quick = settings(derandomize=True, deadline=None, max_examples=100)
fractions, sides = st.floats(0, 1), st.floats(0.01, 2)
boxes = st.builds(Box.around, fractions, fractions, sides, sides)


@quick
@given(fractions, fractions, sides, sides)
def test_a_box_around_a_point_holds_it_and_stays_in_the_photo(x, y, width, height):
    box = Box.around(x, y, width, height)
    assert 0 <= box.x0 <= x + 1e-9 and x - 1e-9 <= box.x1 <= 1
    assert 0 <= box.y0 <= y + 1e-9 and y - 1e-9 <= box.y1 <= 1
    assert box.area == pytest.approx(min(width, 1) * min(height, 1))


@quick
@given(boxes, boxes)
def test_overlap_is_symmetric_and_survives_a_change_of_frame(one, other):
    frame = Box(0.2, 0.1, 0.7, 0.4)
    assert one.iou(other) == pytest.approx(other.iou(one))
    assert one.within(frame).iou(other.within(frame)) == pytest.approx(one.iou(other), abs=1e-6)
    assert one.within(WHOLE) == one
    assert one.iou(one) == pytest.approx(1)
