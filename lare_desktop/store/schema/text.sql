-- The words in pictures, derived from the `text` analyser's findings. The row id is the picture's.
-- store/spelling.py makes the keys, and defines `text_keys` for every connection.

CREATE VIRTUAL TABLE picture_text USING fts5(
    keys, tokenize = "ascii tokenchars '=~+_'", columnsize = 0
);

CREATE TRIGGER text_found AFTER INSERT ON findings WHEN new.analyser = 'text' BEGIN
    -- An option is no part of a table's definition, so here it reaches upgraded libraries too.
    INSERT INTO picture_text (picture_text, rank)
    SELECT 'secure-delete', 1 WHERE NOT EXISTS (SELECT 1 FROM picture_text);
    DELETE FROM picture_text WHERE rowid = new.picture_id; -- REPLACE fires no trigger on delete
    INSERT INTO picture_text (rowid, keys)
    SELECT new.picture_id, text_keys(new.data, new.checksum) WHERE length(new.data) > length('[]');
END;
CREATE TRIGGER text_deleted AFTER DELETE ON findings WHEN old.analyser = 'text' BEGIN
    DELETE FROM picture_text WHERE rowid = old.picture_id;
END;
