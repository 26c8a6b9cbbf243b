"""From the scores of a photo's regions to a heat map, and to a box where no detector gives one."""

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.geometry import WHOLE, Box

_TEMPERATURE = 0.6  # in spreads: about a region's noise, so that near ties share the vote
_NEGLIGIBLE = 0.01  # of the best region's weight: such votes move no box, and only take time
_SAME_THING = 0.25  # of the way from the best score down to the median; more joins the neighbours
_SNUG_AREA = 0.0295  # the least that shows a small thing with enough around it to be recognised
_ROOMY_AREA = 0.099  # the most that still points somewhere
_LARGE_THING = 0.15  # from this area on, extents can be trusted as they are
_WORTH_WIDENING = 0.09  # of all weight: about the chance that the snug box misses the thing
_SCENE_AREA = 0.5  # a larger box tells nothing that the photo does not
_LEAST_FOCUS = 0.85  # of all weight inside the box: one thing's votes seldom scatter more
# Squares, things that stand or lie, and long ones such as a knife.
_SHAPES = np.array([(aspect, 1 / aspect) for aspect in (1, 2, 0.5, 3.5, 0.3)], np.float32)
_EDGE_SOFTNESS = 0.02  # of a side, which centres a box on its votes
_PLACES = np.linspace(0, 1, 41, dtype=np.float32)  # a little finer than a crop's patches
_HEAT_SIDE = 48  # likewise
_HEAT_SOFTENING = 0.3  # so that a second of the same thing shows too


def best_box(scores: Floats, boxes: Floats, tile: Box = WHOLE) -> Box:
    """`scores` are in spreads. In a panorama, the box is sized for one `tile` of it."""
    frame = Box.around(*Box(*boxes[scores.argmax()].tolist()).centre, tile.width, tile.height)
    framed = (boxes - np.tile(frame[:2], 2)) / np.tile([frame.width, frame.height], 2)
    inside = (np.abs(_centres(framed) - 0.5) <= 0.5).all(axis=1)
    return _box_in_frame(scores[inside], framed[inside].clip(0, 1)).within(frame)


def _box_in_frame(scores: Floats, boxes: Floats) -> Box:
    """It fits the thing, and is wider where the thing's place is in doubt."""
    thing = _whole_thing(scores, boxes)
    if thing.area > _LARGE_THING:
        return thing
    weights = _weights(scores)
    weights, centres = weights[weights > _NEGLIGIBLE], _centres(boxes[weights > _NEGLIGIBLE])
    snug_weight, snug = _heaviest(weights, centres, _SNUG_AREA)
    roomy_weight, roomy = _heaviest(weights, centres, _ROOMY_AREA)
    is_unsure = roomy_weight - snug_weight > _WORTH_WIDENING * weights.sum()
    return roomy if is_unsure or thing.area > 2 * _SNUG_AREA else snug


def is_scene(box: Box, scores: Floats, boxes: Floats, whole_leads: bool) -> bool:
    """Whether the box would mislead: it is most of the photo, or one spot of many."""
    weights = _weights(scores)
    inside = ((box[:2] <= _centres(boxes)) & (_centres(boxes) <= box[2:])).all(axis=1)
    is_scattered = weights[inside].sum() < _LEAST_FOCUS * weights.sum()
    return box.area > _SCENE_AREA or bool(whole_leads and is_scattered)


def heat_map(scores: Floats, boxes: Floats) -> Floats:
    """Rows x columns over the photo, from 0 to 1."""
    places = (np.arange(_HEAT_SIDE, dtype=np.float32) + 0.5) / _HEAT_SIDE
    centres, sizes = _centres(boxes), boxes[:, 2:] - boxes[:, :2]
    falloff = np.exp(-2 * ((places - centres[..., None]) / (sizes[..., None] + 0.04)) ** 2)
    warmth = _weights(scores) ** _HEAT_SOFTENING
    heat = warmth[:, None, None] * falloff[:, 1, :, None] * falloff[:, 0, None]
    result: Floats = heat.max(axis=0)
    return result


def _weights(scores: Floats) -> Floats:
    weights: Floats = np.exp((scores - scores.max()) / _TEMPERATURE)
    return weights


def _centres(boxes: Floats) -> Floats:
    return (boxes[:, :2] + boxes[:, 2:]) / 2


def _whole_thing(scores: Floats, boxes: Floats) -> Box:
    """The best region's extent, joined with those of the good regions that it runs into."""
    good = boxes[scores >= scores.max() - _SAME_THING * (scores.max() - np.median(scores))]
    overlap = np.minimum(good[:, None, 2:], good[:, 2:]) > np.maximum(
        good[:, None, :2], good[:, :2]
    )
    joined = (good == boxes[scores.argmax()]).all(axis=1)
    for _ in range(3):
        joined |= overlap.all(axis=2)[joined].any(axis=0)
    return Box(*good[joined, :2].min(axis=0).tolist(), *good[joined, 2:].max(axis=0).tolist())


def _heaviest(weights: Floats, centres: Floats, area: float) -> tuple[float, Box]:
    """The box of this area that holds the most weight, and that weight."""
    sizes = np.sqrt(area * _SHAPES)[..., None, None]
    places = _PLACES[:, None].clip(sizes / 2, 1 - sizes / 2)  # shapes x axes x places x 1
    inside = 1 / (
        1
        + np.exp(
            (np.abs(places - centres.T[:, None].astype(np.float32)) - sizes / 2) / _EDGE_SOFTNESS
        )
    )
    held = (inside[:, 1] * weights) @ inside[:, 0].swapaxes(1, 2)
    shape, y, x = np.unravel_index(held.argmax(), held.shape)
    box = Box.around(float(_PLACES[x]), float(_PLACES[y]), *sizes[shape].ravel().tolist())
    return float(held.max()), box
