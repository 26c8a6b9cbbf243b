"""Making a query of any photo, or of a box on it."""

import os
from contextlib import suppress
from pathlib import Path

from lare_desktop.core.errors import LareError, PhotoError, UsageError
from lare_desktop.core.geometry import Box
from lare_desktop.core.results import Example
from lare_desktop.library.lookup import photo_at
from lare_desktop.models.run.photo_encoder import PhotoEncoder
from lare_desktop.photos.decode import decode
from lare_desktop.store import profiles, reports
from lare_desktop.store.database import Database

_SMALLEST_PART = 0.1  # of a side; a smaller box is seen with its surroundings anyway


class Examples:
    """Keeps the image tower loaded for as long as the library's profile stays."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._encoder: tuple[int, PhotoEncoder] | None = None

    def encode(self, image: Path | bytes, box: Box | None) -> Example:
        stored = profiles.active_profile(self._db)
        if stored is None:
            raise LareError("The library is empty. Index a folder first.")
        source = image if isinstance(image, bytes) else self._source(image)
        if self._encoder is None or self._encoder[0] != stored.id:
            self._encoder = stored.id, PhotoEncoder(stored.profile, "cpu")
        encoder = self._encoder[1]
        side = encoder.crop_side / (max(min(box.width, box.height), _SMALLEST_PART) if box else 1)
        try:
            photo = decode(source, round(side))
        except (PhotoError, OSError) as error:
            name = "the picture" if isinstance(image, bytes) else image
            raise PhotoError(f"Cannot read {name}: {error}") from error
        return encoder.example(photo, box)

    def _source(self, image: Path) -> Path | bytes:
        """The thumbnail stands in for a photo of the library that is out of reach."""
        with suppress(PhotoError):
            known = photo_at(self._db, image)
            if not (known.online and image.is_file()):
                return reports.thumbnail(self._db, known.picture) or b""
        if not os.path.isfile(image):
            raise UsageError(f"{image} is not a file.")
        return image
