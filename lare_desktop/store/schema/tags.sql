-- What people have told their photos: in tags, in sidecars, and in the names of files and folders.

-- What a content's own tags say, as JSON. A content that lacks a row is read again for them.
CREATE TABLE content_tags (
    content_id INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
    data TEXT NOT NULL
) STRICT;

-- The files beside a photo that speak of it.
CREATE TABLE sidecars (
    file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    directory_id INTEGER NOT NULL, -- the file's, repeated to spare each scan a join
    name BLOB NOT NULL,
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    precedence INTEGER NOT NULL, -- among the file's sidecars, from 0
    failure TEXT,
    final INTEGER NOT NULL DEFAULT 0, -- the failure lies in its bytes
    UNIQUE (file_id, name)
) STRICT;
CREATE INDEX sidecars_by_directory ON sidecars (directory_id);
CREATE INDEX sidecars_failed ON sidecars (file_id) WHERE failure IS NOT NULL;

-- A file's tags, sidecars and name, taken together. Its date and place are also put in `files`.
CREATE TABLE descriptions (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    taken INTEGER,
    taken_from TEXT, -- 'tags', 'sidecar' or 'name'
    latitude REAL,
    longitude REAL,
    rating INTEGER,
    title TEXT,
    caption TEXT,
    folded_caption TEXT, -- with the title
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

-- The files whose description is missing or out of date.
CREATE TABLE undescribed (
    file_id INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE,
    online INTEGER NOT NULL -- 0 while the file is out of reach, or has yet to be read
) STRICT;
CREATE INDEX undescribed_within_reach ON undescribed (file_id) WHERE online;

CREATE VIEW readable_files AS
SELECT id, online AND NOT unread AND failure IS NULL AS online FROM files
WHERE content_id IS NOT NULL;

CREATE TRIGGER file_changed AFTER UPDATE OF content_id, path ON files
WHEN new.content_id IS NOT old.content_id OR new.path != old.path BEGIN
    DELETE FROM undescribed WHERE file_id = new.id;
    INSERT INTO undescribed SELECT * FROM readable_files WHERE id = new.id;
    DELETE FROM descriptions WHERE file_id = new.id AND new.content_id IS NULL;
END;
CREATE TRIGGER file_reach_changed AFTER UPDATE OF online, unread, failure ON files BEGIN
    UPDATE undescribed SET online = new.online AND NOT new.unread AND new.failure IS NULL
    WHERE file_id = new.id;
END;
