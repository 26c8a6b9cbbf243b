-- What plain words are looked up in. Both are derived; store/name_keys.py has the keys' form.

-- The row id is the file's.
CREATE VIRTUAL TABLE file_words USING fts5(
    name, folder, keyword, caption, person, tokenize = "ascii tokenchars '='", columnsize = 0
);

-- Of its path, only the watched folder's own name and what is below it count.
CREATE VIEW words_of_files AS
SELECT files.id, name_keys(folded_name), folder_keys(files.path, folders.path),
    (SELECT group_concat(name_keys(folded), ' ') FROM labels WHERE file_id = files.id AND +kind = 'keyword'),
    (SELECT name_keys(folded_caption) FROM descriptions WHERE file_id = files.id),
    (SELECT group_concat(name_keys(folded), ' ') FROM labels WHERE file_id = files.id AND +kind = 'person')
FROM files CROSS JOIN folders ON folders.id = folder_id WHERE content_id IS NOT NULL;

CREATE TRIGGER file_words_deleted AFTER DELETE ON files BEGIN
    DELETE FROM file_words WHERE rowid = old.id;
END;
CREATE TRIGGER file_words_emptied AFTER UPDATE OF content_id ON files
WHEN new.content_id IS NULL BEGIN
    DELETE FROM file_words WHERE rowid = old.id;
END;

CREATE TABLE place_keys (
    place_id INTEGER NOT NULL REFERENCES places ON DELETE CASCADE,
    key TEXT NOT NULL, -- one of its names
    UNIQUE (key, place_id)
) STRICT;
CREATE INDEX place_keys_by_place ON place_keys (place_id);

CREATE TRIGGER place_added AFTER INSERT ON places BEGIN
    INSERT INTO place_keys SELECT DISTINCT new.id, whole_key(value) FROM json_each(new.names);
END;
