import numpy as np
import pytest

from lare_desktop.core.geometry import Box
from lare_desktop.method import overlaps
from lare_desktop.method.objects import evidence, record
from lare_desktop.method.objects.basis import shipped_basis
from lare_desktop.method.objects.instances import instances
from lare_desktop.models.samples import bank

LEFT, RIGHT, BELOW = [0.1, 0.1, 0.2, 0.3], [0.7, 0.1, 0.8, 0.3], [0.4, 0.7, 0.5, 0.9]


def grid(side):
    corners = np.stack(np.meshgrid(*[np.arange(side) / side] * 2), axis=-1).reshape(-1, 2)
    return np.hstack([corners, corners + 1 / side]).astype(np.float32)


def test_a_record_is_small_and_keeps_a_lone_thing_and_each_of_many():
    basis, boxes = shipped_basis(), grid(24)
    chair, clock = (basis.names[bank("things").index(it)] for it in ("chair", "wall clock"))
    vectors = np.random.default_rng(0).normal(0, 0.1, (len(boxes), 512)).astype(np.float32)
    vectors[:8] += 9 * chair
    vectors[500] += 6 * clock
    packed = record.pack(boxes, vectors, np.full(len(boxes), -9, np.float32), basis)
    assert len(packed) <= 4500
    found = record.records([packed])
    for name, places in ((chair, range(8)), (clock, [500])):
        best = np.argsort(-record.logits(found, basis.query(name))[0])[: len(places)]
        fits = overlaps.iou(boxes[places, None], found["boxes"][0, best].astype(np.float32))
        assert fits.max(axis=1) == pytest.approx(1, abs=0.03)


def test_a_photo_that_the_detector_has_not_reached_lies_between_the_confirmed_and_the_doubted():
    scores = evidence.with_detections(np.float32([4, 4, 4]), np.float32([0, np.nan, -4]), 1)
    assert scores[0] > scores[1] == 4 > scores[2]


def test_what_the_detector_is_blind_to_can_still_match():
    assert evidence.with_detections(np.float32([8]), np.float32([-9]), 1)[0] > 6


def shown(boxes, logits, region, is_name=True):
    arrays = (np.float32(it) for it in (boxes, logits, [region], [5]))
    return [[round(edge, 2) for edge in it] for it in instances(*arrays, is_name=is_name)]


def test_every_instance_is_shown_once_and_the_regions_choose_the_first():
    part = [0.1, 0.1, 0.2, 0.2]
    boxes, logits = [LEFT, part, RIGHT, BELOW], [-1.0, -1.3, -1.2, -4]
    assert shown(boxes, logits, RIGHT) == [RIGHT, LEFT]
    assert shown(boxes, logits, RIGHT, is_name=False) == [RIGHT]


def test_no_box_is_offered_where_the_detector_has_seen_nothing():
    assert shown([LEFT, RIGHT], [-6, -7], BELOW) == []


def test_boxes_hold_plain_numbers():
    (box,) = instances(*map(np.float32, ([LEFT], [0], [LEFT], [5])), is_name=True)
    assert isinstance(box, Box)
    assert {type(edge) for edge in box} == {float}
