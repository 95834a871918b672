package org.placewright.model.store;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.past.ChangeFilter;
import org.placewright.model.past.JobStep;

/** Finds the steps of the real cluster's jobs by time, kind, user and node. Calls belong inside a transaction. */
public record PastStepStore(Database database) {

    private static final String COUNTS = "(kind < " + JobStep.Kind.FIRST_END + " OR " + PastJobStore.IS_LAST + ")";

    /** Names a step, and orders it among all. */
    public record Key(long time, int kind, long job, int number) {

        public static final Key FIRST = new Key(Long.MIN_VALUE, 0, 0, 0);
        public static final Key LAST = new Key(Long.MAX_VALUE, 0, 0, 0);
    }

    /** So many after a step, or before it for the newest first. For nodes it gives every step of the jobs that ended on them, or have not ended. */
    public List<Key> page(ChangeFilter filter, Key from, boolean newestFirst, int most) {
        List<Integer> kinds = Stream.of(JobStep.Kind.values())
                .filter(kind -> kind.change().filter(filter.kinds()::contains).isPresent())
                .map(JobStep.Kind::code)
                .toList();
        if (kinds.isEmpty()) {
            return List.of();
        }
        String ofJobs = !filter.nodes().isEmpty()
                ? "SELECT job FROM past_job_on_node WHERE day IN " + PastNodeStore.DAYS + " AND node IN "
                        + PastNodeStore.NAMED
                        + (kinds.stream().allMatch(kind -> kind >= JobStep.Kind.FIRST_END)
                                ? ""
                                : " UNION SELECT job FROM past_open_job")
                : filter.user().isPresent() ? "SELECT id AS job FROM past_job WHERE user = ?2" : "";
        String order = Stream.of("time", "kind", "job", "number")
                .map(column -> column + (newestFirst ? " DESC" : ""))
                .collect(Collectors.joining(", "));
        return database.query(
                "SELECT time, kind, job, number FROM "
                        + (ofJobs.isEmpty()
                                ? "past_step AS step INDEXED BY past_step_by_time"
                                : "(SELECT DISTINCT job FROM (" + ofJobs
                                        + ")) CROSS JOIN past_step AS step USING (job)")
                        + " WHERE time BETWEEN ?3 AND ?4 AND (time, kind, job, number) " + (newestFirst ? "<" : ">")
                        + " (?5, ?6, ?7, ?8)"
                        + " AND +kind IN (SELECT value FROM json_each(?9)) AND " + COUNTS + " ORDER BY " + order
                        + " LIMIT ?10",
                row -> new Key(row.number(1), row.count(2), row.number(3), row.count(4)),
                PastNodeStore.json(filter.nodes()),
                filter.user().orElse(""),
                newestFirst ? filter.since() : Math.max(filter.since(), from.time()),
                newestFirst ? from.time() : Long.MAX_VALUE,
                from.time(),
                from.kind(),
                from.job(),
                from.number(),
                kinds.toString(),
                most);
    }

    /** The time of the first step at or after a time. */
    public OptionalLong firstTimeFrom(long time) {
        return database.one(
                "SELECT coalesce(min(time), -1) FROM past_step WHERE time >= ?", row -> row.unlessNegative(1), time);
    }

    /** From one time up to, but without, another. */
    public Map<JobStep.Kind, Long> count(long from, long until) {
        return database
                .query(
                        "SELECT kind, count(*) FROM past_step AS step WHERE time >= ? AND time < ? AND " + COUNTS
                                + " GROUP BY kind",
                        row -> Map.entry(JobStep.Kind.withCode(row.count(1)), row.number(2)),
                        from,
                        until)
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
