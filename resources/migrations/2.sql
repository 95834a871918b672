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
