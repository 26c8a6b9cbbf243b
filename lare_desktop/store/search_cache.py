"""A compact copy of a profile's vectors, mapped from disk, for the first pass of a search.

It is derived from the library and can be deleted at any time. It follows the library's revisions,
so new photos are taken in without a rebuild, and it only ever shortlists: results are scored from
the library itself. A block that does not match its sum, for whatever reason, is written again.
"""

import json
import math
import shutil
import zlib
from contextlib import AbstractContextManager, suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lare_desktop.method.codec import Codec
from lare_desktop.method.definition import Definition
from lare_desktop.method.sign_scan import REGIONS_PER_WORD, sign_words
from lare_desktop.store.database import Database, damaged, one, rows, snapshot
from lare_desktop.store.profiles import StoredProfile
from lare_desktop.store.vectors import checked_columns, read_checked

SMALLEST_CACHED = 2000  # this many photos are quickly scored in full
BLOCK = 4096  # photos; a block is then a whole number of pages
_BATCH = 256  # photos read at once: a few megabytes
_PAGE_WORDS = 512

Blocks = NDArray[np.void]


class _Heading(NamedTuple):
    """What the blocks held when they were last written in full."""

    revision: int
    sums: list[int]
    stamp: list[int]  # of their file; while it is the same, nobody has written to it


def cache_lock(library: Path) -> AbstractContextManager[object]:
    """Held while a cache is written or removed."""
    from filelock import FileLock

    return FileLock(library / "cache.lock", mode=0o600)


def update_cache(db: Database, library: Path, stored: StoredProfile) -> None:
    if _library_state(db, stored.id)[1] > SMALLEST_CACHED:
        SearchCache(library, stored, Definition.of(stored.profile)).update(db, trusting=True)
    else:  # it would go on holding photos that have expired
        drop_cache(library, stored.id)


def drop_cache(library: Path, profile_id: int) -> None:
    if (folder := _folder(library, profile_id)).exists():
        with cache_lock(library):
            shutil.rmtree(folder, ignore_errors=True)


def cache_bytes(library: Path) -> int:
    return sum(_stamp(file)[0] for file in (library / "cache").glob("search-*/*.blocks"))


