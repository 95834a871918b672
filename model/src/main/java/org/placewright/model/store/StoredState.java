package org.placewright.model.store;

import java.time.Instant;
import org.placewright.model.text.TimeBase;

/**
 * The one row that every transaction reads first, to learn what other processes have changed.
 *
 * @param fileDigest of the cluster file's text when the design last agreed with it
 */
public record StoredState(StoredState.Versions versions, TimeBase timeBase, long clock, String fileDigest) {

    /** A change counter for each store. */
    public record Versions(long design, long simulation, long site) {

        public Versions raised(boolean ofDesign, boolean ofSimulation, boolean ofSite) {
            return new Versions(
                    design + (ofDesign ? 1 : 0), simulation + (ofSimulation ? 1 : 0), site + (ofSite ? 1 : 0));
        }
    }

    /** For a new file. Its counters start from the time, so that a process that has the file it replaces open sees them move. */
    public static StoredState initial(String fileDigest) {
        long version = Instant.now().toEpochMilli() << 10;
        return new StoredState(new Versions(version, version, version), TimeBase.SIMULATED, 0, fileDigest);
    }

    public static StoredState read(Database database) {
        return database.one(
                "SELECT design_version, simulation_version, site_version, coalesce(simulated_until, -1), clock, file_digest FROM state",
                row -> new StoredState(
                        new Versions(row.number(1), row.number(2), row.number(3)),
                        row.number(4) < 0 ? TimeBase.SIMULATED : new TimeBase.Real(row.number(4)),
                        row.number(5),
                        row.text(6)));
    }

    /** Whether anybody has edited, submitted, reserved, or changed or recorded the real cluster, which no import would bring back. */
    public static boolean holdsWork(Database database) {
        return database.number("""
                SELECT EXISTS (SELECT 1 FROM revision WHERE id > 1) OR EXISTS (SELECT 1 FROM job WHERE external_id = '')
                    OR EXISTS (SELECT 1 FROM reservation) OR EXISTS (SELECT 1 FROM arrival) OR EXISTS (SELECT 1 FROM site_command)
                    OR EXISTS (SELECT 1 FROM past_use) OR EXISTS (SELECT 1 FROM past_job) OR EXISTS (SELECT 1 FROM site_apply)""") != 0;
    }

    public StoredState withVersions(Versions value) {
        return new StoredState(value, timeBase, clock, fileDigest);
    }

    public StoredState withClock(TimeBase base, long time) {
        return new StoredState(versions, base, time, fileDigest);
    }

    public StoredState withFileDigest(String value) {
        return new StoredState(versions, timeBase, clock, value);
    }

    public void write(Database database) {
        database.update(
                "UPDATE state SET design_version = ?, simulation_version = ?, site_version = ?, simulated_until = ?, clock = ?, file_digest = ?",
                versions.design(),
                versions.simulation(),
                versions.site(),
                timeBase instanceof TimeBase.Real real ? real.simulatedUntil() : null,
                clock,
                fileDigest);
    }
}
