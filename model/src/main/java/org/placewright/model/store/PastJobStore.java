package org.placewright.model.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobShape;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.RecordedJob;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.HostList;

/** The real cluster's jobs, each with its steps. Calls belong inside a transaction. */
public record PastJobStore(Database database) {

    private static final int REMOVED_AT_ONCE = 5_000;
    private static final List<JobStep.Source> SOURCES = List.of(JobStep.Source.values());

    private static final String SELECT = """
            SELECT id, external_id, submitted, user, name, account, qos, time, kind, source, detail, coalesce(node_count, -1),
                label, queue, limit_seconds, coalesce(cores, -1), coalesce(memory, -1), coalesce(gpus, -1), nodes, shares
            FROM past_job CROSS JOIN past_step ON job = id WHERE\s""";

    /** Holds for a row of past_step, named step, that no later one follows. */
    static final String IS_LAST = "NOT EXISTS (SELECT 1 FROM past_step WHERE job = step.job AND number > step.number)";

    public List<RecordedJob> unfinished() {
        return select("id IN past_open_job");
    }

    /** Earliest first. */
    public List<RecordedJob> withId(String id) {
        return select("external_id = ?", id);
    }

    public List<Long> submissionsOf(String id) {
        return database.query("SELECT submitted FROM past_job WHERE external_id = ?", row -> row.number(1), id);
    }

    public boolean hasIdEndingIn(String end) {
        return database.number(
                        "SELECT EXISTS (SELECT 1 FROM past_job WHERE substr(external_id, -length(?1)) = ?1)", end)
                != 0;
    }

    public List<RecordedJob> withRows(Collection<Long> rows) {
        return select("id IN (SELECT value FROM json_each(?))", rows.toString());
    }

    /** The rows of those that waited or ran at a time, and perhaps of a few more. */
    public List<Long> rowsUnfinishedAt(long time) {
        return database.query("""
                SELECT job FROM past_step INDEXED BY past_step_by_end WHERE time > ?1 AND since <= ?1
                UNION SELECT job FROM past_open_job CROSS JOIN past_step USING (job) WHERE number = 0 AND time <= ?1""", row -> row.number(1), time);
    }

    /** The rows of the last so many that had ended by a time. */
    public List<Long> rowsEndedBy(long time, int most) {
        return database.query(
                "SELECT job FROM past_step INDEXED BY past_step_by_end WHERE time <= ? AND since IS NOT NULL ORDER BY time DESC LIMIT ?",
                row -> row.number(1),
                time,
                most);
    }

    public RecordedJob add(JobIdentity identity, List<JobStep> steps) {
        database.update(
                "INSERT INTO past_job VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                identity.id(),
                identity.submitted(),
                identity.user(),
                identity.name(),
                identity.account(),
                identity.qos());
        return append(new RecordedJob(database.number("SELECT last_insert_rowid()"), identity, List.of()), steps);
    }

    /** The id and the time of submission stay. */
    public RecordedJob update(RecordedJob job, JobIdentity identity) {
        database.update(
                "UPDATE past_job SET user = ?, name = ?, account = ?, qos = ? WHERE id = ?",
                identity.user(),
                identity.name(),
                identity.account(),
                identity.qos(),
                job.row());
        return new RecordedJob(job.row(), identity, job.steps());
    }

    public RecordedJob append(RecordedJob job, List<JobStep> steps) {
        RecordedJob after = job.followedBy(steps);
        for (int number = job.steps().size(); number < after.steps().size(); number++) {
            insert(after, number);
        }
        if (job.hasEnded()) {
            job.shape()
                    .nodes()
                    .forEach(node -> database.update(
                            "DELETE FROM past_job_on_node WHERE day = ? AND node = (SELECT id FROM past_node WHERE name = ?) AND job = ?",
                            job.last().time() / PastNodeStore.DAY,
                            node,
                            job.row()));
        }
        if (after.hasEnded()) {
            indexByNode(after);
        }
        boolean wasOpen = !job.steps().isEmpty() && !job.hasEnded();
        if (wasOpen == after.hasEnded()) {
            database.update(
                    wasOpen ? "DELETE FROM past_open_job WHERE job = ?" : "INSERT INTO past_open_job VALUES (?)",
                    job.row());
        }
        return after;
    }

