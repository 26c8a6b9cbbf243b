import numpy as np
import pytest

from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.method import boxes
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.codec import Codec
from lare_desktop.method.recipes import RECIPES
from lare_desktop.method.regions import Regions, View, select_regions, unit
from lare_desktop.method.sign_scan import SignScan, sign_words


def named_patch(calibration, index):
    return unit(calibration.things[index] - calibration.text_centres[0])


def test_one_patch_of_a_thing_outlives_both_stages_with_its_place(calibration):
    random = np.random.default_rng(0)
    clutter = unit(random.standard_normal((4, 14, 14, 128), np.float32))
    clutter[0, 3, 9] = thing = named_patch(calibration, 5)
    first = select_regions([View(WHOLE, clutter[0].reshape(196, -1))], None, 8, calibration)
    crops = [View(Box(0, 0, 0.4, 0.4), it.reshape(196, -1)) for it in clutter[1:]]
    second = select_regions(crops, first, 8, calibration)
    assert len(second.vectors) == 8
    best = (second.vectors @ thing).argmax()
    assert second.vectors[best] == pytest.approx(thing)
    assert second.boxes[best] * 14 == pytest.approx([9, 3, 10, 4])


def test_a_regions_extent_is_its_things_own_patches(calibration):
    patches = np.tile(named_patch(calibration, 1), (14, 14, 1))
    patches[2:6, 7:14] = thing = named_patch(calibration, 2)
    regions = select_regions(
        [View(Box(0, 0.5, 0.5, 1), patches.reshape(196, -1))], None, 4, calibration
    )
    box = regions.boxes[(regions.vectors @ thing).argmax()]
    assert box == pytest.approx([0.25, 0.5 + 2 / 28, 0.5, 0.5 + 6 / 28])


@pytest.mark.parametrize(("method", "error"), [("lare", 0.04), ("paper", 0.001)])
def test_packed_regions_score_as_the_originals(calibration, method, error):
    random = np.random.default_rng(1)
    codec = Codec(RECIPES[method], calibration)
    vectors = unit(random.standard_normal((codec.count, 128), np.float32))
    places = random.random((codec.count, 4), np.float32)
    packed = codec.pack(Regions(vectors, places), np.zeros(2), refined=True)
    query = calibration.things[0]
    scores = codec.scores(codec.records([packed]), query[None])[0, :, 0]
    assert scores == pytest.approx(vectors @ query, abs=error)
    assert codec.unpack(packed).vectors @ query == pytest.approx(scores, abs=error / 10)
    assert codec.unpack(packed).boxes == pytest.approx(places, abs=0.003)


def test_a_calibration_survives_saving(calibration):
    again = Calibration.from_bytes(calibration.to_bytes())
    assert again.tails == calibration.tails
    assert again.spread == calibration.spread
    assert again.captions == pytest.approx(calibration.captions, abs=0.003)


@pytest.mark.parametrize("regions", [5, 64, 128])
def test_the_sign_scan_counts_exactly(regions):
    random = np.random.default_rng(regions)
    signs = random.random((50, regions, 96)) < 0.5
    # Sizes that the scan's weights 0, 1, 2 and 4 stand for without error.
    query = np.repeat(np.float32([0, 1, 2, 4]), [44, 28, 18, 6]) * random.choice([-1, 1], 96)
    expected = ((2.0 * signs - 1) @ query).max(axis=1) * np.sqrt(np.pi / 2)
    assert SignScan(query).best_products(sign_words(signs)) == pytest.approx(expected)


def spots(*centres, side=0.04):
    return np.float32([Box.around(x, y, side, side) for x, y in centres])


def test_a_box_is_snug_when_sure_and_roomy_when_in_doubt():
    places = spots((0.2, 0.2), (0.42, 0.42), (0.9, 0.9), (0.9, 0.1), (0.1, 0.9))
    sure = boxes.best_box(np.float32([9, 0, 0, 0, 0]), places)
    unsure = boxes.best_box(np.float32([9, 9, 0, 0, 0]), places)
    assert sure.contains(0.2, 0.2) and sure.area < 0.03
    assert unsure.contains(0.2, 0.2) and unsure.contains(0.42, 0.42) and unsure.area < 0.1


def test_a_large_thing_gets_one_box_over_all_its_parts():
    parts = np.float32([(0.1, 0.1, 0.4, 0.5), (0.3, 0.2, 0.7, 0.6)])
    places = np.concatenate([parts, spots((0.9, 0.9), (0.9, 0.1), (0.1, 0.9))])
    box = boxes.best_box(np.float32([9, 8.5, 0, 0, 0]), places)
    assert box == pytest.approx((0.1, 0.1, 0.7, 0.6))


def test_scattered_evidence_is_a_scene_and_the_heat_map_peaks_at_the_best_region():
    places = spots((0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.7, 0.9))
    even, peaked = np.zeros(4, np.float32), np.float32([0, 0, 0, 9])
    assert boxes.is_scene(boxes.best_box(even, places), even, places, whole_leads=True)
    assert not boxes.is_scene(boxes.best_box(peaked, places), peaked, places, whole_leads=True)
    heat = boxes.heat_map(peaked, places)
    peak = np.divide(np.unravel_index(heat.argmax(), heat.shape), heat.shape)
    assert peak == pytest.approx([0.9, 0.7], abs=0.03)
