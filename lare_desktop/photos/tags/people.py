"""Named people and their faces, from XMP: the regions of MWG and of Microsoft, and IPTC's list."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Person
from lare_desktop.photos.memory import Size
from lare_desktop.photos.tags.text import one_line
from lare_desktop.photos.tags.xmp import Properties, field, items

_NAMED_KINDS = ("", "Face", "Pet")  # the others mark a camera's focus, or a bar code
_NOBODY = ("", "unknown", "ignored", "unconfirmed", "ffffffffffffffff")  # digiKam's and Picasa's


def people_in(properties: Properties, orientation: int, upright_size: Size) -> tuple[Person, ...]:
    listed = (Person(one_line(it)) for it in items(properties.get("Iptc4xmpExt:PersonInImage")))
    marked = _mwg(properties.get("mwg-rs:Regions"), orientation, upright_size)
    return each_once([*marked, *_microsoft(properties.get("MP:RegionInfo"), orientation), *listed])


def each_once(people: Iterable[Person]) -> tuple[Person, ...]:
    """The first mention of each name, or the first that marks its face."""
    by_name: dict[str, Person] = {}
    for person in people:
        key = person.name.casefold()
        if key not in _NOBODY and not by_name.setdefault(key, person).box and person.box:
            by_name[key] = person
    return tuple(by_name.values())


def _mwg(regions: object, orientation: int, upright_size: Size) -> Iterator[Person]:
    if not isinstance(regions, dict):
        return
    size = _numbers(field(regions, "mwg-rs:AppliedToDimensions", f"stDim:{it}") for it in "wh")
    # Regions should lie on the picture as it is stored. Some editors mark the upright one.
    if size and orientation > 4 and (size[0] - size[1]) * (upright_size[0] - upright_size[1]) > 0:
        orientation = 1
    for region in items(regions.get("mwg-rs:RegionList")):
        if one_line(field(region, "mwg-rs:Type")) not in _NAMED_KINDS:
            continue
        box = None
        if area := _numbers(field(region, "mwg-rs:Area", f"stArea:{it}") for it in "xywh"):
            if field(region, "mwg-rs:Area", "stArea:unit") == "pixel" and size and all(size):
                area = [number / side for number, side in zip(area, size * 2, strict=True)]
            x, y, width, height = area  # x and y are its centre
            box = _upright(x - width / 2, y - height / 2, width, height, orientation)
        yield Person(one_line(field(region, "mwg-rs:Name")), box)


def _microsoft(info: object, orientation: int) -> Iterator[Person]:
    for region in items(info.get("MPRI:Regions") if isinstance(info, dict) else None):
        box = None
        if len(area := _numbers(one_line(field(region, "MPReg:Rectangle")).split(","))) == 4:
            left, top, width, height = area
            box = _upright(left, top, width, height, orientation)
        yield Person(one_line(field(region, "MPReg:PersonDisplayName")), box)


def _numbers(values: Iterable[object]) -> list[float]:
    """None of them, unless all are numbers."""
    with suppress(ValueError):
        return [float(one_line(value)) for value in values]
    return []


def _upright(left: float, top: float, width: float, height: float, orientation: int) -> Box | None:
    across, down = (left, left + width), (top, top + height)
    if orientation > 4:
        across, down = down, across
    if orientation in (2, 3, 6, 7):
        across = (1 - across[1], 1 - across[0])
    if orientation in (3, 4, 7, 8):
        down = (1 - down[1], 1 - down[0])
    edges = (across[0], down[0], across[1], down[1])
    box = Box(*(round(min(max(edge, 0.0), 1.0), 4) for edge in edges))
    return box if box.width > 0 and box.height > 0 else None
