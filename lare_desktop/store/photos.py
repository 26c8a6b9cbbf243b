"""Recording what was learnt by reading a file. Writes belong inside a transaction."""

import json
import os

from lare_desktop.core.clock import local_seconds, to_seconds
from lare_desktop.core.metadata import Place
from lare_desktop.core.profile import PhotoVectors
from lare_desktop.store import tree
from lare_desktop.store.database import Database, one, value
from lare_desktop.store.paths import WITHIN, span
from lare_desktop.store.records import Content, Directory, FoundFile, Frame, Job, Stamp
from lare_desktop.store.thumbnails import save_thumbnail
from lare_desktop.store.vectors import write_vectors


def add_photo(
    db: Database,
    profile_id: int,
    folder_id: int,
    file: FoundFile,
    content: Content,
    *vectors: PhotoVectors,
) -> tuple[int, int, int]:
    """Stores a file with each frame's vectors, for libraries that are generated, not scanned.

    Returns the ids of the file, its content and its first picture.
    """
    directory_id = tree.save_directory(db, Directory(os.path.dirname(file.path), folder_id))
    file_id = tree.save_file(db, folder_id, directory_id, file)
    content_id, picture_id = save_content(db, content)
    for frame, encoded in zip(content.frames, vectors, strict=True):
        write_vectors(db, profile_id, _save_picture(db, frame), encoded)
    link_file(db, file_id, file.stamp, content_id)
    index_words(db, file_id)
    return file_id, content_id, picture_id


def find_content(db: Database, content_hash: bytes) -> tuple[int, int] | None:
    """The ids of the content and of its first picture."""
    query = "SELECT id, picture_id FROM contents WHERE hash = ?"
    found: tuple[int, int] | None = one(db, query, content_hash)
    return found


def find_picture(db: Database, pixel_hash: bytes) -> int | None:
    found: int | None = value(db, "SELECT id FROM pictures WHERE pixel_hash = ?", pixel_hash)
    return found


def has_picture(db: Database, picture_id: int) -> bool:
    return bool(value(db, "SELECT 1 FROM pictures WHERE id = ?", picture_id))


def save_content(db: Database, content: Content) -> tuple[int, int]:
    """Returns the ids of the content and of its first picture, storing whichever is new."""
    if known := find_content(db, content.hash):
        query = "SELECT picture_id FROM frames WHERE content_id = ? AND moment IS ?"
        for frame in content.frames:  # it was decoded again for a thumbnail that was garbled
            if picture := value(db, query, known[0], frame.moment):
                save_thumbnail(db, picture, frame.thumbnail)
        return known
    pictures = [_save_picture(db, frame) for frame in content.frames]
    tags = content.metadata
    content_id = value(
        db,
        "INSERT INTO contents (hash, picture_id, format, width, height, taken, camera, latitude,"
        " longitude, place_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        content.hash,
        pictures[0],
        tags.format,
        tags.width,
        tags.height,
        to_seconds(tags.taken) if tags.taken else None,
        tags.camera,
        tags.latitude,
        tags.longitude,
        save_place(db, content.place) if content.place else None,
    )
    db.executemany(
        "INSERT OR IGNORE INTO frames VALUES (?, ?, ?)",  # a picture that recurs keeps its first
        [
            (content_id, it, frame.moment)
            for it, frame in zip(pictures, content.frames, strict=True)
        ],
    )
    return content_id, pictures[0]


def link_file(db: Database, file_id: int, stamp: Stamp, content_id: int) -> None:
    """Records that the file, when it had this stamp, held this content."""
    db.execute(
        "UPDATE files SET size = ?, mtime_ns = ?, ctime_ns = ?, unread = 0, failure = NULL,"
        " content_id = c.id, picture_id = c.picture_id,"
        # A description, even of its former content, is nearer the truth until there is a new one.
        " date = coalesce((SELECT taken FROM descriptions WHERE file_id = files.id), c.taken, ?),"
        " place = coalesce(place, c.place_id) FROM contents AS c WHERE files.id = ? AND c.id = ?",
        (*stamp, local_seconds(stamp.mtime_ns), file_id, content_id),
    )


def holds(db: Database, file_id: int, content_id: int) -> bool:
    query = "SELECT 1 FROM files WHERE id = ? AND content_id = ?"
    return bool(value(db, query, file_id, content_id))


def index_words(db: Database, file_id: int) -> None:
    db.execute(
        "REPLACE INTO file_words (rowid, name, folder, keyword, caption, person)"
        " SELECT * FROM words_of_files WHERE id = ?",
        (file_id,),
    )


def doubt_old_decoding(db: Database, content_id: int, *, has_frames: bool) -> None:
    """Has a content of format 1 decoded again, if that release may have got it wrong.

    It garbled some TIFFs, and took files with the same first frame for one picture. Where the
    pixels turn out the same, nothing is encoded.
    """
    shared = "(SELECT count(*) FROM frames WHERE picture_id = contents.picture_id) > 1"
    doubt = shared if has_frames else "format = 'tiff'"
    db.execute(f"UPDATE contents SET hash = randomblob(32) WHERE id = ? AND {doubt}", (content_id,))
    if db.changes():
        db.execute("UPDATE files SET unread = 1 WHERE content_id = ?", (content_id,))


def is_current(db: Database, job: Job, stamp: Stamp) -> bool:
    """False if a scan has seen the file change or go since the job read it with this stamp."""
    query = "SELECT size, mtime_ns, ctime_ns FROM files WHERE id = ? AND path = ?"
    return one(db, query, job.file_id, os.fsencode(job.path)) in (job.stamp, stamp)


def mark_unread(db: Database, top: str) -> None:
    """Has every file from here down hashed again, whatever its times say."""
    db.execute(f"UPDATE files SET unread = 1, failure = NULL WHERE online AND {WITHIN}", span(top))


def save_place(db: Database, place: Place) -> int:
    key = (place.label, json.dumps(place.names, ensure_ascii=False))
    db.execute("INSERT OR IGNORE INTO places (label, names) VALUES (?, ?)", key)
    return int(value(db, "SELECT id FROM places WHERE label = ? AND names = ?", *key))


def _save_picture(db: Database, frame: Frame) -> int:
    picture_id = find_picture(db, frame.pixel_hash)
    if picture_id is None:
        query = "INSERT INTO pictures (pixel_hash) VALUES (?) RETURNING id"
        picture_id = int(value(db, query, frame.pixel_hash))
    save_thumbnail(db, picture_id, frame.thumbnail)
    return picture_id
