package org.placewright.model.store;

import java.time.Instant;

/** The workspace's version, its clock, and the digest of the cluster file that it last agreed with. */
public record StoredState(long version, long clock, String fileDigest) {
    public static StoredState read(Database database) {
        return database.one(
                "SELECT version, clock, file_digest FROM state",
                row -> new StoredState(row.number(1), row.number(2), row.text(3)));
    }

    /** Whether anybody has edited, submitted, reserved or changed the real cluster, which no import would bring back. */
    public static boolean holdsWork(Database database) {
        return database.number("""
                SELECT EXISTS (SELECT 1 FROM revision WHERE id > 1) OR EXISTS (SELECT 1 FROM job WHERE external_id = '')
                    OR EXISTS (SELECT 1 FROM reservation) OR EXISTS (SELECT 1 FROM arrival) OR EXISTS (SELECT 1 FROM site_command)""") != 0;
    }

    /** For a new file or a copy: no process that has an older file open may take this version for the one that it knows. */
    public static long newVersion() {
        return Instant.now().toEpochMilli() << 10;
    }

    public void write(Database database) {
        database.update("UPDATE state SET version = ?, clock = ?, file_digest = ?", version, clock, fileDigest);
    }
}
