-- What scans have found.

CREATE TABLE folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL UNIQUE,
    online INTEGER NOT NULL DEFAULT 1,
    watched INTEGER NOT NULL DEFAULT 1 -- 0 while the watching indexer gets no events for a part
) STRICT;

CREATE TABLE directories (
    id INTEGER PRIMARY KEY,
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE, -- the nearest one above
    path BLOB NOT NULL,
    -- Not 0 while its drive is away and has lost its path: then the id of its top directory.
    shelf INTEGER NOT NULL DEFAULT 0,
    parent BLOB NOT NULL,
    kind TEXT NOT NULL DEFAULT 'plain', -- or 'mount' or 'link': a drive may come and go here
    identity TEXT NOT NULL DEFAULT '', -- device and inode. This and the next three may be unknown
    born_ns INTEGER NOT NULL DEFAULT 0,
    mounting TEXT NOT NULL DEFAULT '', -- differs each time that its drive is mounted
    volume TEXT NOT NULL DEFAULT '', -- its drive's serial number or UUID
    online INTEGER NOT NULL DEFAULT 1,
    videos INTEGER NOT NULL DEFAULT 0, -- counts of the files passed over
    others INTEGER NOT NULL DEFAULT 0,
    placeholders INTEGER NOT NULL DEFAULT 0,
    UNIQUE (path, shelf)
) STRICT;
CREATE INDEX directories_by_parent ON directories (parent);
CREATE INDEX directories_that_are_gates ON directories (path) WHERE kind != 'plain';
CREATE INDEX directories_atop_shelves ON directories (path) WHERE shelf != 0 AND shelf = id;

CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
    directory_id INTEGER NOT NULL REFERENCES directories ON DELETE CASCADE,
    path BLOB NOT NULL, -- absolute, as os.fsencode gives it; drives that take turns may share it
    folded_folder TEXT NOT NULL, -- for filters: its directory, folded, with / between the parts
    folded_name TEXT NOT NULL,
    size INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    ctime_ns INTEGER NOT NULL DEFAULT 0, -- 0 if it is not known, as for the inode
    inode INTEGER NOT NULL DEFAULT 0,
    online INTEGER NOT NULL DEFAULT 1, -- 0 if its folder is offline, or it alone is out of reach
    content_id INTEGER REFERENCES contents, -- as last read; NULL until then, or if that failed
    picture_id INTEGER REFERENCES pictures, -- the content's, repeated to spare searches a join
    date INTEGER, -- when it was taken, as in `contents`, or else the file's local time
    place INTEGER REFERENCES places, -- the content's, unless a sidecar gives a position
    unread INTEGER NOT NULL DEFAULT 1, -- new or changed since it was last read
    failure TEXT, -- final until the file changes, unless it is also unread
    UNIQUE (path, directory_id)
) STRICT;
CREATE INDEX files_by_picture ON files (picture_id);
CREATE INDEX files_by_content ON files (content_id, online, unread);
CREATE INDEX files_by_date ON files (date, picture_id);
CREATE INDEX files_by_place ON files (place, picture_id);
CREATE INDEX files_by_folder ON files (folder_id);
CREATE INDEX files_by_directory ON files (directory_id);
CREATE INDEX files_by_inode ON files (inode, mtime_ns, size) WHERE content_id IS NOT NULL;
CREATE INDEX files_unread ON files (mtime_ns DESC) WHERE unread AND online AND failure IS NULL;
CREATE INDEX files_failed ON files (path) WHERE failure IS NOT NULL;

-- Files that have gone, so that one that turns up under another name need not be read.
CREATE TABLE vanished (
    inode INTEGER NOT NULL,
    mtime_ns INTEGER NOT NULL,
    size INTEGER NOT NULL,
    ctime_ns INTEGER NOT NULL DEFAULT 0, -- -1 if it had changed since it was last read
    path BLOB NOT NULL,
    content_id INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    UNIQUE (inode, mtime_ns, size)
) STRICT;
CREATE INDEX vanished_by_content ON vanished (content_id);
