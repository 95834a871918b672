-- Whether connection_variable is known, which it is not for a connection of an earlier format.
ALTER TABLE connection ADD COLUMN has_variables INTEGER NOT NULL DEFAULT 0;

-- The nodes that the cluster listed when the connection was stored, one a line.
ALTER TABLE connection ADD COLUMN nodes TEXT NOT NULL DEFAULT '';

-- The environment variables that lead the scheduler's commands on this machine to their server.
CREATE TABLE connection_variable (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;
