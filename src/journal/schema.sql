-- Times are milliseconds since 1970, in UTC.

CREATE TABLE sessions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    started    INTEGER NOT NULL,
    peer       TEXT NOT NULL,   -- the player's address, or 'local'
    recorder   TEXT,            -- the name of the recording process's lock; NULL once it has ended
    last_event INTEGER          -- while it is open, its latest before the current block of 8192
) STRICT;

CREATE INDEX open_sessions ON sessions (recorder) WHERE recorder IS NOT NULL;

CREATE TABLE events (
    id       INTEGER PRIMARY KEY,
    session  INTEGER NOT NULL,
    previous INTEGER,           -- the session's event before this one; NULL for its first
    time     INTEGER NOT NULL,
    event    TEXT NOT NULL      -- JSON, as in an export
) STRICT;
