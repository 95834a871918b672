-- What a revision renamed, as JSON from old names to new, so that jobs can follow an undo too.
CREATE TABLE renaming (
    id       INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL REFERENCES revision,
    kind     TEXT    NOT NULL,
    names    TEXT    NOT NULL
) STRICT;

-- From this format on, a revision may have a section "designed", with the designed states where the present ones differ.
-- TransientStatesMigration adds it to the revisions of format 1.

-- Whether connection_variable is known, which it is not for a connection of format 1.
ALTER TABLE connection ADD COLUMN has_variables INTEGER NOT NULL DEFAULT 0;

-- The nodes that the cluster listed when the connection was stored, one a line.
ALTER TABLE connection ADD COLUMN nodes TEXT NOT NULL DEFAULT '';

-- Slurm's ClusterName when the connection was stored, or empty.
ALTER TABLE connection ADD COLUMN cluster_name TEXT NOT NULL DEFAULT '';

-- The environment variables that lead the scheduler's commands on this machine to their server.
CREATE TABLE connection_variable (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- How to take back each write to the cluster file that the workspace mirrors, so that Undo restores comments too.
-- In the text that has the digest, the characters from start to finish replaced old_text, which is gzipped.
CREATE TABLE file_change (
    id           INTEGER PRIMARY KEY,
    old_contents INTEGER NOT NULL REFERENCES revision,
    digest       TEXT    NOT NULL,
    start        INTEGER NOT NULL,
    finish       INTEGER NOT NULL,
    old_text     BLOB    NOT NULL
) STRICT;

-- The design, the simulation and the real cluster each have a change counter. A write raises those of the stores that it
-- changed, so another process reloads only those.
ALTER TABLE state RENAME COLUMN version TO design_version;
ALTER TABLE state ADD COLUMN simulation_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE state ADD COLUMN site_version INTEGER NOT NULL DEFAULT 0;

-- Null while the clock counts from zero. Once a capture has set it to Unix time, this is the last time that counted from zero.
ALTER TABLE state ADD COLUMN simulated_until INTEGER;

-- Format 1 took any time from 1,000,000,000 on, which is in 2001, for Unix time.
UPDATE state SET simulation_version = design_version, site_version = design_version,
    simulated_until = CASE WHEN clock >= 1000000000 THEN 999999999 END;

-- What a real node had in use at the last capture that no listed job accounted for, as JSON.
CREATE TABLE unlisted_use (
    node TEXT PRIMARY KEY,
    held TEXT NOT NULL
) STRICT;

-- These differ between jobs that ask for the same, so they stand beside the user and not in the shared request.
ALTER TABLE job ADD COLUMN account TEXT NOT NULL DEFAULT '';
ALTER TABLE job ADD COLUMN qos TEXT NOT NULL DEFAULT '';

-- A real scheduler's priority, or -1 for none. One below 0 is stored one lower.
ALTER TABLE job ADD COLUMN priority INTEGER NOT NULL DEFAULT -1;

-- What a job of a workload asks for beyond its cores, as the request table has it; empty if there is nothing.
ALTER TABLE arrival ADD COLUMN needs TEXT NOT NULL DEFAULT '';
ALTER TABLE arrival ADD COLUMN account TEXT NOT NULL DEFAULT '';
ALTER TABLE arrival ADD COLUMN qos TEXT NOT NULL DEFAULT '';

-- The kind of a waiting job's reason, or empty. Where that says it all, the column reason is empty.
ALTER TABLE job ADD COLUMN cause TEXT NOT NULL DEFAULT '';

-- Waiting tasks of an array share a row. It stands for so many ids from its own, whose indexes rise by the step.
ALTER TABLE job ADD COLUMN tasks INTEGER NOT NULL DEFAULT 1;
ALTER TABLE job ADD COLUMN index_step INTEGER NOT NULL DEFAULT 0;
CREATE INDEX job_with_tasks ON job (id) WHERE tasks > 1;

-- The journal: a row for each apply. plan is what it changes, with the old and the new files, as JSON, and revision is the
-- design that it came from. owner names the process that is at work on it, or is empty.
CREATE TABLE site_apply (
    id       INTEGER PRIMARY KEY,
    begun_at INTEGER NOT NULL,
    author   TEXT    NOT NULL,
    revision INTEGER NOT NULL,
    state    TEXT    NOT NULL,
    owner    TEXT    NOT NULL,
    plan     TEXT    NOT NULL
) STRICT;

-- Each step of an apply or of its rollback, stored before it runs. The outcome is empty until it has ended.
CREATE TABLE site_apply_step (
    id       INTEGER PRIMARY KEY,
    apply_id INTEGER NOT NULL REFERENCES site_apply,
    begun_at INTEGER NOT NULL,
    title    TEXT    NOT NULL,
    outcome  TEXT    NOT NULL
) STRICT;

-- The real cluster's past. Times are Unix time. Rows are only added, until thinning removes them, with these exceptions:
-- past_state and past_open_job say where recording stands, the last row of past_use is made longer, past_job has the
-- latest that is known, and past_job_on_node follows an end that is corrected.

-- One row. A length of time to keep is null for ever.
CREATE TABLE past_state (
    only_row           INTEGER PRIMARY KEY CHECK (only_row = 1),
    version            INTEGER NOT NULL,
    read_at            INTEGER NOT NULL DEFAULT 0,
    answered_millis    INTEGER NOT NULL DEFAULT 0,
    next_due           INTEGER NOT NULL DEFAULT 0,
    is_failing         INTEGER NOT NULL DEFAULT 0,
    accounting_read_at INTEGER NOT NULL DEFAULT 0,
    history_from       INTEGER NOT NULL DEFAULT 0,
    history_until      INTEGER NOT NULL DEFAULT 0,
    history_period     INTEGER NOT NULL DEFAULT 86400,
    history_not_before INTEGER NOT NULL DEFAULT 0,
    keep_detail        INTEGER DEFAULT 3024000,
    keep_jobs          INTEGER DEFAULT 15552000,
    keep_events        INTEGER DEFAULT 63072000,
    thinned_at         INTEGER NOT NULL DEFAULT 0,
    hourly_until       INTEGER NOT NULL DEFAULT 0,
    jobs_since         INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The change counter starts anywhere, so that it also moves when the file is replaced by another.
INSERT INTO past_state (only_row, version) VALUES (1, abs(random() >> 16));

-- What happened to the nodes, the configuration and the recording itself. If it is not exact, the time is that of the
-- reading which showed it.
CREATE TABLE past_event (
    id       INTEGER PRIMARY KEY,
    time     INTEGER NOT NULL,
    is_exact INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    nodes    TEXT    NOT NULL,
    message  TEXT    NOT NULL
) STRICT;

CREATE INDEX past_event_by_time ON past_event (time);

-- What was in use, as the mean over a period. No row covers a time without readings. Null is not known.
CREATE TABLE past_use (
    id         INTEGER PRIMARY KEY,
    starts     INTEGER NOT NULL,
    ends       INTEGER NOT NULL,
    nodes_out  REAL,
    cores      REAL,
    cores_used REAL,
    gpus       REAL,
    gpus_used  REAL,
    running    REAL,
    waiting    REAL
) STRICT;

CREATE INDEX past_use_by_time ON past_use (starts);

-- The configuration from a time on, as the digests of its sections. The sources are the commands that told of it, one a line.
CREATE TABLE past_configuration (
    id      INTEGER PRIMARY KEY,
    time    INTEGER NOT NULL,
    digests TEXT    NOT NULL,
    sources TEXT    NOT NULL
) STRICT;

CREATE TABLE past_section (
    digest TEXT PRIMARY KEY,
    body   BLOB NOT NULL
) STRICT;

CREATE TABLE past_node (
    id   INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

-- A node's state from a time on. Before its first row a node is up.
CREATE TABLE past_node_state (
    id     INTEGER PRIMARY KEY,
    node   INTEGER NOT NULL,
    time   INTEGER NOT NULL,
    health TEXT    NOT NULL,
    reason TEXT    NOT NULL,
    set_by TEXT    NOT NULL,
    since  INTEGER NOT NULL,
    flags  TEXT    NOT NULL
) STRICT;

CREATE INDEX past_node_state_by_node ON past_node_state (node, time);

-- Which job it is, and whose. Slurm submits a requeued job anew, so each of its attempts is a row. Submitted is 0 if not known.
CREATE TABLE past_job (
    id          INTEGER PRIMARY KEY,
    external_id TEXT    NOT NULL,
    submitted   INTEGER NOT NULL,
    user        TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    account     TEXT    NOT NULL,
    qos         TEXT    NOT NULL
) STRICT;

CREATE INDEX past_job_by_external_id ON past_job (external_id);
CREATE INDEX past_job_by_user ON past_job (user);

-- What happened to a job, in order. JobStep has the codes of kinds and sources. A kind of 20 or more is an end, and counts
-- only as the job's last step, so a better report corrects an end by following it. An end has the time of the job's first
-- step as since. The columns from node_count on are null where the job's size and place stay as they were.
CREATE TABLE past_step (
    job           INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    time          INTEGER NOT NULL,
    kind          INTEGER NOT NULL,
    source        INTEGER NOT NULL,
    detail        TEXT    NOT NULL,
    since         INTEGER,
    node_count    INTEGER,
    label         TEXT,
    queue         TEXT,
    limit_seconds INTEGER,
    cores         INTEGER,
    memory        INTEGER,
    gpus          INTEGER,
    nodes         TEXT,
    shares        TEXT,
    PRIMARY KEY (job, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX past_step_by_time ON past_step (time, kind);
CREATE INDEX past_step_by_end ON past_step (time, since) WHERE since IS NOT NULL;

-- The jobs whose last step is no end.
CREATE TABLE past_open_job (
    job INTEGER PRIMARY KEY
) STRICT;

-- An index of ended jobs by node. The day of the end comes first, so that a reading writes to few pages.
CREATE TABLE past_job_on_node (
    day    INTEGER NOT NULL,
    node   INTEGER NOT NULL,
    job    INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    PRIMARY KEY (day, node, job)
) STRICT, WITHOUT ROWID;