    private void indexByNode(RecordedJob job) {
        if (!job.shape().shares().isEmpty()) {
            String nodes = PastNodeStore.json(job.shape().nodes());
            database.update("INSERT OR IGNORE INTO past_node (name) SELECT value FROM json_each(?)", nodes);
            database.update(
                    "INSERT INTO past_job_on_node SELECT ?2, id, ?3, ?4 FROM " + PastNodeStore.NAMED,
                    nodes,
                    job.last().time() / PastNodeStore.DAY,
                    job.row(),
                    job.last().kind().mayBeFaultOfNode());
        }
    }

    private void insert(RecordedJob job, int number) {
        JobStep step = job.steps().get(number);
        List<Object> values = new ArrayList<>(List.of(
                job.row(),
                number,
                step.time(),
                step.kind().code(),
                SOURCES.indexOf(step.source()),
                step.detail(),
                step.kind().isEnd() ? job.firstTime() : -1));
        step.shape().ifPresent(shape -> {
            values.addAll(List.of(shape.nodeCount(), shape.label(), shape.queue(), shape.limitSeconds()));
            StoredShares.KINDS.forEach(
                    kind -> values.add(shape.totals().amount(kind).orElse(-1)));
            values.addAll(List.of(HostList.fold(shape.nodes()), StoredShares.text(shape.shares())));
        });
        database.update(
                step.shape().isPresent()
                        ? "INSERT INTO past_step VALUES (?, ?, ?, ?, ?, ?, nullif(?, -1), ?, ?, ?, ?, nullif(?, -1), nullif(?, -1), nullif(?, -1), ?, ?)"
                        : "INSERT INTO past_step (job, number, time, kind, source, detail, since) VALUES (?, ?, ?, ?, ?, ?, nullif(?, -1))",
                values.toArray());
    }

    /** Says whether there may be more. The index by node goes a whole day at a time, so the limit is rounded down to one. */
    boolean removeSomeEndedBefore(long limit) {
        long day = Math.min(
                limit / PastNodeStore.DAY,
                database.number("SELECT coalesce(min(day) + 1, ?) FROM past_job_on_node", limit));
        List<Long> rows = database.query(
                "SELECT job FROM past_step AS step INDEXED BY past_step_by_end WHERE time < ? AND since IS NOT NULL AND "
                        + IS_LAST + " LIMIT ?",
                row -> row.number(1),
                day * PastNodeStore.DAY,
                REMOVED_AT_ONCE);
        database.update("DELETE FROM past_step WHERE job IN (SELECT value FROM json_each(?))", rows.toString());
        database.update("DELETE FROM past_job WHERE id IN (SELECT value FROM json_each(?))", rows.toString());
        if (rows.size() < REMOVED_AT_ONCE) {
            database.update("DELETE FROM past_job_on_node WHERE day < ?", day);
        }
        return rows.size() == REMOVED_AT_ONCE || day < limit / PastNodeStore.DAY;
    }

    private List<RecordedJob> select(String condition, Object... arguments) {
        List<RecordedJob> jobs = new ArrayList<>();
        Map<String, String> texts = new HashMap<>();
        database.scan(
                SELECT + condition + " ORDER BY id, number",
                row -> {
                    IntFunction<String> shared = column -> texts.computeIfAbsent(row.text(column), text -> text);
                    if (jobs.isEmpty() || jobs.get(jobs.size() - 1).row() != row.number(1)) {
                        jobs.add(new RecordedJob(
                                row.number(1),
                                new JobIdentity(
                                        row.text(2),
                                        row.number(3),
                                        shared.apply(4),
                                        shared.apply(5),
                                        shared.apply(6),
                                        shared.apply(7)),
                                new ArrayList<>(3)));
                    }
                    return jobs.get(jobs.size() - 1)
                            .steps()
                            .add(new JobStep(
                                    row.number(8),
                                    JobStep.Kind.withCode(row.count(9)),
                                    SOURCES.get(row.count(10)),
                                    row.text(11),
                                    row.number(12) < 0 ? Optional.empty() : Optional.of(shape(row, shared.apply(14)))));
                },
                arguments);
        return jobs;
    }

    private static JobShape shape(Row row, String queue) {
        Map<ResourceKind, Long> known = new HashMap<>();
        for (int at = 0; at < StoredShares.KINDS.size(); at++) {
            ResourceKind kind = StoredShares.KINDS.get(at);
            row.unlessNegative(16 + at).ifPresent(amount -> known.put(kind, amount));
        }
        return new JobShape(
                row.text(13),
                queue,
                row.number(15),
                row.count(12),
                new KnownAmounts(Resources.of(known.keySet(), kind -> known.getOrDefault(kind, 0L)), known.keySet()),
                StoredShares.parse(row.text(19), row.text(20)));
    }
}
