"""How a photo, its box and its enlarged crop sit in a square tile whose sides are 1."""

from dataclasses import dataclass

from lare_desktop.core.geometry import WHOLE, Box

_BREATHING_ROOM = 0.04  # kept between the box and the tile's edge, where the photo allows
_CROP_CONTEXT = 1.12  # the crop shows a little of what surrounds the box
_INSET_MARGIN = 0.028
_INSET_SIDES = (0.46, 0.42, 0.38)
_WORTHWHILE_ZOOM = 1.1


@dataclass(frozen=True)
class Framing:
    photo: Box  # where the whole photo lies; the tile clips it
    box: Box | None = None
    crop: Box = WHOLE  # the part of the photo that is enlarged, in fractions of the photo
    zoomed_photo: Box = WHOLE  # where the whole photo lies when the crop fills a square
    inset: Box | None = None  # None when the box is already as large as an inset would show it


def frame(width: int, height: int, box: Box | None) -> Framing:
    """Fills the tile with the photo as far as that is possible without cutting off the box."""
    across, down = width / min(width, height), height / min(width, height)
    if box is None:
        return Framing(_centred(across, down, 0.5, 0.5))
    extent = max(box.width * across, box.height * down, 0.02)
    crop_side = max(min(extent * _CROP_CONTEXT, 1.0), extent)
    crop = Box.around(*box.centre, crop_side / across, crop_side / down)
    zoomed = _centred(across / crop_side, down / crop_side, *crop.centre)

    scale = 1 / max(extent, 1.0)
    photos = [_slid(across * scale, down * scale, box, towards) for towards in (0.5, 0.3, 0.7)]
    options = [
        (photo, inset)
        for side in _INSET_SIDES
        if side / crop_side >= _WORTHWHILE_ZOOM * scale
        for photo in photos
        for inset in _corners(side)
    ]
    # The first of equals wins: a large inset, a centred photo, the lower right corner.
    photo, inset = min(
        options, key=lambda pair: box.within(pair[0]).iou(pair[1]), default=(photos[0], None)
    )
    return Framing(photo, box.within(photo), crop, zoomed, inset)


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


def _corners(side: float) -> list[Box]:
    """All but the upper left one, where the badges are."""
    near, far = _INSET_MARGIN, 1 - _INSET_MARGIN - side
    return [Box(x, y, x + side, y + side) for x, y in ((far, far), (near, far), (far, near))]
