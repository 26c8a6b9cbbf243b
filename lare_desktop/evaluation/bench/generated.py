"""Grows a library of any size from a small real one.

Noise would have none of the structure that a search can exploit or trip over. So each generated
photo is a cross of real ones: mostly one photo, with regions and part of the rest from others.
"""

import os
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Condition
from lare_desktop.core.metadata import Metadata, Place
from lare_desktop.core.profile import PhotoVectors
from lare_desktop.evaluation.bench.extras import Extras
from lare_desktop.evaluation.workspace import Progress
from lare_desktop.method.regions import unit
from lare_desktop.search.evidence.candidates import Candidates
from lare_desktop.search.evidence.measuring import ProfileVectors
from lare_desktop.store import database, folders, profiles, reports
from lare_desktop.store.photos import add_photo
from lare_desktop.store.records import Content, FoundFile, Frame, Stamp
from lare_desktop.store.search_cache import update_cache

CAMERAS = ("Apple iPhone 13", "Canon EOS 80D", "Google Pixel 7", "SONY ILCE-7M3")
CITIES = ("Kyoto", "Lisbon", "Nairobi", "Oslo", "Quito", "Sydney")
FIRST_YEAR, YEARS = 2005, 20

_MOST_SOURCES = 5000  # they are all held in memory
_BATCH = 1000  # photos in a transaction, which keeps its log small
_BURST_SHARE = 0.1  # enough that every page of results has a stack to fold
# Enough that no two photos score alike, and so little that each still looks like its main source.
_FOREIGN_REGION_SHARE = 0.3
_MOST_FOREIGN_CODES = 0.25
_WHOLE_NOISE = 0.15


def generate(source: Path, target: Path, count: int, thumbnails: bool, report: Progress) -> None:
    """The photos' files do not exist, as on a drive that has just been unplugged."""
    with closing(database.connect(source)) as real, closing(database.connect(target)) as db:
        original = profiles.active_profile(real)
        pictures = Candidates(real, Condition()).pictures[:_MOST_SOURCES]
        if original is None or not len(pictures):
            raise UsageError("The benchmark needs some real photos. Name a folder of them.")
        vectors = ProfileVectors(real, source, original)
        crossed = _crossed(vectors, pictures.tolist())
        extras = Extras(real, pictures.tolist())
        stored = profiles.set_target(db, original.profile)
        top = os.path.join(os.path.realpath(target.parent), "generated photos")
        folder = folders.add_folder(db, top)
        taken, gap = datetime(FIRST_YEAR, 1, 1), timedelta(days=365 * YEARS) / count
        for start in range(0, count, _BATCH):
            with database.transaction(db):
                for number in range(start, min(start + _BATCH, count)):
                    picture, photo, in_burst = next(crossed)
                    taken += timedelta(seconds=1) if in_burst else gap / (1 - _BURST_SHARE)
                    thumbnail = reports.thumbnail(real, picture) if thumbnails else None
                    file, content = _described(top, number, taken, thumbnail or b"")
                    ids = add_photo(db, stored.id, folder, file, content, photo)
                    extras.add(db, ids, file.path, content, picture)
            report("Generating photos", min(start + _BATCH, count), count)
        update_cache(db, target, stored)


def _described(
    top: str, number: int, taken: datetime, thumbnail: bytes
) -> tuple[FoundFile, Content]:
    trip = number // 200
    city = CITIES[trip % len(CITIES)]
    path = os.path.join(top, str(taken.year), f"{city} {trip}", f"IMG_{number:06}.jpg")
    key = number.to_bytes(32)
    tags = Metadata(4032, 3024, "jpeg", taken, CAMERAS[trip % len(CAMERAS)])
    file = FoundFile(path, Stamp(3_000_000, int(taken.timestamp()) * 10**9), number + 1)
    return file, Content(key, tags, Place(city, (city.lower(),)), (Frame(key, thumbnail),))


def _crossed(
    vectors: ProfileVectors, pictures: list[int]
) -> Iterator[tuple[int, PhotoVectors, bool]]:
    """Endlessly: the main source picture, new vectors, and whether they continue a burst."""
    random = np.random.default_rng(0)
    real = vectors.read(pictures)
    sources, (count, width) = len(real.pictures), real.records["codes"].shape[1:]
    regions = np.arange(count)
    main = 0
    while True:
        in_burst = random.random() < _BURST_SHARE
        main = main if in_burst else int(random.integers(sources))
        other, donor = random.integers(sources, size=2)
        record = real.records[main : main + 1].copy()
        origins = np.where(random.random(count) < _FOREIGN_REGION_SHARE, other, main)
        for field in ("boxes", "scales", "codes"):
            record[field] = real.records[field][origins, regions]
        foreign = random.random((count, width), np.float32) < random.random() * _MOST_FOREIGN_CODES
        np.copyto(record["codes"][0], real.records["codes"][donor], where=foreign)
        noise = unit(random.standard_normal(len(real.wholes[0]), np.float32))
        whole = real.wholes[main] + random.random() / 2 * real.wholes[other] + _WHOLE_NOISE * noise
        photo = PhotoVectors(unit(whole), record.tobytes(), (), refined=True)
        yield int(real.pictures[main]), photo, in_burst
