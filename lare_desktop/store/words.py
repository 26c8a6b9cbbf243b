"""Finding files by the words of their names, folders, tags, places and albums."""

import json
from collections.abc import Sequence

import numpy as np

from lare_desktop.core.arrays import Ids
from lare_desktop.store.database import Database, column, one, rows, value
from lare_desktop.store.name_keys import whole_key
from lare_desktop.store.spelling import parts_of

Found = dict[str, Ids]  # the ids of files, by the kind of word that matched, strongest first

_LISTED = "(SELECT value FROM json_each(?))"
_FIELDS = ("person", "keyword", "caption", "name", "folder")
_NAMING_FIELDS = ("person", "keyword", "folder")
_NEARLY_ALL = 0.8  # of the files; a word in so many paths tells none from another
_FEWEST_FILES = 3  # below this, one file is nearly all


def holding_all(db: Database, words: Sequence[str]) -> Found:
    """The files that have every one of these words, in any of their fields."""
    phrases = [_phrase(word) for word in words if parts_of(word)]
    if not phrases:
        return {}
    return _by_field(db, _FIELDS, " OR ".join(phrases), " AND ".join(phrases))


def named(db: Database, name: str, *, in_part: bool) -> Found:
    """The files of a person, keyword, folder, place or album of that name.

    With `in_part`, it may be only some of the words of a person's, a keyword's or a folder's.
    """
    key = whole_key(name)
    query = f'"{key}" OR {_phrase(name)}' if in_part else f'"{key}"'
    found = _by_field(db, _NAMING_FIELDS, query, f"{{{' '.join(_NAMING_FIELDS)}}}: ({query})")
    if places := column(db, "SELECT place_id FROM place_keys WHERE key = ?", key):
        found["place"] = _ids(db, "id", f"files WHERE place IN {_LISTED}", json.dumps(places))
    return {why: files for why, files in found.items() if len(files)}


def album_names(db: Database) -> dict[str, str]:
    """By their keys."""
    return {whole_key(it): it for it in column(db, "SELECT DISTINCT album FROM album_pictures")}


def in_album(db: Database, album: str) -> Ids:
    return _ids(
        db, "files.id", "album_pictures JOIN files USING (picture_id) WHERE album = ?", album
    )


def pictures_of(db: Database, files: Ids) -> tuple[Ids, Ids]:
    """Those of the files that still have a picture, and the first picture of each."""
    found = one(
        db,
        "SELECT group_concat(id), group_concat(picture_id) FROM files"
        f" WHERE id IN {_LISTED} AND picture_id IS NOT NULL",
        json.dumps(files.tolist()),
    )
    return _parsed(found[0]), _parsed(found[1])


def faces(db: Database, file_id: int) -> list[tuple[str, list[float]]]:
    """The name and the box of each person whose face is marked."""
    query = "SELECT label, box FROM labels WHERE file_id = ? AND box IS NOT NULL"
    return [(name, json.loads(box)) for name, box in rows(db, query, file_id)]


def _by_field(db: Database, fields: Sequence[str], in_field: str, overall: str) -> Found:
    matching = "file_words WHERE file_words MATCH ?"
    if not value(db, f"SELECT 1 FROM {matching} LIMIT 1", overall):
        return {}
    found = {
        field: _ids(db, "rowid", matching, f"({overall}) AND {field}: ({in_field})")
        for field in fields
    }
    too_many = _NEARLY_ALL * max(value(db, "SELECT count(picture_id) FROM files"), _FEWEST_FILES)
    return {
        field: files
        for field, files in found.items()
        if len(files) and not (field in ("name", "folder") and len(files) >= too_many)
    }


def _phrase(words: str) -> str:
    """Parts hold nothing but letters and digits, so this is text to FTS5 whatever was typed."""
    return f'"{" ".join(parts_of(words))}"'


def _ids(db: Database, name: str, source: str, *bindings: object) -> Ids:
    return _parsed(value(db, f"SELECT group_concat({name}) FROM {source}", *bindings))


def _parsed(listed: str | None) -> Ids:
    return np.fromstring(listed or "", np.int64, sep=",")
