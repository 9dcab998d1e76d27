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

CREATE TABLE students (
    number    INTEGER PRIMARY KEY,  -- from 1, in order of enrolment
    id        TEXT NOT NULL UNIQUE COLLATE NOCASE,
    name      TEXT NOT NULL,
    columns   TEXT NOT NULL,        -- JSON: the roster's identifying headings and cells
    code_hash TEXT,                 -- NULL once the student has been removed
    session   INTEGER               -- the latest that they logged in to
) STRICT;

CREATE TABLE logins (
    session INTEGER PRIMARY KEY,
    student TEXT NOT NULL
) STRICT;

-- A guest's session, and the one that was given its resume code.
CREATE TABLE handovers (
    session   INTEGER PRIMARY KEY,
    successor INTEGER NOT NULL
) STRICT;

-- A session whose record draws on an earlier one.
CREATE TABLE resumptions (
    session INTEGER NOT NULL,
    earlier INTEGER NOT NULL,
    PRIMARY KEY (session, earlier)
) STRICT, WITHOUT ROWID;

-- Where each student's one game for each assignment is.
CREATE TABLE work (
    student    TEXT NOT NULL,
    assignment TEXT NOT NULL COLLATE NOCASE,
    session    INTEGER NOT NULL,    -- the latest to have it
    last_event INTEGER,             -- NULL while it is that session's game in hand
    PRIMARY KEY (student, assignment)
) STRICT, WITHOUT ROWID;

CREATE TABLE versions (
    assignment TEXT NOT NULL COLLATE NOCASE,
    recipe     TEXT NOT NULL,       -- a digest of how the settings describe the puzzle
    number     INTEGER NOT NULL,    -- 0 for the puzzle that the versions are made from
    game       TEXT NOT NULL,
    setup      TEXT NOT NULL,
    PRIMARY KEY (assignment, recipe, number)
) STRICT, WITHOUT ROWID;

-- The quickest unassisted wins on each board, one a player.
CREATE TABLE scores (
    board   TEXT NOT NULL,
    player  TEXT NOT NULL,          -- a student's id, or a guest's name
    name    TEXT NOT NULL,          -- a guest's name, as others see it
    length  INTEGER NOT NULL,       -- milliseconds from the deal to the win
    moves   INTEGER NOT NULL,
    session INTEGER NOT NULL,
    PRIMARY KEY (board, player)
) STRICT, WITHOUT ROWID;

-- 'secret' signs resume codes. 'assignments' is those last in force, as JSON.
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;
