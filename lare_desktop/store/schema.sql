-- Library format 1. docs/library-format.md explains it.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT; -- JSON values

CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    active_profile INTEGER REFERENCES profiles, -- answers searches
    target_profile INTEGER REFERENCES profiles, -- is being indexed; differs during a switch
    changes INTEGER NOT NULL DEFAULT 0, -- goes up whenever search results may change
    progress TEXT -- JSON, from the running indexer
) STRICT;
INSERT INTO state (id) VALUES (1);

-- Programs that are waiting for the library to be brought up to date.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quick INTEGER NOT NULL,
    answer TEXT, -- JSON; NULL until the indexer is done
    answered INTEGER
) STRICT;

CREATE TABLE folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT 1
) STRICT;

CREATE TABLE directories (
    id INTEGER PRIMARY KEY,
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE, -- the nearest one above
    path BLOB NOT NULL UNIQUE,
    parent BLOB NOT NULL,
    kind TEXT NOT NULL DEFAULT 'plain', -- or 'mount' or 'link': a drive may come and go here
    identity TEXT NOT NULL DEFAULT '', -- device and inode, to tell a bare mount point
    online INTEGER NOT NULL DEFAULT 1,
    videos INTEGER NOT NULL DEFAULT 0, -- counts of the files passed over
    others INTEGER NOT NULL DEFAULT 0,
    placeholders INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX directories_by_parent ON directories (parent);
CREATE INDEX directories_that_are_mounts ON directories (path) WHERE kind = 'mount';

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
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    directory_id INTEGER NOT NULL REFERENCES directories ON DELETE CASCADE,
    path BLOB NOT NULL UNIQUE, -- absolute, as os.fsencode gives it
    folded_folder TEXT NOT NULL, -- for filters: its directory, folded, with / between the parts
    folded_name TEXT NOT NULL,
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    inode INTEGER NOT NULL DEFAULT 0,
    online INTEGER NOT NULL DEFAULT 1, -- 0 if its folder is offline, or it alone is out of reach
    content_id INTEGER REFERENCES contents, -- as last read; NULL until then, or if that failed
    picture_id INTEGER REFERENCES pictures, -- the content's, repeated to spare searches a join
    date INTEGER, -- the content's `taken`, or else the file's local time in the same form
    unread INTEGER NOT NULL DEFAULT 1, -- new or changed since it was last read
    failure TEXT, -- final until the file changes, unless it is also unread
    stage INTEGER NOT NULL DEFAULT 1 -- the work queue: the stage that it awaits, or 0
) STRICT;
CREATE INDEX files_by_picture ON files (picture_id);
CREATE INDEX files_by_content ON files (content_id);
CREATE INDEX files_by_date ON files (date, picture_id);
CREATE INDEX files_by_folder ON files (folder_id);
CREATE INDEX files_by_directory ON files (directory_id);
CREATE INDEX files_by_inode ON files (inode, mtime_ns);
CREATE INDEX files_queued ON files (stage, mtime_ns DESC) WHERE stage > 0 AND online;
CREATE INDEX files_queued_offline ON files (stage, mtime_ns DESC) -- to be encoded from thumbnails
WHERE stage = 1 AND NOT online AND picture_id IS NOT NULL;
CREATE INDEX files_failed ON files (path) WHERE failure IS NOT NULL;

-- Files that have gone, so that one that turns up under another name need not be read.
CREATE TABLE vanished (
    inode INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    size INTEGER NOT NULL,
    path BLOB NOT NULL,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    UNIQUE (inode, mtime_ns, size)
) STRICT;
CREATE INDEX vanished_by_content ON vanished (content_id);

CREATE TRIGGER file_deleted AFTER DELETE ON files BEGIN
    UPDATE pictures SET released = unixepoch() WHERE id = old.picture_id;
END;
CREATE TRIGGER file_replaced AFTER UPDATE OF content_id ON files
WHEN old.content_id IS NOT new.content_id BEGIN
    UPDATE pictures SET released = unixepoch() WHERE id = old.picture_id;
END;

CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    model TEXT NOT NULL,
    method TEXT NOT NULL,
    dimensions INTEGER NOT NULL,
    retired INTEGER, -- when it ceased to be the active or the target profile
    definition BLOB NOT NULL
) STRICT;

-- Apart from `profiles`, since changing one column rewrites a whole row, definition and all.
CREATE TABLE revisions (
    profile_id INTEGER PRIMARY KEY REFERENCES profiles ON DELETE CASCADE,
    revision INTEGER NOT NULL -- goes up with every write of a vector
) STRICT;

-- Each profile also has a vec0 table, whole_<profile id>(embedding float[dimensions]),
-- whose rowid is the slot.
CREATE TABLE vectors (
    id INTEGER PRIMARY KEY,
    profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    picture_id INTEGER NOT NULL REFERENCES pictures,
    slot INTEGER NOT NULL, -- from 0 and dense within a profile: the last row moves into a gap
    revision INTEGER NOT NULL, -- the profile's revision when this row was last written
    refined INTEGER NOT NULL,
    crops TEXT NOT NULL, -- a JSON list of boxes
    size INTEGER NOT NULL, -- bytes of the whole-photo and region vectors
    checksum INTEGER NOT NULL, -- their CRC-32: SQLite cannot tell when a blob is garbled
    UNIQUE (profile_id, picture_id),
    UNIQUE (profile_id, slot)
) STRICT;
CREATE INDEX vectors_by_picture ON vectors (picture_id);
CREATE INDEX vectors_by_revision ON vectors (profile_id, revision);

-- Apart from `vectors`, so that counting and queueing never page through the large blobs.
CREATE TABLE regions (
    vector_id INTEGER PRIMARY KEY REFERENCES vectors ON DELETE CASCADE,
    data BLOB NOT NULL
) STRICT;
