"""Which file names are photos, and which are videos. Only the decoder looks inside a file."""

MAX_PIXELS = 500_000_000  # a photo must have fewer

_RAW = (
    "3fr ari arw bay cap cr2 cr3 crw cs1 dcr dcs dng drf erf fff iiq k25 kc2 kdc mdc mef mos mrw "
    "nef nrw orf ori pef ptx pxn raf raw rw2 rwl sr2 srf srw sti x3f"
)
_SUFFIXES_BY_FORMAT = {
    "jpeg": "jpg jpeg jpe jfif mpo",
    "png": "png apng",
    "webp": "webp",
    "gif": "gif",
    "bmp": "bmp",
    "tiff": "tif tiff",
    "avif": "avif",
    "heic": "heic heif hif",
    "jxl": "jxl",
    "raw": _RAW,
}
_FORMAT_BY_SUFFIX = {
    f".{suffix}": name
    for name, suffixes in _SUFFIXES_BY_FORMAT.items()
    for suffix in suffixes.split()
}
_VIDEOS = "3g2 3gp avi flv insv m2ts m4v mkv mov mp4 mpeg mpg mts mxf ogv vob webm wmv"

FORMATS = tuple(_SUFFIXES_BY_FORMAT)
PHOTO_SUFFIXES = frozenset(_FORMAT_BY_SUFFIX)  # lower case, with the dot
VIDEO_SUFFIXES = frozenset(f".{suffix}" for suffix in _VIDEOS.split())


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
