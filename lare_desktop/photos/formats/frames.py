"""Files of several frames or pages: which one to show, and what tells two such files apart."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress

from PIL import Image

from lare_desktop.photos.colour import flatten

_GLANCE = (64, 64)  # a line of a title still shows at this size
_TELLING = 48  # grey levels from darkest to lightest; noise and a fade's first steps have fewer
_FRAMES_TRIED = 100  # four seconds of blank lead-in
_PIXELS_TRIED = 50_000_000  # about half a second of decoding


def fingerprint(encoded_frames: Iterable[bytes]) -> bytes:
    """Of the frames as they are stored, without tags, so that none needs decoding."""
    digest = hashlib.sha256()
    for part in encoded_frames:
        digest.update(part)
    return digest.digest()


def telling_frame(image: Image.Image) -> Image.Image:
    """The first frame that is not blank, or else the least blank of the first few."""
    most = _contrast(image)
    if most >= _TELLING:
        return image
    best = image.copy()
    with suppress(Exception):  # the end, or a damaged frame, for which Pillow raises anything
        for _ in range(min(_FRAMES_TRIED, _PIXELS_TRIED // (best.width * best.height))):
            image.seek(image.tell() + 1)
            if image.size != best.size:  # the size that was reserved and reported
                break
            if (contrast := _contrast(image)) > most:
                best, most = image.copy(), contrast
            if most >= _TELLING:
                break
    return best


def _contrast(image: Image.Image) -> int:
    glance = flatten(image.resize(_GLANCE, Image.Resampling.NEAREST)).convert("L").tobytes()
    return max(glance) - min(glance)
