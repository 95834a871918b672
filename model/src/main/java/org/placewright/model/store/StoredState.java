package org.placewright.model.store;

/** The workspace's version, its clock, and the digest of the cluster file that it last agreed with. */
public record StoredState(long version, long clock, String fileDigest) {
    public static StoredState read(Database database) {
        return database
                .query(
                        "SELECT version, clock, file_digest FROM state",
                        row -> new StoredState(row.getLong(1), row.getLong(2), row.getString(3)))
                .stream()
                .findFirst()
                .orElseThrow(() -> database.place().error("the workspace is damaged"));
    }

    public void write(Database database) {
        database.update("UPDATE state SET version = ?, clock = ?, file_digest = ?", version, clock, fileDigest);
    }
}
