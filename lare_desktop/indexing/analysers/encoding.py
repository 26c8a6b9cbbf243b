"""What the two analysers share that encode with the library's own model and method."""

import functools
from typing import TYPE_CHECKING

import numpy as np

from lare_desktop.core.profile import PhotoVectors, Profile
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.store import profiles, vectors
from lare_desktop.store.database import Database

if TYPE_CHECKING:
    from lare_desktop.models.run.photo_encoder import PhotoEncoder


class EncodingAnalyser(Analyser):
    optional = False
    encodes = True
    encoder: "PhotoEncoder"

    @property
    def model(self) -> str:
        return self.settings.model

    @property
    def edition(self) -> str:
        return f"{self.version}, profile {self.profile_id}"

    def load(self, db: Database, device: str) -> None:
        stored = profiles.stored_profile(db, self.profile_id)
        assert stored
        self.encoder = _shared_encoder(stored.profile, device)

    def save(self, db: Database, picture: int, result: PhotoVectors) -> None:
        assert self.profile_id
        vectors.write_vectors(db, self.profile_id, picture, result)


def checked(encoded: PhotoVectors) -> PhotoVectors:
    """sqlite-vec accepts NaN and zero vectors, and can rank them first."""
    if not (np.isfinite(encoded.whole).all() and encoded.whole.any()):
        raise FloatingPointError("the model gave no usable vector")
    return encoded


@functools.lru_cache(maxsize=1)
def _shared_encoder(profile: Profile, device: str) -> "PhotoEncoder":
    from lare_desktop.models.run.photo_encoder import PhotoEncoder

    return PhotoEncoder(profile, device)
