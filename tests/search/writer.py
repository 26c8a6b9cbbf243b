"""Writes made-up photos straight into a library."""

from contextlib import closing, contextmanager

import numpy as np

from lare_desktop.core.metadata import Metadata
from lare_desktop.core.profile import PhotoVectors
from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.regions import Regions, unit
from lare_desktop.models.profiles import new_profile
from lare_desktop.store import database, folders, profiles
from lare_desktop.store.photos import add_photo
from lare_desktop.store.records import Content, FoundFile, Frame, Stamp


class Writer:
    def __init__(self, db, model, top):
        self.profile = new_profile(model, "lare")
        definition = Definition.of(self.profile)
        self.calibration = definition.calibration
        self.codec = Codec(definition.recipe, definition.calibration)
        self.random = np.random.default_rng(0)
        self.db, self.top = db, top
        self.ids = profiles.set_target(db, self.profile).id, folders.add_folder(db, str(top))

    def vectors(self, count):
        return unit(self.random.standard_normal((count, self.profile.dimensions), np.float32))

    def encoded(self, whole=None, region=None):
        vectors = self.calibration.region_centre + 0.1 * self.vectors(64)
        if region is not None:
            vectors[7] = region
        regions = Regions(vectors, np.tile(np.float32([0.1, 0.1, 0.2, 0.2]), (64, 1)))
        packed = self.codec.pack(regions, np.zeros(2), refined=True)
        return PhotoVectors(self.vectors(1)[0] if whole is None else whole, packed, (), True)

    def add(self, name, whole=None, region=None, pixels=None, place=None, **tags):
        frame = Frame((pixels or name).encode(), b"")
        self.add_frames(name, {frame: self.encoded(whole, region)}, place, **tags)

    def add_frames(self, name, frames, place=None, **tags):
        metadata = Metadata(40, 30, tags.pop("format", "jpeg"), **tags)
        file = FoundFile(str(self.top / name), Stamp(1, 10**18), 0)
        content = Content(name.encode(), metadata, place, tuple(frames))
        add_photo(self.db, *self.ids, file, content, *frames.values())


@contextmanager
def writing(folder, model):
    with closing(database.connect(folder / "library")) as db, database.transaction(db):
        yield Writer(db, model, folder / "photos")
