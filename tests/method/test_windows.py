import itertools
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.method.recipes import RECIPES
from lare_desktop.method.windows import choose_windows, overlooked, tiles

quick = settings(derandomize=True, deadline=None, max_examples=30)
PAPER, LARE = RECIPES["paper"], RECIPES["lare"]
GREY = np.full((224, 224, 3), 128, np.uint8)


@quick
@given(st.integers(0, 1000))
def test_the_papers_windows_equal_a_literal_sliding_window(seed):
    need = np.random.default_rng(seed).random((14, 14), np.float32)
    scaled = np.asarray(Image.fromarray(need).resize((224, 224), Image.Resampling.BILINEAR))
    corners = sorted(
        itertools.product(range(0, 161, 32), repeat=2),
        key=lambda it: -scaled[it[1] : it[1] + 64, it[0] : it[0] + 64].mean(),
    )
    expected = []
    for x, y in corners:
        box = Box(x / 224, y / 224, (x + 64) / 224, (y + 64) / 224)
        if all(box.iou(kept) <= 0.3 for kept in expected):
            expected.append(box)
    assert choose_windows(need, 224, PAPER, 5) == expected[:5]


def test_the_map_is_highest_where_the_liveliest_heads_look_least():
    received = np.ones((6, 196), np.float32)
    received[:4, :98], received[:4, 7] = 2, 0
    received[4:, 100] = 0  # two quiet heads, which are left out
    need = overlooked(received, np.eye(196, dtype="f4"), GREY, PAPER)
    assert need.argmax() == 7
    assert need.flat[100] == pytest.approx(0.5)


def test_among_overlooked_places_a_sharp_and_unusual_one_wins():
    random = np.random.default_rng(0)
    image, patches = GREY.copy(), np.zeros((14, 14, 200), np.float32)
    image[144:208, 16:80] = random.integers(0, 255, (64, 64, 3))
    patches[..., 0] = 1
    patches[9:13, 1:5] = np.eye(200)[1:17].reshape(4, 4, 200)
    need = overlooked(random.random((4, 196), np.float32), patches.reshape(196, -1), image, LARE)
    assert choose_windows(need, 224, LARE, 1)[0].contains(48 / 224, 176 / 224)


@pytest.mark.parametrize("count", [1, 3, 4, 7])
def test_a_grid_covers_the_photo_once(count):
    cells = choose_windows(np.zeros((14, 14)), 224, replace(LARE, crop_choice="grid"), count)
    assert len(cells) == count
    assert sum(cell.area for cell in cells) == pytest.approx(1)


@quick
@given(st.integers(1, 60_000), st.integers(1, 60_000))
def test_tiles_leave_no_gap_and_split_only_panoramas(width, height):
    parts = tiles(width, height)
    assert (parts == [WHOLE]) == (max(width, height) <= 2.5 * min(width, height))
    for along in np.linspace(0, 0.999999, 50):
        assert any(part.contains(along, along) for part in parts)
