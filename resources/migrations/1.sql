-- One row. Every write raises the version, which is how other processes learn that they are behind.
CREATE TABLE state (
    only_row    INTEGER PRIMARY KEY CHECK (only_row = 1),
    version     INTEGER NOT NULL,
    clock       INTEGER NOT NULL,
    file_digest TEXT    NOT NULL
) STRICT;

INSERT INTO state VALUES (1, 0, 0, '');

-- The history only grows: an undo is a new revision with the contents of an earlier one.
CREATE TABLE revision (
    id          INTEGER PRIMARY KEY,
    made_at     TEXT    NOT NULL,
    author      TEXT    NOT NULL,
    description TEXT    NOT NULL,
    step        TEXT    NOT NULL,
    contents    INTEGER NOT NULL REFERENCES revision,
    undo_to     INTEGER REFERENCES revision,
    redo_to     INTEGER REFERENCES revision,
    clock       INTEGER NOT NULL
) STRICT;

-- A top-level section of the cluster file, as gzipped JSON. Revisions share the sections that they did not change.
CREATE TABLE section (
    digest TEXT PRIMARY KEY,
    body   BLOB NOT NULL
) STRICT;

-- The digests of a revision's sections, with spaces between them, so that a lost section is noticed.
CREATE TABLE contents (
    revision INTEGER PRIMARY KEY REFERENCES revision,
    digests  TEXT NOT NULL
) STRICT;

-- What one family of files said when it was imported, as a gzipped cluster file. The next import of that family
-- withdraws it, and so tells what the files have dropped from what the user has added.
CREATE TABLE imported (
    revision      INTEGER NOT NULL REFERENCES revision,
    family        TEXT    NOT NULL,
    defines_nodes INTEGER NOT NULL,
    body          BLOB    NOT NULL,
    PRIMARY KEY (revision, family)
) STRICT;

-- What jobs ask for, without their names, users and times, as JSON. Like jobs share a row.
CREATE TABLE request (
    id   INTEGER PRIMARY KEY,
    body TEXT NOT NULL UNIQUE
) STRICT;

-- A job that only waits is read, and any job searched, from the columns alone. A time or an array id of 0 is none.
-- The course is JSON: the events after the submission, and what the job has or is promised. Queue and nodes repeat it.
CREATE TABLE job (
    id            INTEGER PRIMARY KEY,
    state         TEXT    NOT NULL,
    submitted     INTEGER NOT NULL,
    ended         INTEGER,
    request       INTEGER NOT NULL REFERENCES request,
    name          TEXT    NOT NULL,
    user          TEXT    NOT NULL,
    limit_seconds INTEGER NOT NULL,
    run_seconds   INTEGER NOT NULL,
    array_id      INTEGER NOT NULL,
    array_index   INTEGER NOT NULL,
    most_running  INTEGER NOT NULL,
    external_id   TEXT    NOT NULL,
    reason        TEXT    NOT NULL,
    queue         TEXT    NOT NULL,
    nodes         TEXT    NOT NULL,
    course        TEXT    NOT NULL
) STRICT;

CREATE INDEX job_by_end ON job (ended);
CREATE INDEX job_by_array ON job (array_id) WHERE array_id > 0;

CREATE TABLE reservation (
    name   TEXT PRIMARY KEY,
    kind   TEXT    NOT NULL,
    nodes  TEXT    NOT NULL,
    starts INTEGER NOT NULL,
    ends   INTEGER NOT NULL,
    users  TEXT    NOT NULL
) STRICT;

-- Each user's past usage for fair share, which fades from the time given.
CREATE TABLE usage (
    user         TEXT PRIMARY KEY,
    core_seconds REAL    NOT NULL,
    as_of        INTEGER NOT NULL
) STRICT;

-- The jobs of a workload that have yet to arrive. With 0 nodes, the cores may lie on any number.
CREATE TABLE arrival (
    id       INTEGER PRIMARY KEY,
    arrives  INTEGER NOT NULL,
    cores    INTEGER NOT NULL,
    nodes    INTEGER NOT NULL,
    estimate INTEGER NOT NULL,
    run      INTEGER NOT NULL,
    user     TEXT    NOT NULL,
    queue    TEXT    NOT NULL
) STRICT;

-- One row at most: how the real cluster was last reached. It holds no credential.
CREATE TABLE connection (
    only_row   INTEGER PRIMARY KEY CHECK (only_row = 1),
    scheduler  TEXT NOT NULL,
    host       TEXT NOT NULL,
    ssh_config TEXT NOT NULL,
    slurm_conf TEXT NOT NULL
) STRICT;

-- Every command that was run to change the real cluster. It is entered before it runs.
CREATE TABLE site_command (
    id      INTEGER PRIMARY KEY,
    run_at  INTEGER NOT NULL,
    author  TEXT    NOT NULL,
    command TEXT    NOT NULL,
    outcome TEXT    NOT NULL
) STRICT;
