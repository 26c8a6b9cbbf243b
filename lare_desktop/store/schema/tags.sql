-- What people have told their photos: in tags, in sidecars, and in the names of files and folders.

-- What a content's own tags say, as JSON. A content that lacks a row is read again for them.
CREATE TABLE content_tags (
    content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
    data TEXT NOT NULL
) STRICT;

-- The files beside a photo that speak of it.
CREATE TABLE sidecars (
    file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    name BLOB NOT NULL,
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    failure TEXT,
    PRIMARY KEY (file_id, name)
) STRICT, WITHOUT ROWID;

-- A file's tags, sidecars and name, taken together. Its date and place are also put in `files`.
CREATE TABLE descriptions (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    taken INTEGER,
    taken_from TEXT, -- 'tags', 'sidecar' or 'name'
    latitude REAL,
    longitude REAL,
    rating INTEGER,
    caption TEXT, -- with the title
    folded_caption TEXT,
    is_screenshot INTEGER NOT NULL
) STRICT;
CREATE INDEX descriptions_by_rating ON descriptions (rating) WHERE rating IS NOT NULL;
CREATE INDEX descriptions_of_screenshots ON descriptions (file_id) WHERE is_screenshot;

CREATE TABLE labels (
    id INTEGER PRIMARY KEY,
    file_id INTEGER NOT NULL REFERENCES descriptions ON DELETE CASCADE,
    kind TEXT NOT NULL, -- 'keyword' (each level of a nested one), 'person' or 'place' (as written)
    label TEXT NOT NULL,
    folded TEXT NOT NULL,
    box TEXT -- JSON: a person's face
) STRICT;
CREATE INDEX labels_by_file ON labels (file_id);
CREATE INDEX labels_by_name ON labels (kind, folded, file_id);
