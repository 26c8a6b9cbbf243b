"""How a photo, its box and its enlarged crop sit in a square tile whose sides are 1."""

from dataclasses import dataclass

from lare_desktop.core.geometry import WHOLE, Box

_BREATHING_ROOM = 0.04  # kept between the box and the tile's edge, where the photo allows
_CROP_CONTEXT = 1.25  # a box fits its thing closely, and a thing is known by what surrounds it
_LEAST_CROP_PIXELS = 56  # of the original; fewer would be a blur even in an inset
_INSET_MARGIN = 0.028  # clears the tile's rounded corner and its selection ring
_INSET_SIDES = (0.46, 0.42, 0.38)  # under half, so that some corner is usually free of the box
_OBLONG_SIDES = (0.78, 0.66, 0.56)  # the longer side, for about the same areas
_MOST_AREA = 0.31  # beyond a third of the tile, the inset and not the photo is the picture
_MOST_HIDDEN = 0.15  # of the box; a corner of it may be covered, but not the thing
_WORTHWHILE_ZOOM = 1.3  # any less is the same picture twice
_AMPLE_ZOOM = 1.5  # a square inset that enlarges this much need not be oblong


@dataclass(frozen=True)
class Framing:
    photo: Box  # where the whole photo lies; the tile clips it
    box: Box | None = None
    crop: Box = WHOLE  # the part of the photo that is enlarged, in fractions of the photo
    zoomed_photo: Box = WHOLE  # where the whole photo lies when the crop fills a square
    inset: Box | None = None  # None when the box is already as large as an inset would show it
    inset_square: Box = WHOLE  # where that square lies, in fractions of the inset


def frame(width: int, height: int, box: Box | None) -> Framing:
    """Fills the tile with the photo as far as that is possible without cutting off the box."""
    across, down = width / min(width, height), height / min(width, height)
    if box is None:
        return Framing(_centred(across, down, 0.5, 0.5))
    extent = max(box.width * across, box.height * down)
    least_side = _LEAST_CROP_PIXELS / min(width, height)
    crop_side = max(min(max(extent * _CROP_CONTEXT, least_side), 1.0), extent)
    crop = Box.around(*box.centre, crop_side / across, crop_side / down)
    zoomed = _centred(across / crop_side, down / crop_side, *crop.centre)

    scale = 1 / max(extent, 1.0)
    photos = [_slid(across * scale, down * scale, box, towards) for towards in (0.5, 0.3, 0.7)]
    in_crop = box.within(zoomed)
    options = [
        (photo, inset)
        for shape in _inset_shapes(in_crop, crop_side * scale)
        for photo in photos
        for inset in _corners(*shape)
    ]
    # The first of equals wins: a large inset, a centred photo, the lower right corner.
    photo, inset = min(options, key=lambda it: _hidden(box, *it), default=(photos[0], None))
    if inset is None or _hidden(box, photo, inset) > _MOST_HIDDEN:
        return Framing(photos[0], box.within(photos[0]), crop, zoomed)
    longer = max(inset.width, inset.height)
    part = Box.around(*in_crop.centre, inset.width / longer, inset.height / longer)
    left, top = -part.x0 / part.width, -part.y0 / part.height
    square = Box(left, top, left + 1 / part.width, top + 1 / part.height)
    return Framing(photo, box.within(photo), crop, zoomed, inset, square)


def _inset_shapes(box: Box, crop_side: float) -> list[tuple[float, float]]:
    """The widths and heights, best first, that enlarge a crop. `box` is in fractions of it."""
    shapes = [(side, side) for side in _INSET_SIDES]
    if _INSET_SIDES[0] / crop_side < _AMPLE_ZOOM:  # an oblong box gains from an oblong inset
        ratio = min(max(min(box.width, box.height) * _CROP_CONTEXT, 0.4), 1)
        oblongs = [(side, side * ratio) for side in _OBLONG_SIDES if side**2 * ratio < _MOST_AREA]
        shapes[:0] = [shape if box.width > box.height else shape[::-1] for shape in oblongs]
    return [shape for shape in shapes if max(shape) / crop_side >= _WORTHWHILE_ZOOM]


def _hidden(box: Box, photo: Box, inset: Box) -> float:
    """The share of the box that the inset covers."""
    placed = box.within(photo)
    overlap = placed.iou(inset)
    return overlap * (placed.area + inset.area) / (1 + overlap) / placed.area if overlap else 0.0


def _centred(width: float, height: float, x: float, y: float) -> Box:
    """A photo of that size with its point (x, y) in the middle of the tile."""
    left, top = 0.5 - x * width, 0.5 - y * height
    return Box(left, top, left + width, top + height)


def _slid(width: float, height: float, box: Box, towards: float) -> Box:
    left = _offset(width, box.x0, box.x1, towards)
    top = _offset(height, box.y0, box.y1, towards)
    return Box(left, top, left + width, top + height)


def _offset(length: float, start: float, end: float, towards: float) -> float:
    """Along one axis: as near to having `towards` in the middle as shows all of start..end."""
    if length <= 1:
        return (1 - length) / 2
    room = min(_BREATHING_ROOM, (1 - (end - start) * length) / 2)
    offset = min(max(0.5 - towards * length, room - start * length), 1 - room - end * length)
    return min(max(offset, 1 - length), 0.0)


def _corners(width: float, height: float) -> list[Box]:
    """All but the upper left one, where the badges are."""
    near, right, bottom = _INSET_MARGIN, 1 - _INSET_MARGIN - width, 1 - _INSET_MARGIN - height
    corners = (right, bottom), (near, bottom), (right, near)
    return [Box(x, y, x + width, y + height) for x, y in corners]
