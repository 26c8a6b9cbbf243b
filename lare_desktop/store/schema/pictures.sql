-- What reading and decoding the files has shown.

-- Distinct pixels. Vectors and thumbnails belong here, so copies, moves and retagging are free.
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    pixel_hash BLOB NOT NULL UNIQUE,
    released INTEGER DEFAULT (unixepoch()) -- when a file last let go of it: the grace period's start
) STRICT;
CREATE INDEX pictures_by_release ON pictures (released) WHERE released IS NOT NULL;

CREATE TABLE thumbnails (
    picture_id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;

-- Apart from `thumbnails`, which format 1 wrote without them. `lare doctor` adds those.
CREATE TABLE thumbnail_checksums (
    picture_id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
    checksum INTEGER NOT NULL -- CRC-32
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
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE, -- of its first frame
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

-- The pictures that a content shows. A photo has one.
CREATE TABLE frames (
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    moment REAL, -- seconds from the start; NULL for a photo
    UNIQUE (content_id, picture_id)
) STRICT;
CREATE INDEX frames_by_picture ON frames (picture_id, content_id);
CREATE INDEX frames_in_motion ON frames (content_id) WHERE moment IS NOT NULL;

CREATE TRIGGER file_deleted AFTER DELETE ON files BEGIN
    UPDATE pictures SET released = unixepoch()
    WHERE id IN (SELECT picture_id FROM frames WHERE content_id = old.content_id);
END;
CREATE TRIGGER file_replaced AFTER UPDATE OF content_id ON files
WHEN old.content_id IS NOT new.content_id BEGIN
    UPDATE pictures SET released = unixepoch()
    WHERE id IN (SELECT picture_id FROM frames WHERE content_id = old.content_id);
END;
