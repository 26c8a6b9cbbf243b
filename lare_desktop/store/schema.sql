-- Library format 1. docs/library-format.md explains it.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE folders (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT 1
) STRICT;

-- Distinct pixels. Vectors and thumbnails belong here, so copies, moves and retagging are free.
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pixel_hash BLOB NOT NULL UNIQUE
) STRICT;

CREATE TABLE thumbnails (
    picture_id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE places (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    names TEXT NOT NULL, -- a JSON list of folded names
    UNIQUE (label, names)
) STRICT;

-- Distinct file bytes, and what their tags say.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY,
    hash BLOB NOT NULL UNIQUE,
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    format TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    taken INTEGER, -- wall-clock time, as seconds since 1970-01-01T00:00:00
    camera TEXT,
    latitude REAL,
    longitude REAL,
    place_id INTEGER REFERENCES places
) STRICT;
CREATE INDEX contents_by_picture ON contents (picture_id);
CREATE INDEX contents_by_taken ON contents (taken);
CREATE INDEX contents_by_camera ON contents (camera, picture_id);
CREATE INDEX contents_by_place ON contents (place_id, picture_id);
CREATE INDEX contents_by_format ON contents (format, picture_id);

CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    path BLOB NOT NULL UNIQUE, -- absolute, as os.fsencode gives it
    folded_path TEXT NOT NULL, -- for filters: folded, with / between its parts
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    content_id INTEGER REFERENCES contents, -- NULL while pending or failed
    picture_id INTEGER REFERENCES pictures, -- the content's, repeated to spare searches a join
    date INTEGER, -- the content's `taken`, or else the file's local time in the same form
    failure TEXT
) STRICT;
CREATE INDEX files_by_picture ON files (picture_id);
CREATE INDEX files_by_content ON files (content_id);
CREATE INDEX files_by_date ON files (date, picture_id);

CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    model TEXT NOT NULL,
    method TEXT NOT NULL,
    dimensions INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0, -- goes up with every write of a vector
    definition BLOB NOT NULL
) STRICT;

-- Each profile also has a vec0 table, whole_<profile id>(embedding float[dimensions]),
-- whose rowid is the slot.
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    picture_id INTEGER NOT NULL REFERENCES pictures,
    slot INTEGER NOT NULL, -- from 0 and dense within a profile; freed slots are used again
    revision INTEGER NOT NULL, -- the profile's revision when this row was last written
    refined INTEGER NOT NULL,
    crops TEXT NOT NULL, -- a JSON list of boxes
    UNIQUE (profile_id, picture_id),
    UNIQUE (profile_id, slot)
) STRICT;
CREATE INDEX vectors_by_revision ON vectors (profile_id, revision);

-- Apart from `vectors`, so that counting and queueing never page through the large blobs.
CREATE TABLE regions (
    vector_id INTEGER PRIMARY KEY REFERENCES vectors ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;
