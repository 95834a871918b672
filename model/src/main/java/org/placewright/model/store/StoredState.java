package org.placewright.model.store;

/** The workspace's version, its clock, and the digest of the cluster file that it last agreed with. */
public record StoredState(long version, long clock, String fileDigest) {
    public static StoredState read(Database database) {
        return database.one(
                "SELECT version, clock, file_digest FROM state",
                row -> new StoredState(row.number(1), row.number(2), row.text(3)));
    }

    public void write(Database database) {
        database.update("UPDATE state SET version = ?, clock = ?, file_digest = ?", version, clock, fileDigest);
    }
}
