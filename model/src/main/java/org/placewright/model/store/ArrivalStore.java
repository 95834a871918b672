package org.placewright.model.store;

import java.util.List;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Trace;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Cancellation;

/** The jobs of a workload that have yet to arrive. Calls belong inside a transaction. */
public record ArrivalStore(Database database) {
    private static final int PAGE = 1_000;

    /** In place of any others, with the first one arriving at a time. */
    public void replace(Trace trace, long first) {
        database.update("DELETE FROM arrival");
        long shift = first - trace.firstSubmission();
        trace.jobs().forEach(job -> {
            Cancellation.check();
            database.update(
                    "INSERT INTO arrival VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    job.submitted() + shift,
                    LoggedJobs.cores(job),
                    LoggedJobs.nodes(job),
                    LoggedJobs.limitSeconds(job),
                    LoggedJobs.runSeconds(job),
                    job.request().user(),
                    job.queue(),
                    needs(job.request()),
                    job.request().account().orElse(""),
                    job.request().qos().orElse(""));
        });
    }

    /** The next few. The id of each is its row. */
    public List<Job> next() {
        return database.query(
                "SELECT id, arrives, cores, nodes, estimate, run, user, queue, needs, account, qos FROM arrival ORDER BY id LIMIT ?",
                row -> LoggedJobs.of(
                        row.number(1),
                        "",
                        withNeeds(LoggedJobs.by(row.text(7), row.text(8)), row.text(9), row.text(10), row.text(11))
                                .withChunks(LoggedJobs.size(row.count(3), row.count(4)))
                                .timed(row.number(5), row.number(6)),
                        row.number(2)),
                PAGE);
    }

    public void delay(long seconds) {
        database.update("UPDATE arrival SET arrives = arrives + ?", seconds);
    }

    public void renameQueue(String name, String newName) {
        database.update("UPDATE arrival SET queue = ? WHERE queue = ?", newName, name);
    }

    public void removeUpTo(Job last) {
        database.update("DELETE FROM arrival WHERE id <= ?", last.id());
    }

    /** Rows leave only from the front, so the ids have no gap. */
    public long count() {
        return database.number("SELECT coalesce((SELECT max(id) FROM arrival) - (SELECT min(id) FROM arrival) + 1, 0)");
    }

    /** Empty for a job that asks only for cores. */
    private static String needs(Request request) {
        Request needs = JobRows.sharedPart(request).inQueues(List.of());
        return needs.options().isEmpty() && needs.constraint() instanceof Selection.All
                ? ""
                : JsonWriter.compact(JobCodec.encode(needs));
    }

    private Request withNeeds(Request plain, String needs, String account, String qos) {
        return JobRows.charged(
                needs.isEmpty() ? plain : plain.withNeedsOf(JobCodec.request(database.parse(needs))), account, qos);
    }
}
