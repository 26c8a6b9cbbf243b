-- Which pictures the albums hold, for filters. It is derived from albums/albums.json.

CREATE TABLE album_pictures (
    album TEXT NOT NULL,
    picture_id INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE
) STRICT;
CREATE INDEX album_pictures_by_picture ON album_pictures (picture_id);
