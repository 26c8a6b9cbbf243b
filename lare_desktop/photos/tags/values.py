"""Capture time, camera and position, from EXIF, XMP and IPTC."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base, Interop

_FIRST_PHOTOGRAPH = datetime(1826, 1, 1)
_UNSET_CLOCKS = (datetime(1970, 1, 1), datetime(1904, 1, 1))  # zero in Unix and QuickTime time
_DATE = re.compile(
    r"\s*(\d{4})(?:[:./-]?(\d\d)(?:[:./-]?(\d\d)(?:[ T:]+(\d\d?)[:.](\d\d)(?:[:.](\d\d))?)?)?)?"
)
_COMPANY_ENDING = re.compile(
    r"[ ,]+(ag|camera|co|company|computer|corp|corporation|digital|electric|electronics|gmbh|"
    r"imaging|inc|ltd|optical|photo|techwin)\b.*",
    re.IGNORECASE,
)
_XMP_ANGLE = re.compile(r"([\d.,]+)([NSEW])")
_UNCALIBRATED = 0xFFFF


@dataclass
class Tags:
    """A file's tags as they were written. Any of them may be missing or nonsense."""

    main: dict[int, Any] = field(default_factory=dict)  # EXIF's first directory
    exif: dict[int, Any] = field(default_factory=dict)
    gps: dict[int, Any] = field(default_factory=dict)
    xmp: bytes = b""
    other_date: str | None = None  # from IPTC, a PNG text or a format older than EXIF
    is_adobe_rgb: bool = False

    @property
    def orientation(self) -> int:
        value = self.main.get(Base.Orientation)
        return value if isinstance(value, int) and 1 <= value <= 8 else 1

    @property
    def taken(self) -> datetime | None:
        """Never a time of modification: that says when an editor last saved the file."""
        return (
            _date(self.exif.get(Base.DateTimeOriginal))
            or _date(self.main.get(Base.DateTimeOriginal))
            or _date(self._from_xmp("exif:DateTimeOriginal"))
            or _date(self._from_xmp("photoshop:DateCreated"))
            or _date(self.other_date)
            or _date(self.exif.get(Base.DateTimeDigitized))
            or _date(self._from_xmp("(?:xmp|xap):CreateDate"))
        )

    @property
    def camera(self) -> str | None:
        make = _text(self.main.get(Base.Make)) or self._from_xmp("tiff:Make")
        model = _text(self.main.get(Base.Model)) or self._from_xmp("tiff:Model")
        make = _COMPANY_ENDING.sub("", make)
        if _words(make) & _words(model):
            return model
        return f"{make} {model}".strip() or None

    @property
    def position(self) -> tuple[float, float] | None:
        gps = self.gps
        return _position(
            _angle(gps.get(GPS.GPSLatitude), gps.get(GPS.GPSLatitudeRef)),
            _angle(gps.get(GPS.GPSLongitude), gps.get(GPS.GPSLongitudeRef)),
        ) or _position(self._xmp_angle("exif:GPSLatitude"), self._xmp_angle("exif:GPSLongitude"))

    def _from_xmp(self, name: str) -> str:
        """A simple property, which XMP writes as an attribute or as an element."""
        found = re.search(name.encode() + rb"""(?:\s*=\s*["']|>)([^"'<]*)""", self.xmp)
        return _text(found[1]) if found else ""

    def _xmp_angle(self, name: str) -> float | None:
        found = _XMP_ANGLE.fullmatch(self._from_xmp(name))
        return _angle(tuple(found[1].split(",")), found[2]) if found else None

    def add_exif(self, exif: Image.Exif) -> None:
        self.main = _pick(exif, _MAIN_TAGS)
        if packet := exif.get(Base.XMLPacket):
            self.add_xmp(packet)
        self.exif = exif.get_ifd(IFD.Exif)
        self.gps = exif.get_ifd(IFD.GPSInfo)
        # Cameras mark Adobe RGB this way rather than with a profile.
        if self.exif.get(Base.ColorSpace) == _UNCALIBRATED and IFD.Interop in self.exif:
            self.is_adobe_rgb = exif.get_ifd(IFD.Interop).get(Interop.InteropIndex) == "R03"

    def add_xmp(self, packet: object) -> None:
        if isinstance(packet, str):
            self.xmp = packet.encode(errors="replace")
        elif isinstance(packet, bytes):
            self.xmp = packet


_MAIN_TAGS = (Base.Make, Base.Model, Base.Orientation, Base.DateTimeOriginal)


def _pick(directory: Mapping[int, Any], wanted: Iterable[int]) -> dict[int, Any]:
    # Pillow parses a tag when it is first read, which is slow for the many that we do not need.
    return {tag: directory[tag] for tag in wanted if tag in directory}


def _text(value: object) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if not isinstance(value, str):
        return ""
    return " ".join(filter(str.isprintable, value.partition("\0")[0].split()))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.lower()))


def _date(value: object) -> datetime | None:
    """The wall-clock time, without its zone. A date may stop after the year, month or day."""
    if not (found := _DATE.match(_text(value))):
        return None
    year, month, day = (int(part or 1) for part in found.groups()[:3])
    hour, minute, second = (int(part or 0) for part in found.groups()[3:])
    try:
        # Some Android phones write the hour after midnight as 24.
        date = datetime(year, month, day, 0 if hour == 24 else hour, minute, second)
    except ValueError:
        return None
    return date if date >= _FIRST_PHOTOGRAPH and date not in _UNSET_CLOCKS else None


def _angle(parts: Any, hemisphere: object) -> float | None:
    """Signed degrees, from degrees and any minutes and seconds."""
    sign = {"N": 1, "E": 1, "S": -1, "W": -1}.get(_text(hemisphere)[:1].upper())
    try:
        degrees, *fractions = map(float, parts if isinstance(parts, tuple) else (parts,))
    except (TypeError, ValueError):
        return None
    # Unknown seconds are written as 0/0, which reads as NaN and is not above zero.
    extra = sum(
        part / scale for part, scale in zip(fractions, (60, 3600), strict=False) if part > 0
    )
    return sign * (abs(degrees) + extra) if sign else None


def _position(latitude: float | None, longitude: float | None) -> tuple[float, float] | None:
    if latitude is None or longitude is None or latitude == longitude == 0:  # zeros mean no fix
        return None
    return (latitude, longitude) if abs(latitude) <= 90 and abs(longitude) <= 180 else None