class SearchCache:
    def __init__(self, library: Path, stored: StoredProfile, definition: Definition) -> None:
        self._library, self._profile_id = library, stored.id
        self._centre = definition.calibration.whole_centre
        self._codec = codec = Codec(definition.recipe, definition.calibration)
        # The first release, which may still be running, has another layout under the bare name.
        self._file = _folder(library, stored.id) / f"{stored.profile.fingerprint}-2.blocks"
        words = math.ceil(codec.count / REGIONS_PER_WORD) if codec.is_packed else 0
        self._block = np.dtype(
            [
                ("signs", "<u8", (codec.width, BLOCK, words)),
                ("wholes", "i1", (BLOCK, stored.profile.dimensions)),
                ("pictures", "<i8", BLOCK),
                ("checksums", "<u4", BLOCK),
                ("whole_scales", "<f4", BLOCK),
                ("spreads", "<f4", BLOCK),
                ("hubness", "<f4", (BLOCK, 2)),
                ("refined", "<f4", BLOCK),
            ]
        )
        self._blocks: Blocks = np.empty(0, self._block)
        self._seen: tuple[tuple[int, int], list[int]] | None = None  # the state, and the stamp

    def current(self, db: Database) -> tuple[Blocks, int]:
        """The blocks, whole and up to date, and the number of photos in them."""
        state = _library_state(db, self._profile_id)
        count = state[1]
        if self._seen != (state, _stamp(self._file)):
            count = self.update(db, trusting=self._seen is not None)
        return self._blocks[: math.ceil(count / BLOCK) or 1], count

    def update(self, db: Database, *, trusting: bool) -> int:
        """If `trusting`, and the file's stamp is right, only the blocks that change are checked."""
        with cache_lock(self._library), snapshot(db):
            revision, count = state = _library_state(db, self._profile_id)
            if not 0 <= count <= revision:  # each photo has taken a revision
                raise damaged(self._library)
            heading = self._read_heading()
            trusting = trusting and heading.stamp == _stamp(self._file)
            mapped = self._map(count)
            blocks = np.asarray(mapped)
            if heading.revision > revision or not self._follows(db, blocks, heading.revision):
                heading = _Heading(0, [], [])  # of another library, or of a backup's later life
            sums = self._mend(db, blocks, heading, count, trusting)
            if np.count_nonzero(blocks["pictures"]) != count:
                raise damaged(self._library)
            if (revision, sums, _stamp(self._file)) != heading:
                mapped.flush()  # before the heading vouches for them
                self._write_heading(_Heading(revision, sums, _stamp(self._file)))
            self._blocks, self._seen = blocks, (state, _stamp(self._file))
        return count

    def _mend(
        self, db: Database, blocks: Blocks, heading: _Heading, count: int, trusting: bool
    ) -> list[int]:
        """Brings each block up to date, and returns their sums."""
        changed: dict[int, list[int]] = {}
        query = "SELECT slot FROM vectors WHERE profile_id = ? AND revision > ?"
        for (slot,) in rows(db, query, self._profile_id, heading.revision):
            changed.setdefault(slot // BLOCK, []).append(slot)
        sums = []
        for number, before in zip_longest(range(len(blocks)), heading.sums[: len(blocks)]):
            block, slots = blocks[number : number + 1], changed.get(number, [])
            used = range(number * BLOCK, min((number + 1) * BLOCK, count))
            has_spare = bool(block["pictures"][0, len(used) :].any())  # left by expired photos
            if (slots or has_spare or not trusting or before is None) and before != _sum(block):
                slots, has_spare = list(used), True
            if has_spare:
                _clear(block[0], len(used))
            for start in range(0, len(slots), _BATCH):
                self._write(db, block[0], slots[start : start + _BATCH])
            sums.append(_sum(block) if slots or has_spare or before is None else before)
        return sums

    def _follows(self, db: Database, blocks: Blocks, revision: int) -> bool:
        """Whether the blocks hold the last photo that this library wrote up to that revision."""
        last = one(
            db,
            "SELECT slot, picture_id, checksum FROM vectors WHERE profile_id = ? AND revision <= ?"
            " ORDER BY revision DESC LIMIT 1",
            self._profile_id,
            revision,
        )
        if last is None or not 0 <= last[0] < len(blocks) * BLOCK:
            return False
        place = divmod(last[0], BLOCK)
        return bool((blocks["pictures"][place], blocks["checksums"][place]) == last[1:])

    def _read_heading(self) -> _Heading:
        with suppress(OSError, ValueError, TypeError):
            checksum, fields = json.loads(self._file.with_suffix(".json").read_bytes())
            if checksum == zlib.crc32(repr(fields).encode()):
                return _Heading(*fields)
        return _Heading(0, [], [])

    def _write_heading(self, heading: _Heading) -> None:
        file, fields = self._file.with_suffix(".json"), list(heading)
        file.touch(mode=0o600)
        file.write_text(json.dumps([zlib.crc32(repr(fields).encode()), fields]))

    def _map(self, count: int) -> np.memmap[Any, np.dtype[np.void]]:
        """The file never shrinks, which would crash another program that has it mapped."""
        if not self._file.exists():
            shutil.rmtree(self._file.parent, ignore_errors=True)  # the first release's
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(mode=0o600)
        size = self._block.itemsize
        with self._file.open("r+b") as file:
            blocks = max(math.ceil(count / BLOCK), math.ceil(file.seek(0, 2) / size), 1)
            # Real zeros: a full disk is an error here, but a crash in a sparse mapping.
            while (missing := blocks * size - file.tell()) > 0:
                file.write(bytes(min(missing, size)))
            file.flush()
            return np.memmap(file, self._block, "r+", shape=(blocks,))

    def _write(self, db: Database, block: np.void, slots: list[int]) -> None:
        found = read_checked(
            db,
            f"SELECT {checked_columns(self._profile_id)}, slot, picture_id FROM json_each(?)"
            " CROSS JOIN vectors ON slot = value WHERE profile_id = ?",
            json.dumps(slots),
            self._profile_id,
        )
        if len(found) != len(slots):
            raise damaged(self._library)
        embeddings, packed, checksums, found_slots, pictures = zip(*found, strict=True)
        row = np.array(found_slots) % BLOCK
        records = self._codec.records(packed)
        wholes = np.frombuffer(b"".join(embeddings), np.float32).reshape(len(row), -1)
        wholes = wholes - self._centre
        scales = np.abs(wholes).max(axis=1).clip(min=1e-9) / 127
        block["wholes"][row] = (wholes / scales[:, None]).round()
        block["whole_scales"][row] = scales
        block["pictures"][row] = pictures
        block["checksums"][row] = checksums
        block["hubness"][row] = records["hubness"]
        block["refined"][row] = records["refined"]
        if self._codec.is_packed:
            block["spreads"][row] = self._codec.spreads(records)
            block["signs"][:, row] = sign_words(self._codec.signs(records))


def _clear(block: np.void, first: int) -> None:
    """From this row on. Another program may be searching the rows before it."""
    block["signs"][:, first:] = 0
    for name in (block.dtype.names or ())[1:]:
        block[name][first:] = 0


def _sum(block: Blocks) -> int:
    """A CRC of each page's sum, which takes a tenth of the time that one of the bytes would."""
    pages = block.view(np.uint64).reshape(-1, _PAGE_WORDS)
    return zlib.crc32(np.einsum("ij->i", pages).tobytes())


def _stamp(file: Path) -> list[int]:
    try:
        info = file.stat()
    except FileNotFoundError:
        return [0]
    return [info.st_size, info.st_ino, info.st_mtime_ns, info.st_ctime_ns]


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
