-- What a revision renamed, as JSON from old names to new, so that jobs can follow an undo too.
CREATE TABLE renaming (
    id       INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL REFERENCES revision,
    kind     TEXT    NOT NULL,
    names    TEXT    NOT NULL
) STRICT;

-- From this format on, a revision may have a section "designed", with the designed states where the present ones differ.
-- TransientStatesMigration adds it to the revisions of format 1.
