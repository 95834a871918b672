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
