"""Capture time, camera and position, from EXIF, XMP and IPTC."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base, Interop

from lare_desktop.photos.tags import photoshop, xmp
from lare_desktop.photos.tags.dates import date_in_tag
from lare_desktop.photos.tags.text import one_line

Position = tuple[float, float]  # latitude, longitude

_COMPANY_ENDING = re.compile(
    r"[ ,]+(ag|camera|co|company|computer|corp|corporation|digital|electric|electronics|gmbh|"
    r"imaging|inc|ltd|optical|photo|techwin)\b.*",
    re.IGNORECASE,
)
_XMP_ANGLE = re.compile(r"(-?[\d.,]+)([NSEW]?)")
_UNCALIBRATED = 0xFFFF
_IPTC_DATE, _IPTC_TIME = 55, 60


@dataclass
class Tags:
    """A file's tags as they were written. Any of them may be missing or nonsense."""

    main: dict[int, Any] = field(default_factory=dict)  # EXIF's first directory
    exif: dict[int, Any] = field(default_factory=dict)
    gps: dict[int, Any] = field(default_factory=dict)
    properties: xmp.Properties = field(default_factory=dict)  # XMP's
    iptc: dict[tuple[int, int], list[bytes]] = field(default_factory=dict)
    other_date: str | None = None  # from a PNG text or a format older than EXIF
    is_adobe_rgb: bool = False

    @property
    def orientation(self) -> int:
        value = self.main.get(Base.Orientation)
        return value if isinstance(value, int) and 1 <= value <= 8 else 1

    @property
    def taken(self) -> datetime | None:
        """Never a time of modification: that says when an editor last saved the file."""
        return (
            self.original_date
            or date_in_tag(self.other_date)
            or date_in_tag(self.exif.get(Base.DateTimeDigitized))
            or date_in_tag(self.in_xmp("xmp:CreateDate"))
        )

    @property
    def original_date(self) -> datetime | None:
        """When the scene was photographed, and not when it was scanned."""
        day, time = self.in_iptc(_IPTC_DATE)[:1], self.in_iptc(_IPTC_TIME)[:1]
        return (
            date_in_tag(self.exif.get(Base.DateTimeOriginal))
            or date_in_tag(self.main.get(Base.DateTimeOriginal))
            or date_in_tag(self.in_xmp("exif:DateTimeOriginal"))
            or date_in_tag(self.in_xmp("photoshop:DateCreated"))
            or date_in_tag(" ".join(day and day + time))
        )

    @property
    def camera(self) -> str | None:
        make = one_line(self.main.get(Base.Make)) or self.in_xmp("tiff:Make")
        model = one_line(self.main.get(Base.Model)) or self.in_xmp("tiff:Model")
        make = _COMPANY_ENDING.sub("", make)
        if _words(make) & _words(model):
            return model
        return f"{make} {model}".strip() or None

    @property
    def position(self) -> Position | None:
        gps = self.gps
        return checked_position(
            _angle(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef)),
            _angle(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef)),
        ) or checked_position(
            self._xmp_angle("exif:GPSLatitude"), self._xmp_angle("exif:GPSLongitude")
        )

    def in_xmp(self, name: str) -> str:
        """A simple property, or the first of a list."""
        return one_line(xmp.field(self.properties, name))

    def in_iptc(self, dataset: int) -> list[str]:
        return [one_line(value) for value in self.iptc.get((2, dataset), ())]

    def _xmp_angle(self, name: str) -> float | None:
        if not (found := _XMP_ANGLE.fullmatch(self.in_xmp(name))):
            return None
        by_sign = "S" if found[1].startswith("-") else "N"  # some write plain signed degrees
        return _angle(tuple(found[1].split(",")), found[2] or self.in_xmp(f"{name}Ref") or by_sign)

    def add_exif(self, exif: Image.Exif) -> None:
        self.main |= _pick(exif, _MAIN_TAGS)
        if packet := exif.get(Base.XMLPacket):
            self.add_xmp(packet)
        if isinstance(block := exif.get(Base.ImageResources), bytes):
            self.add_iptc(photoshop.resources(block).get(photoshop.IPTC))
        if exif._info:  # Photoshop calls these bytes numbers, of which Pillow gives only the first
            self.add_iptc(exif._info._tagdata.get(Base.IPTCNAA))
        self.exif = exif.get_ifd(IFD.Exif) or self.exif
        self.gps = exif.get_ifd(IFD.GPSInfo) or self.gps
        # Cameras mark Adobe RGB this way rather than with a profile.
        if self.exif.get(Base.ColorSpace) == _UNCALIBRATED and IFD.Interop in self.exif:
            self.is_adobe_rgb = exif.get_ifd(IFD.Interop).get(Interop.InteropIndex) == "R03"

    def add_xmp(self, packet: object) -> None:
        if isinstance(packet, str):
            packet = packet.encode(errors="replace")
        if isinstance(packet, bytes):
            self.properties |= xmp.parse(packet)[0]

    def add_iptc(self, block: object) -> None:
        if isinstance(block, bytes):
            self.iptc |= photoshop.iptc_fields(block)


_MAIN_TAGS = (
    *(Base.Make, Base.Model, Base.Orientation, Base.DateTimeOriginal, Base.Software),
    *(Base.ImageDescription, Base.Rating),
    *(Base.XPTitle, Base.XPComment, Base.XPKeywords, Base.XPSubject),
)


def _pick(directory: Mapping[int, Any], wanted: Iterable[int]) -> dict[int, Any]:
    # Pillow parses a tag when it is first read, which is slow for the many that we do not need.
    return {tag: directory[tag] for tag in wanted if tag in directory}


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.lower()))


def _angle(parts: Any, hemisphere: object) -> float | None:
    """Signed degrees, from degrees and any minutes and seconds."""
    sign = {"N": 1, "E": 1, "S": -1, "W": -1}.get(one_line(hemisphere)[:1].upper())
    try:
        degrees, *fractions = map(float, parts if isinstance(parts, tuple) else (parts,))
    except (TypeError, ValueError):
        return None
    # Unknown seconds are written as 0/0, which reads as NaN and is not above zero.
    extra = sum(
        part / scale for part, scale in zip(fractions, (60, 3600), strict=False) if part > 0
    )
    return sign * (abs(degrees) + extra) if sign else None


def checked_position(latitude: float | None, longitude: float | None) -> Position | None:
    if latitude is None or longitude is None or latitude == longitude == 0:  # zeros mean no fix
        return None
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None
