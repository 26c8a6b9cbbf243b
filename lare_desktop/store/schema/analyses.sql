-- What analysers have found, and the queue of what they have yet to do.

CREATE TABLE findings (
    id INTEGER PRIMARY KEY,
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    analyser TEXT NOT NULL,
    version INTEGER NOT NULL,
    checksum INTEGER NOT NULL, -- CRC-32 of the data: SQLite cannot tell when a blob is garbled
    data BLOB NOT NULL, -- in the analyser's own form
    UNIQUE (picture_id, analyser)
) STRICT;
CREATE INDEX findings_by_analyser ON findings (analyser, version, picture_id);

-- The analysers that the queue has been filled for. It and `tasks` can be derived at any time.
CREATE TABLE analysers (
    name TEXT PRIMARY KEY,
    edition TEXT NOT NULL -- when it changes, the queue is filled anew
) STRICT;

-- A picture that an analyser has yet to finish.
CREATE TABLE tasks (
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
    analyser TEXT NOT NULL REFERENCES analysers ON DELETE CASCADE,
    -- Its first row of `sources`, kept here by triggers so that an index gives the order of work.
    file_id INTEGER,
    online INTEGER,
    mtime_ns INTEGER,
    hurried INTEGER NOT NULL DEFAULT 0, -- it is on screen
    failure TEXT,
    final INTEGER NOT NULL DEFAULT 0, -- the failure lies in the picture, so a retry is useless
    PRIMARY KEY (picture_id, analyser)
) STRICT, WITHOUT ROWID;
CREATE INDEX tasks_in_turn ON tasks (analyser, online, mtime_ns DESC) WHERE failure IS NULL;
CREATE INDEX tasks_hurried ON tasks (picture_id) WHERE hurried;
CREATE INDEX tasks_failed ON tasks (picture_id) WHERE failure IS NOT NULL;

-- The files that hold each picture: those that can be read now, then those that are offline.
CREATE VIEW sources AS
SELECT frames.picture_id, files.id AS file_id, online, mtime_ns
FROM frames CROSS JOIN files USING (content_id) WHERE online = 1 AND unread = 0 AND failure IS NULL
UNION ALL
SELECT frames.picture_id, files.id, online, mtime_ns
FROM frames CROSS JOIN files USING (content_id) WHERE online = 0;

CREATE TRIGGER picture_added AFTER INSERT ON pictures BEGIN
    INSERT INTO tasks (picture_id, analyser) SELECT new.id, name FROM analysers;
END;
CREATE TRIGGER source_changed AFTER UPDATE OF content_id, online, unread, failure ON files BEGIN
    UPDATE tasks SET (file_id, online, mtime_ns) = (
        SELECT file_id, online, mtime_ns FROM sources WHERE sources.picture_id = tasks.picture_id
    ) WHERE picture_id IN (
        SELECT picture_id FROM frames WHERE content_id IN (old.content_id, new.content_id)
    );
END;
CREATE TRIGGER source_deleted AFTER DELETE ON files BEGIN
    UPDATE tasks SET (file_id, online, mtime_ns) = (
        SELECT file_id, online, mtime_ns FROM sources WHERE sources.picture_id = tasks.picture_id
    ) WHERE picture_id IN (SELECT picture_id FROM frames WHERE content_id = old.content_id);
END;
