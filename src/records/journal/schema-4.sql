-- New tables only, as in schema 3.

-- The due times that were granted with a command or on the dashboard. Others are in the settings.
CREATE TABLE extensions (
    student    TEXT NOT NULL,
    assignment TEXT NOT NULL COLLATE NOCASE,
    deadline   INTEGER NOT NULL,    -- the first instant that is late
    PRIMARY KEY (student, assignment)
) STRICT, WITHOUT ROWID;

CREATE TABLE assistants (
    id       TEXT PRIMARY KEY COLLATE NOCASE,
    name     TEXT NOT NULL,
    sections TEXT NOT NULL          -- JSON: those that they are limited to, if any
) STRICT, WITHOUT ROWID;

-- The links to the dashboard that are yet to be opened, and the browsers that have opened one.
CREATE TABLE passes (
    token        TEXT PRIMARY KEY,  -- the SHA-256 of the link's token, or of the cookie
    key          TEXT,              -- that of the page's key; NULL for a link
    holder       TEXT NOT NULL COLLATE NOCASE,  -- an assistant's id, or the instructor's account
    is_assistant INTEGER NOT NULL,
    days         INTEGER,           -- how long a browser is to stay signed in, if not as usual
    expires      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- What staff have done.
CREATE TABLE staff_log (
    number  INTEGER PRIMARY KEY,
    time    INTEGER NOT NULL,
    who     TEXT NOT NULL,
    student TEXT,                   -- whom it was about
    action  TEXT NOT NULL
) STRICT;

-- Each ended session in brief, so that a listing need not read its events. A server adds the rows
-- that are missing, and nothing depends on one being there.
CREATE TABLE summaries (
    session INTEGER PRIMARY KEY,
    summary TEXT NOT NULL           -- JSON
) STRICT;
