"""What people have told each file, taken together. Writes belong inside a transaction."""

import json
import os
from dataclasses import replace

from lare_desktop.core.clock import from_seconds, local_seconds, to_seconds
from lare_desktop.core.metadata import Metadata, Person, Told
from lare_desktop.core.status import PhotoInfo
from lare_desktop.core.text import fold
from lare_desktop.store import photos, sidecars
from lare_desktop.store.database import Database, one, rows, value
from lare_desktop.store.records import Description, OwnTags


def own_tags(db: Database, content_id: int | None) -> OwnTags | None:
    """None for a content that was stored without them, by format 1."""
    row = one(
        db,
        "SELECT data, width, height, format, taken, camera, latitude, longitude"
        " FROM contents JOIN content_tags ON content_id = id WHERE id = ?",
        content_id,
    )
    if row is None:
        return None
    told, width, height, format_, taken, *rest = row
    moment = None if taken is None else from_seconds(taken)
    try:
        return OwnTags(Metadata(width, height, format_, moment, *rest), Told.from_json(told))
    except (ValueError, TypeError, AttributeError):  # garbled, so the file is read again
        return None


def save_own_tags(db: Database, content_id: int, tags: OwnTags) -> None:
    db.execute("REPLACE INTO content_tags VALUES (?, ?)", (content_id, tags.told.to_json()))
    own = tags.metadata
    db.execute(
        "UPDATE contents SET (taken, camera, latitude, longitude) = (?1, ?2, ?3, ?4)"
        " WHERE id = ?5 AND (taken, camera, latitude, longitude) IS NOT (?1, ?2, ?3, ?4)",
        (own.taken and to_seconds(own.taken), own.camera, own.latitude, own.longitude, content_id),
    )


def save_description(db: Database, file_id: int, content_id: int, it: Description) -> None:
    """Unless the file has changed since, or its sidecars have: it then stays in the queue."""
    query = "SELECT mtime_ns FROM files WHERE id = ? AND content_id = ? AND path = ?"
    mtime_ns = value(db, query, file_id, content_id, os.fsencode(it.path))
    if mtime_ns is None or sidecars.of_file(db, file_id) != list(it.sidecars):
        return
    told, taken = it.told, it.taken and to_seconds(it.taken)
    caption = " ".join(dict.fromkeys(filter(None, (told.title, told.caption)))) or None
    db.execute("DELETE FROM descriptions WHERE file_id = ?", (file_id,))
    db.execute(
        "INSERT INTO descriptions (file_id, taken, taken_from, latitude, longitude, rating, title,"
        " caption, folded_caption, is_screenshot) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(file_id, taken, it.taken_from, *(it.position or (None, None)), told.rating),
            *(told.title, told.caption, caption and fold(caption), told.is_screenshot),
        ),
    )
    db.executemany(
        "INSERT INTO labels (file_id, kind, label, folded, box) VALUES (?, ?, ?, ?, ?)",
        [(file_id, kind, label, fold(label), box) for kind, label, box in _labels(told)],
    )
    date = local_seconds(mtime_ns) if taken is None else taken
    place = photos.save_place(db, it.place) if it.place else None
    db.execute("UPDATE files SET date = ?, place = ? WHERE id = ?", (date, place, file_id))
    sidecars.record_failures(db, file_id, it.sidecars)
    db.execute("DELETE FROM undescribed WHERE file_id = ?", (file_id,))
    photos.index_words(db, file_id)


def with_description(db: Database, file_id: int, info: PhotoInfo) -> PhotoInfo:
    row = one(
        db,
        "SELECT taken, taken_from, latitude, longitude, title, caption, rating, is_screenshot"
        " FROM descriptions WHERE file_id = ?",
        file_id,
    )
    if row is None:
        return replace(info, taken_from="tags" if info.metadata.taken else None)
    taken, taken_from, latitude, longitude, title, caption, rating, is_screenshot = row
    labels = rows(db, "SELECT kind, label FROM labels WHERE file_id = ? ORDER BY id", file_id)
    told = Told(
        keywords=tuple(label for kind, label in labels if kind == "keyword"),
        people=tuple(Person(label) for kind, label in labels if kind == "person"),
        title=title,
        caption=caption,
        rating=rating,
        is_screenshot=bool(is_screenshot),
    )
    moment = None if taken is None else from_seconds(taken)
    metadata = replace(info.metadata, taken=moment, latitude=latitude, longitude=longitude)
    return replace(info, metadata=metadata, taken_from=taken_from, told=told)


def _labels(told: Told) -> list[tuple[str, str, str | None]]:
    return [
        *(("keyword", keyword, None) for keyword in told.keywords),
        *(("person", name, box and json.dumps(box)) for name, box in told.people),
        *(("place", part, None) for part in dict.fromkeys(told.place or ()) if part),
    ]
