package org.placewright.model.store;

import java.util.List;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Cancellation;

/** The jobs of a workload that have yet to arrive. Calls belong inside a transaction. */
public record ArrivalStore(Database database) {
    private static final int PAGE = 1_000;

    /** In place of any others, with the first one arriving at a time. */
    public void replace(Trace trace, long first) {
        database.update("DELETE FROM arrival");
        trace.entries().forEach(job -> {
            Cancellation.check();
            database.update(
                    "INSERT INTO arrival VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    job.submitted() - trace.firstSubmission() + first,
                    job.cores(),
                    job.nodes(),
                    job.estimateSeconds(),
                    job.runSeconds(),
                    job.user(),
                    job.queue());
        });
    }

    /** The next few. The line of each is its row. */
    public List<Trace.Entry> next() {
        return database.query(
                "SELECT id, arrives, cores, nodes, estimate, run, user, queue FROM arrival ORDER BY id LIMIT ?",
                row -> new Trace.Entry(
                        "",
                        row.count(1),
                        row.number(2),
                        row.count(3),
                        row.count(4),
                        row.number(5),
                        row.number(6),
                        row.text(7),
                        row.text(8),
                        Trace.UNKNOWN),
                PAGE);
    }

    public void delay(long seconds) {
        database.update("UPDATE arrival SET arrives = arrives + ?", seconds);
    }

    public void renameQueue(String name, String newName) {
        database.update("UPDATE arrival SET queue = ? WHERE queue = ?", newName, name);
    }

    public void removeUpTo(Trace.Entry last) {
        database.update("DELETE FROM arrival WHERE id <= ?", last.line());
    }

    /** Rows leave only from the front, so the ids have no gap. */
    public long count() {
        return database.number("SELECT coalesce((SELECT max(id) FROM arrival) - (SELECT min(id) FROM arrival) + 1, 0)");
    }
}
