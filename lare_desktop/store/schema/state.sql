-- What programs tell each other.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT; -- JSON values

CREATE TABLE state (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    active_profile INTEGER REFERENCES profiles, -- answers searches
    target_profile INTEGER REFERENCES profiles, -- is being indexed; differs during a switch
    -- Goes up whenever search results may change. Format 1's programs know it by another name, so
    -- each such write of one that is still running fails whole.
    generation INTEGER NOT NULL DEFAULT 0,
    progress TEXT -- JSON, from the running indexer
) STRICT;

-- Programs that are waiting for the library to be brought up to date. Each holds a lock file.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    quick INTEGER NOT NULL,
    answer TEXT -- JSON; NULL until the indexer is done
) STRICT;
