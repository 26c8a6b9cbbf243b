"""How format-1.sqlite was made: `python -m tests.store.make_format_1`.

Users have libraries like it, so a later release must open it as it is, not make it again.
"""

import hashlib
import os
import shutil
import tempfile
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from PIL import Image
from skimage import data

from lare_desktop.core.metadata import Metadata
from lare_desktop.models.install import add_from_folder
from lare_desktop.models.profiles import new_profile
from lare_desktop.models.run.photo_encoder import PhotoEncoder
from lare_desktop.photos.decode import Photo
from lare_desktop.store import database, folders, photos, profiles, state
from lare_desktop.store.records import Content, FoundFile, Stamp
from tests.store.generated import PLACE
from tests.tiny_models import TINY_CLIP, write_model

PHOTOS = ("Trip/astronaut", "Trip/rocket", "Home/cat", "Home/coffee", "Home/brick", "Copies/cat")


def fill(db, profile):
    encoder = PhotoEncoder(profile, "cpu")
    state.write_settings(db, model=profile.model, method=profile.method)
    ids = profiles.set_target(db, profile).id, folders.add_folder(db, "/photos")
    for number, name in enumerate(PHOTOS):
        image = Image.fromarray(getattr(data, Path(name).name)()).convert("RGB").reduce(4)
        tags, place = Metadata(*image.size, "jpeg", datetime(2018 + number, 6, 1)), None
        if name.startswith("Trip"):
            tags, place = replace(tags, camera="Leica M6", latitude=35.0, longitude=135.8), PLACE
        photo = Photo(image, tags)
        vectors = encoder.first_stage(photo)
        if name != "Home/brick":  # one awaits stage two
            vectors = encoder.second_stage(photo, vectors)
        file_hash = hashlib.sha256(name.encode()).digest()
        content = Content(file_hash, photo.pixel_hash(), tags, place, photo.thumbnail())
        file = FoundFile(f"/photos/{name}.jpg", Stamp(1000, 10**18), number + 1)
        photos.add_photo(db, *ids, file, content, vectors)


def make(scratch):
    os.environ["LARE_MODELS"] = str(scratch / "models")
    add_from_folder("tiny", write_model(scratch / "source", TINY_CLIP), lambda _: None)
    with closing(database.connect(scratch / "library")) as db:
        with database.transaction(db):
            fill(db, new_profile("tiny", "lare"))
        db.pragma("journal_mode", "DELETE")
        db.execute("PRAGMA page_size = 512; VACUUM")  # its many small tables then take little room
        db.pragma("journal_mode", "WAL")
    shutil.copyfile(scratch / "library/library.sqlite", Path(__file__).with_name("format-1.sqlite"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        make(Path(folder))
