"""Keywords, captions, stars, people and written places: from XMP, or else IPTC, or else EXIF."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from PIL.ExifTags import Base

from lare_desktop.core.metadata import Told, WrittenPlace
from lare_desktop.photos.memory import Size
from lare_desktop.photos.tags import xmp
from lare_desktop.photos.tags.people import people_in
from lare_desktop.photos.tags.screenshots import names_a_screenshot
from lare_desktop.photos.tags.text import one_line
from lare_desktop.photos.tags.values import Tags

_TITLE, _KEYWORDS, _HEADLINE, _CAPTION = 5, 25, 105, 120  # numbers of IPTC's datasets
_PLACE = {  # each part's name in XMP, and its number in IPTC
    "Iptc4xmpCore:Location": 92,
    "photoshop:City": 90,
    "photoshop:State": 95,
    "photoshop:Country": 101,
}
_LOCATION_PARTS = ("Sublocation", "City", "ProvinceState", "CountryName")
_KEYWORD_LISTS = {  # and what separates the levels of a nested one
    "dc:subject": "|",
    "lr:hierarchicalSubject": "|",
    "digiKam:TagsList": "/",
    "MicrosoftPhoto:LastKeywordXMP": "/",
}
_EDITORS_OWN = ("darktable", "_Digikam_Internal_Tags_")  # roots of their own bookkeeping
_STOCK_CAPTION = re.compile(
    r"(\w+ ){0,2}digital (still )?camera|sony dsc|samsung( \w+){0,2} (csc|pictures)|samsung( csc)?"
    r"|<.*>|dcim[\\/].*|exif_jpeg\w*|jpeg image.*|lead technologies.*|maker:.*|binary comment"
    r"|(created|processed) (with|by|using) (the )?(gimp|vsco|snapseed|rookie|moldiv).*"
    r"|file written by .*"
    r"|default|untitled|picture|my beautiful picture|camera|screenshot|[ -/:-@_]*"
    r"|_?(img|dsc[fn]?|pxl|dji|gopr|pict|p)[\d_-]{4,}|\S+\.(jpe?g|tiff?|png|heic|dng|cr[23]|nef|arw)",
    re.IGNORECASE,
)
_SHOOTING_MODE = re.compile(r"[a-zA-Z_]{3,10}")  # such as "dav", which Huawei writes as a caption


def told_by(tags: Tags, upright_size: Size) -> Told:
    properties, main = tags.properties, tags.main
    titles = (tags.in_xmp("dc:title"), *tags.in_iptc(_TITLE), _windows(tags, Base.XPTitle))
    headlines = (tags.in_xmp("photoshop:Headline"), *tags.in_iptc(_HEADLINE))
    captions = (
        tags.in_xmp("dc:description"),
        *tags.in_iptc(_CAPTION),
        one_line(main.get(Base.ImageDescription)),
        _windows(tags, Base.XPComment),
        _windows(tags, Base.XPSubject),
    )
    comment = tags.exif.get(Base.UserComment)
    notes = (
        one_line(comment[8:]) if isinstance(comment, bytes) else "",  # after its encoding's name
        tags.in_xmp("exif:UserComment"),
        tags.in_xmp("xmp:CreatorTool"),
        one_line(main.get(Base.Software)),
    )
    return Told(
        keywords=_keywords(tags),
        title=first_written((*titles, *headlines), tags.camera),
        caption=first_written(captions, tags.camera),
        rating=_rating(tags.in_xmp("xmp:Rating") or main.get(Base.Rating)),
        people=people_in(properties, tags.orientation, upright_size),
        place=_place(tags),
        is_screenshot=any(names_a_screenshot(note) for note in notes),
        orientation=tags.orientation,
    )


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """Each in its first spelling."""
    first: dict[str, str] = {}
    for text in filter(None, texts):
        first.setdefault(text.casefold(), text)
    return tuple(first.values())


def _keywords(tags: Tags) -> tuple[str, ...]:
    paths = [
        one_line(keyword).split(separator)
        for name, separator in _KEYWORD_LISTS.items()
        for keyword in xmp.items(tags.properties.get(name))
    ]
    bookkeeping = {level for path in paths if path[0] in _EDITORS_OWN for level in path}
    words = [level.strip() for path in paths for level in path if level not in bookkeeping]
    words += _tree(xmp.field(tags.properties, "mwg-kw:Keywords"), "mwg-kw:Hierarchy")
    # IPTC cuts a keyword at 64 bytes, so one that starts a known one is no new one.
    words += (
        word
        for word in tags.in_iptc(_KEYWORDS)
        if len(word.encode()) < 64 or not any(known.startswith(word) for known in words)
    )
    return distinct([*words, *map(str.strip, _windows(tags, Base.XPKeywords).split(";"))])


def _tree(parent: object, branches: str) -> Iterator[str]:
    for branch in xmp.items(parent.get(branches) if isinstance(parent, dict) else None):
        yield one_line(xmp.field(branch, "mwg-kw:Keyword"))
        yield from _tree(branch, "mwg-kw:Children")


def _windows(tags: Tags, number: int) -> str:
    """Windows adds tags of its own to EXIF, in UTF-16."""
    value = tags.main.get(number)
    return one_line(value.decode("utf-16-le", "ignore")) if isinstance(value, bytes) else ""


def first_written(texts: Iterable[str], camera: str | None) -> str | None:
    """The first that a person wrote, and not a camera or an editor."""
    maker = (camera or "").lower()

    def is_stock(text: str) -> bool:
        if maker.startswith(("huawei", "honor")) and _SHOOTING_MODE.fullmatch(text):
            return text[0].islower()
        is_its_name = set(text.lower().split()) <= set(maker.split())
        return is_its_name or bool(_STOCK_CAPTION.fullmatch(text))

    return next((text for text in texts if not is_stock(text)), None)


def _rating(value: object) -> int | None:
    with suppress(ValueError, OverflowError):
        if (stars := round(float(str(value)))) <= 5:
            return max(stars, 0)  # -1 marks a rejected photo
    return None


def _place(tags: Tags) -> WrittenPlace | None:
    spellings = [
        [tags.in_xmp(name) or "".join(tags.in_iptc(number)[:1]) for name, number in _PLACE.items()]
    ]
    for name in ("Iptc4xmpExt:LocationShown", "Iptc4xmpExt:LocationCreated"):
        location = xmp.field(tags.properties, name)
        parts = (xmp.field(location, f"Iptc4xmpExt:{part}") for part in _LOCATION_PARTS)
        spellings.append([one_line(part) for part in parts])
    return next((WrittenPlace(*parts) for parts in spellings if any(parts)), None)
