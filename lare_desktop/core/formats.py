"""The one list of photo formats, the limits on a photo, and which names are photos or videos."""

import re
from typing import NamedTuple

from lare_desktop.core.errors import PhotoError

MAX_PIXELS = 500_000_000  # a photo must have fewer; the largest multi-shot cameras make 400 million
# Photos are reduced by their short side, so a very long strip would be held at full size.
MAX_SIDE = 100_000
HEADER_BYTES = 64  # the longest signature, a list of brands, ends before this
# LibRaw knows some old and industrial cameras' files by their size alone. All are far smaller.
LARGEST_WITHOUT_SIGNATURE = 100_000_000
NOT_A_PHOTO = "not a photo, or in a format that cannot be read"


class Format(NamedTuple):
    name: str  # as in `Metadata.format` and `type:`
    title: str  # as in a message
    reader: str  # its module in photos/formats
    suffixes: str
    signature: bytes  # a pattern for the file's first bytes


RAW = Format(
    "raw",
    "RAW",
    "raw",
    "3fr ari arw bay cap cr2 cr3 crw cs1 dcr dcs dng drf erf fff iiq k25 kc2 kdc mdc mef mos mrw "
    "nef nrw orf ori pef ptx pxn raf raw rw2 rwl sr2 srf srw sti x3f",
    rb"....ftypcrx |FUJIFILM|IIR[OS]|MMOR|IIU\0|\0MRM|FOVb|.{6}HEAPCCDR"
    rb"|II\*\0....(?:CR\x02|IIII)|MM\0\*....MMMM",
)
# The first signature that fits counts, so RAW comes before TIFF, and AVIF before HEIF.
PHOTO_FORMATS = (
    Format("jpeg", "JPEG", "jpeg", "jpg jpeg jpe jfif mpo", rb"\xff\xd8\xff"),
    Format("png", "PNG", "png", "png apng", rb"\x89PNG"),
    Format("webp", "WebP", "webp", "webp", rb"RIFF....WEBP"),
    Format("gif", "GIF", "gif", "gif", rb"GIF8[79]a"),
    Format("bmp", "BMP", "bmp", "bmp", rb"BM.{12}.\0\0\0"),
    RAW,
    Format("tiff", "TIFF", "tiff", "tif tiff", rb"II[*+]\0|MM\0[*+]"),
    Format("avif", "AVIF", "avif", "avif", rb"....ftyp(?:avi[fs]|m[is]f1(?:....){1,8}avi[fs])"),
    Format("heic", "HEIF", "heif", "heic heif hif", rb"....ftyp(?:he[iv][cxms]|m[is]f[12])"),
    Format("jxl", "JPEG XL", "jpeg_xl", "jxl", rb"\xff\x0a|\0\0\0\x0cJXL "),
    Format("psd", "Photoshop", "psd", "psd psb", rb"8BPS\0[\x01\x02]"),
)
_FORMAT_BY_SUFFIX = {
    f".{suffix}": each.name for each in PHOTO_FORMATS for suffix in each.suffixes.split()
}
_VIDEOS = "3g2 3gp avi flv insv m2ts m4v mkv mov mp4 mpeg mpg mts mxf ogv vob webm wmv"

FORMATS = tuple(each.name for each in PHOTO_FORMATS)
PHOTO_SUFFIXES = frozenset(_FORMAT_BY_SUFFIX)  # lower case, with the dot
VIDEO_SUFFIXES = frozenset(f".{suffix}" for suffix in _VIDEOS.split())


def check_header(start: bytes, size: int) -> Format | None:
    """The format of a file of `size` bytes, from its first `HEADER_BYTES`, whatever its name.

    None if only LibRaw can tell. Raises PhotoError if it cannot be a photo.
    """
    if not size:
        raise PhotoError("an empty file")
    for each in PHOTO_FORMATS:
        if re.match(each.signature, start, re.DOTALL):
            return each
    if size > LARGEST_WITHOUT_SIGNATURE:
        raise PhotoError(NOT_A_PHOTO)
    return None


def _suffix(name: str) -> str:
    # A scan calls this for every file, and os.path.splitext is much slower.
    return name[name.rfind(".") :].lower()


def is_photo_name(name: str) -> bool:
    return _suffix(name) in PHOTO_SUFFIXES


def is_video_name(name: str) -> bool:
    return _suffix(name) in VIDEO_SUFFIXES


def format_named(word: str) -> str | None:
    """The `Metadata.format` that a format's name or one of its suffixes stands for."""
    return _FORMAT_BY_SUFFIX.get("." + word.lower().removeprefix("."))
