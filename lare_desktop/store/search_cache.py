"""A compact copy of a profile's vectors, mapped from disk, for the first pass of a search.

It is derived from the library and can be deleted at any time. It follows the library's revisions,
so new photos are taken in without a rebuild, and it only ever shortlists: results are scored from
the library itself.
"""

import json
import math
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.sign_scan import REGIONS_PER_WORD, sign_words
from lare_desktop.store.database import Database, one, rows
from lare_desktop.store.profiles import StoredProfile, whole_table

SMALLEST_CACHED = 2000  # this many photos are quickly scored in full
BLOCK = 4096  # photos
_BATCH = 256


def update_cache(db: Database, library: Path, stored: StoredProfile) -> None:
    if _library_state(db, stored.id)[1] > SMALLEST_CACHED:
        SearchCache(library, stored, Definition.of(stored.profile)).update(db)


def drop_cache(library: Path, profile_id: int) -> None:
    shutil.rmtree(_folder(library, profile_id), ignore_errors=True)


def cache_bytes(library: Path) -> int:
    return sum(file.stat().st_size for file in (library / "cache").glob("search-*/*.blocks"))


class SearchCache:
    def __init__(self, library: Path, stored: StoredProfile, definition: Definition) -> None:
        self._profile_id = stored.id
        self._centre = definition.calibration.whole_centre
        self._codec = codec = Codec(definition.recipe, definition.calibration)
        self._file = _folder(library, stored.id) / f"{stored.profile.fingerprint}.blocks"
        self._heading = self._file.with_suffix(".json")
        words = math.ceil(codec.count / REGIONS_PER_WORD) if codec.is_packed else 0
        self._block = np.dtype(
            [
                ("signs", "<u8", (codec.width, BLOCK, words)),
                ("wholes", "i1", (BLOCK, stored.profile.dimensions)),
                ("pictures", "<i8", BLOCK),
                ("whole_scales", "<f4", BLOCK),
                ("spreads", "<f4", BLOCK),
                ("hubness", "<f4", (BLOCK, 2)),
                ("refined", "<f4", BLOCK),
            ]
        )
        self._mapped: tuple[object, NDArray[np.void]] | None = None

    def current(self, db: Database) -> tuple[NDArray[np.void], int]:
        """The blocks, brought up to date, and the number of photos in them."""
        count = self.update(db)
        info = self._file.stat()
        if self._mapped is None or self._mapped[0] != (info.st_ino, info.st_size):
            self._mapped = (info.st_ino, info.st_size), np.asarray(self._map("r"))
        return self._mapped[1][: math.ceil(count / BLOCK)], count

    def update(self, db: Database) -> int:
        revision, count = _library_state(db, self._profile_id)
        if self._cached_revision() == revision:
            return count
        from filelock import FileLock

        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self._file.with_suffix(".lock"), mode=0o600), db:  # one snapshot
            revision, count = _library_state(db, self._profile_id)
            cached = self._cached_revision()
            if cached > revision:  # the library has been restored from a backup
                cached = 0
            self._grow(count)
            blocks = self._map("r+")
            while changed := self._changed_rows(db, cached):
                self._write(blocks, changed)
                cached = changed[-1][0]
            blocks.flush()  # before the heading vouches for them
            # A reader that finds it half written takes the lock, and then reads it again.
            self._heading.touch(mode=0o600)
            self._heading.write_text(json.dumps({"revision": revision, "bytes": blocks.nbytes}))
        return count

    def _cached_revision(self) -> int:
        try:
            heading = json.loads(self._heading.read_bytes())
            return int(heading["revision"]) if self._file.stat().st_size >= heading["bytes"] else 0
        except (OSError, ValueError):
            return 0

    def _grow(self, count: int) -> None:
        """Writes real zeros: a full disk is an error here, but a crash in a sparse mapping."""
        self._file.touch(mode=0o600)
        with self._file.open("ab") as file:
            wanted = max(math.ceil(count / BLOCK), 1) * self._block.itemsize
            while (missing := wanted - file.tell()) > 0:
                file.write(bytes(min(missing, self._block.itemsize)))

    def _map(self, mode: Any) -> np.memmap[Any, np.dtype[np.void]]:
        blocks = self._file.stat().st_size // self._block.itemsize
        return np.memmap(self._file, self._block, mode, shape=(blocks,))

    def _changed_rows(self, db: Database, after: int) -> list[Any]:
        return rows(
            db,
            "SELECT revision, slot, picture_id, data,"
            f" (SELECT embedding FROM {whole_table(self._profile_id)} WHERE rowid = slot)"
            " FROM vectors JOIN regions ON vector_id = vectors.id"
            " WHERE profile_id = ? AND revision > ? ORDER BY revision LIMIT ?",
            self._profile_id,
            after,
            _BATCH,
        )

    def _write(self, blocks: NDArray[np.void], changed: list[Any]) -> None:
        _, slots, pictures, packed, embeddings = zip(*changed, strict=True)
        block, row = np.divmod(slots, BLOCK)
        records = self._codec.records(packed)
        wholes = np.frombuffer(b"".join(embeddings), np.float32).reshape(len(slots), -1)
        wholes = wholes - self._centre
        scales = np.abs(wholes).max(axis=1).clip(min=1e-9) / 127
        blocks["wholes"][block, row] = (wholes / scales[:, None]).round()
        blocks["whole_scales"][block, row] = scales
        blocks["pictures"][block, row] = pictures
        blocks["hubness"][block, row] = records["hubness"]
        blocks["refined"][block, row] = records["refined"]
        if self._codec.is_packed:
            blocks["spreads"][block, row] = self._codec.spreads(records)
            blocks["signs"][block, :, row] = sign_words(self._codec.signs(records)).swapaxes(0, 1)


def _folder(library: Path, profile_id: int) -> Path:
    return library / "cache" / f"search-{profile_id:d}"


def _library_state(db: Database, profile_id: int) -> tuple[int, int]:
    """The profile's revision, and how many photos it has."""
    state: tuple[int, int] | None = one(
        db,
        "SELECT revision, (SELECT coalesce(max(slot) + 1, 0) FROM vectors WHERE profile_id = ?1)"
        " FROM revisions WHERE profile_id = ?1",
        profile_id,
    )
    return state or (0, 0)
