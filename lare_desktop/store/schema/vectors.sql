-- The vectors that rank photos, which belong to a profile.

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
