"""Libraries filled with made-up photos and vectors, which need no model."""

import random
from datetime import datetime

import numpy as np

from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Metadata, Place
from lare_desktop.core.profile import PhotoVectors, Profile
from lare_desktop.store import database, folders, photos, profiles
from lare_desktop.store.records import Content, FoundFile, Frame, Stamp

PROFILE = Profile("siglip2-b16", "lare", 64, b"made up")
PLACE = Place("Kyoto, Japan", ("kyoto", "japan"))


def vectors_of(number):
    whole = np.random.default_rng(number).normal(size=PROFILE.dimensions).astype(np.float32)
    regions = random.Random(number).randbytes(3000)
    return PhotoVectors(whole / np.linalg.norm(whole), regions, (Box(0, 0, 0.5, 0.5),), True)


def thumbnail_of(number):
    return random.Random(-number).randbytes(5000)


def fill(db, numbers, profile=PROFILE, vectors=vectors_of, thumbnail=thumbnail_of):
    stored = profiles.set_target(db, profile)
    folder = folders.add_folder(db, "/photos")
    with database.transaction(db):
        for number in numbers:
            key = number.to_bytes(4)
            tags = Metadata(640, 480, "jpeg", datetime(2019, 6, 1), "Leica M6", 35.0, 135.8)
            file = FoundFile(f"/photos/{number}.jpg", Stamp(1000, number * 10**9), number)
            content = Content(key, tags, PLACE, (Frame(key, thumbnail(number)),))
            photos.add_photo(db, stored.id, folder, file, content, vectors(number))
    return stored
