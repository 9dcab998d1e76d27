-- New tables only: a reader of an older journal runs this too, with TEMP before each TABLE.

-- The games that a student had for an assignment before they began it afresh.
CREATE TABLE former_work (
    student    TEXT NOT NULL,
    assignment TEXT NOT NULL COLLATE NOCASE,
    session    INTEGER NOT NULL,
    last_event INTEGER NOT NULL,
    PRIMARY KEY (student, assignment, last_event)
) STRICT, WITHOUT ROWID;

-- When help that had returned to an assignment was used, or a student played with it at hand.
CREATE TABLE disclosures (
    assignment TEXT NOT NULL COLLATE NOCASE,
    student    TEXT NOT NULL,       -- '' if it could have been anyone
    opens      INTEGER NOT NULL,    -- when the assignment was then set to open; 0 for always
    first      INTEGER NOT NULL,
    last       INTEGER NOT NULL,
    PRIMARY KEY (assignment, student, opens)
) STRICT, WITHOUT ROWID;

-- The puzzles that each session had help with.
CREATE TABLE helped (
    puzzle  TEXT NOT NULL,
    session INTEGER NOT NULL,
    time    INTEGER NOT NULL,       -- of the latest help
    PRIMARY KEY (puzzle, session)
) STRICT, WITHOUT ROWID;

-- The students who have changed the name that their classmates see.
CREATE TABLE nicknames (
    student TEXT PRIMARY KEY,
    name    TEXT,                   -- NULL if they have hidden it
    folded  TEXT UNIQUE             -- the name without its letter case and accents
) STRICT, WITHOUT ROWID;

-- When a game was first begun under each assignment's name.
CREATE TABLE begun (
    assignment TEXT PRIMARY KEY COLLATE NOCASE,
    time       INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO begun
SELECT assignment, min(events.time) FROM work
JOIN sessions ON sessions.id = work.session
JOIN events ON events.id = ifnull(work.last_event, sessions.last_event)
GROUP BY assignment;

-- A session, and an earlier one of the same player.
CREATE TABLE predecessors (
    session INTEGER NOT NULL,
    earlier INTEGER NOT NULL,
    PRIMARY KEY (session, earlier)
) STRICT, WITHOUT ROWID;

INSERT OR IGNORE INTO predecessors
SELECT successor, session FROM handovers
UNION ALL
SELECT * FROM (SELECT session, lag(session) OVER (PARTITION BY student ORDER BY session) AS earlier
               FROM logins)
WHERE earlier NOT NULL;

-- The name that a session's guest has chosen, for when they come back.
CREATE TABLE guest_names (
    session INTEGER PRIMARY KEY,
    name    TEXT                    -- NULL if they have given it up
) STRICT;

-- The sections that each student is in, as the roster writes them.
CREATE TABLE sections (
    student TEXT PRIMARY KEY,
    names   TEXT NOT NULL
) STRICT, WITHOUT ROWID;

INSERT OR IGNORE INTO sections
SELECT students.id, value ->> 1 FROM students, json_each(columns) WHERE lower(value ->> 0) = 'section';

-- The sections that a student has left, for each assignment that they worked on there or had a grade
-- set for.
CREATE TABLE former_sections (
    student    TEXT NOT NULL,
    assignment TEXT NOT NULL COLLATE NOCASE,
    names      TEXT NOT NULL,
    last_event INTEGER,             -- their game's latest when they left; NULL if it was in play
    PRIMARY KEY (student, assignment, names)
) STRICT, WITHOUT ROWID;

-- The names that a student has had on the roster before their present one.
CREATE TABLE former_names (
    student TEXT NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (student, name)
) STRICT, WITHOUT ROWID;

-- How far each attempt at a series came without help, for the scores. No grade rests on this.
CREATE TABLE series_scores (
    assignment TEXT NOT NULL COLLATE NOCASE,
    student    TEXT NOT NULL,
    time       INTEGER NOT NULL,    -- when the attempt began
    solved     INTEGER NOT NULL,
    out_of     INTEGER NOT NULL,
    length     INTEGER NOT NULL,    -- milliseconds to its last right answer
    session    INTEGER NOT NULL,
    PRIMARY KEY (assignment, student, time)
) STRICT, WITHOUT ROWID;

-- Every grade that was set by hand. The latest for a student and an assignment is in force.
CREATE TABLE overrides (
    student    TEXT NOT NULL,
    number     INTEGER NOT NULL,    -- from 1, for each student
    assignment TEXT NOT NULL COLLATE NOCASE,
    mark       TEXT,                -- points, or 'excused'; NULL if it goes back to what was earned
    why        TEXT NOT NULL,
    who        TEXT NOT NULL,
    time       INTEGER NOT NULL,
    PRIMARY KEY (student, number)
) STRICT, WITHOUT ROWID;
