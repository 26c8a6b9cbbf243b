"""Finding each item's photo in the library, wherever it has moved and however it was changed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from lare_desktop.store.albums import files
from lare_desktop.store.albums.document import Document, Item
from lare_desktop.store.database import Database, column, rows, snapshot, transaction, value

_FILES = """
    SELECT files.picture_id, path, files.online, lower(hex(hash)), lower(hex(pixel_hash)), taken
    FROM files CROSS JOIN contents ON contents.id = content_id
    CROSS JOIN pictures ON pictures.id = files.picture_id"""
_PICTURE = """coalesce(
    (SELECT picture_id FROM contents WHERE hash = unhex(?2)
        AND EXISTS (SELECT 1 FROM files WHERE content_id = contents.id)),
    (SELECT id FROM pictures WHERE pixel_hash = unhex(?3)))"""


class Located(NamedTuple):
    item: Item  # as it is now
    picture: int | None  # None if no file shows it
    online: bool = False


def locate(db: Database, item: Item) -> Located:
    anchors = os.fsencode(item.path), item.content_hash, item.pixel_hash
    same = rows(
        db,
        f"{_FILES} WHERE files.picture_id = {_PICTURE}"
        " ORDER BY path = ?1 DESC, hash = unhex(?2) DESC, files.online DESC, path",
        *anchors,
    )
    if same and same[0][1] == anchors[0]:
        return _located(same[0], len(same))
    if awaits_reading(db, item.path):  # it is too soon to tell
        return Located(item, same[0][0] if same else None)
    # An offline file at its path may be another drive's, unless the path is all that is known.
    at_path = f"{_FILES} WHERE path = ? AND (files.online OR ?) ORDER BY files.online DESC"
    for there in rows(db, at_path, anchors[0], item.pixel_hash is None):
        if _is_edited(item, len(same), taken=there[-1]):
            copies = value(db, "SELECT count(*) FROM files WHERE picture_id = ?", there[0])
            return _located(there, copies)
    if same:
        return _located(same[0], len(same))
    has_gone = value(db, "SELECT 1 FROM pictures WHERE pixel_hash = unhex(?)", item.pixel_hash)
    return Located(item._replace(copies=0) if has_gone else item, None)


def awaits_reading(db: Database, path: str) -> bool:
    """Whether the library has a file there whose picture it does not know."""
    query = "SELECT 1 FROM files WHERE path = ? AND content_id IS NULL"
    return bool(value(db, query, os.fsencode(path)))


def follow(db: Database, library: Path) -> None:
    """Notes where every item is now. Left for long, all of an item's anchors could change."""
    if files.albums_folder(library).exists() or value(db, "SELECT 1 FROM album_pictures LIMIT 1"):
        with editing(db, library):
            pass


@contextmanager
def editing(db: Database, library: Path) -> Iterator[Document]:
    """The albums, with every item as it is now. They are written if they end up different."""
    with files.albums_lock(library):
        stored = files.read(library)
        followed, members = _followed(db, stored)
        edited = Document({k: list(v) for k, v in followed.albums.items()}, dict(stored.searches))
        yield edited
        if edited != followed:
            edited, members = _followed(db, edited)
            files.write(library, edited, before=followed)
        elif followed != stored:
            files.write(library, followed)
        _mirror(db, members)


def albums_of(db: Database, picture: int) -> tuple[str, ...]:
    query = "SELECT album FROM album_pictures WHERE picture_id = ? ORDER BY album"
    return tuple(column(db, query, picture))


def _is_edited(item: Item, copies: int, taken: int | None) -> bool:
    """Whether other pixels at its path, where `copies` files still show the old, are the photo."""
    if copies and copies >= item.copies:  # it has moved, and made room for them
        return False
    if taken is None or item.taken is None:
        return item.copies > 0
    return taken == item.taken  # cameras use their file names again


def _followed(db: Database, document: Document) -> tuple[Document, set[tuple[str, int]]]:
    with snapshot(db):
        found = {name: [locate(db, it) for it in items] for name, items in document.albums.items()}
    albums = {name: [it.item for it in located] for name, located in found.items()}
    members = {(name, it.picture) for name in found for it in found[name] if it.picture}
    return Document(albums, document.searches), members


def _mirror(db: Database, members: set[tuple[str, int]]) -> None:
    mirrored = set(rows(db, "SELECT album, picture_id FROM album_pictures"))
    if mirrored != members:
        with transaction(db):
            db.executemany(
                "DELETE FROM album_pictures WHERE album = ? AND picture_id = ?", mirrored - members
            )
            db.executemany(
                "INSERT INTO album_pictures SELECT ?, id FROM pictures WHERE id = ?",
                members - mirrored,
            )


def _located(row: tuple[int, bytes, int, str, str, int | None], copies: int) -> Located:
    picture, path, online, content_hash, pixel_hash, taken = row
    item = Item(os.fsdecode(path), content_hash, pixel_hash, copies, taken)
    return Located(item, picture, bool(online))
