package org.placewright.model.store;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/** Every job that a workspace has had, its reservations, and its users' usage. Calls belong inside a transaction. After a rollback, or another process's write, it must be made anew. */
public final class JobStore {
    private static final Pattern JOB = Pattern.compile("(\\d{1,18})(?:_(\\d{1,9})|\\[(\\d{0,9})])?");
    private static final String SELECT = "SELECT * FROM job ";

    private final Database database;
    private final JobRows rows;

    public JobStore(Database database) {
        this.database = database;
        rows = new JobRows(database);
    }

    public long nextId() {
        return database.number("SELECT coalesce((SELECT id + tasks FROM job ORDER BY id DESC LIMIT 1), 1)");
    }

    /** Whether an edit of the cluster could affect anything here. */
    public boolean hasUnfinishedWork() {
        return database.number(
                        "SELECT EXISTS (SELECT 1 FROM job WHERE ended IS NULL) OR EXISTS (SELECT 1 FROM reservation) OR EXISTS (SELECT 1 FROM unlisted_use)")
                != 0;
    }

    /** Whether a waiting job may name this tag. It looks only for the word, or for a pattern, and so may say yes where none does. */
    public boolean mayBeAskedFor(String tag) {
        return !tag.matches("[\\w.-]+") || database.number("""
      SELECT EXISTS (SELECT 1 FROM job WHERE ended IS NULL AND request IN (
          SELECT id FROM request WHERE (body GLOB '*[^A-Za-z0-9_]' || ? || '[^A-Za-z0-9_]*') OR body GLOB '*[A-Za-z0-9_][*?]*'))""", tag) != 0;
    }

    /** The user of each job of the real cluster, by its id there, among the unfinished jobs and the last few that ended. */
    public Map<String, String> realOwners(int finished) {
        return database.query("""
                SELECT external_id, user FROM job WHERE external_id != '' AND id IN (
                    SELECT id FROM job WHERE ended IS NULL UNION ALL
                    SELECT id FROM (SELECT id FROM job WHERE ended IS NOT NULL ORDER BY ended DESC, id DESC LIMIT ?))
                ORDER BY id""", row -> Map.entry(row.text(1), row.text(2)), finished).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (earlier, later) -> later));
    }

    public EngineState state(TimeBase timeBase, long clock) {
        List<Reservation> reservations = database.query(
                "SELECT name, kind, nodes, starts, ends, users FROM reservation ORDER BY starts, name",
                row -> new Reservation(
                        row.text(1),
                        Words.constant(Reservation.Kind.class, row.text(2)),
                        HostList.expand(row.text(3)),
                        row.number(4),
                        row.number(5),
                        Words.list(row.text(6))));
        Map<String, PastUsage.Entry> usage = new HashMap<>();
        database.query(
                        "SELECT user, core_seconds, as_of FROM usage",
                        row -> Map.entry(row.text(1), new PastUsage.Entry(row.real(2), row.number(3))))
                .forEach(entry -> usage.put(entry.getKey(), entry.getValue()));
        return new EngineState(
                timeBase,
                clock,
                select("WHERE ended IS NULL ORDER BY id"),
                reservations,
                database.query(
                        "SELECT node, held FROM unlisted_use ORDER BY rowid",
                        row -> unlisted(row.text(1), database.parse(row.text(2)))),
                new PastUsage(usage),
                id -> withId(id).stream()
                        .filter(job -> job.state().isFinished())
                        .toList());
    }

    /** The most recently ended, earliest first. */
    public List<Job> lastFinished(int most) {
        List<Job> jobs = select("WHERE ended IS NOT NULL ORDER BY ended DESC, id DESC LIMIT ?", most);
        Collections.reverse(jobs);
        return jobs;
    }

    /** The ids from one up to, but without, another. Tasks that share a row go with the first of them. */
    public record IdRange(long from, long to) {
        public static final IdRange ALL = new IdRange(0, Long.MAX_VALUE);
    }

    /** Those that were unfinished at a time, as they were then. */
    public List<Job> unfinishedAt(long time, IdRange ids) {
        return asOf(
                time,
                select(
                        "NOT INDEXED WHERE id >= ?2 AND id < ?3 AND submitted <= ?1 AND (ended IS NULL OR ended > ?1)",
                        time,
                        ids.from(),
                        ids.to()));
    }

    /** The last so many that had ended by a time. */
    public List<Job> finishedBy(long time, int most) {
        return asOf(time, select("WHERE ended <= ? ORDER BY ended DESC LIMIT ?", time, most));
    }

    private static List<Job> asOf(long time, List<Job> jobs) {
        return jobs.stream().map(job -> job.asOf(time)).toList();
    }

    private List<Job> select(String condition, Object... arguments) {
        return database.query(SELECT + condition, rows::read, arguments).stream()
                .flatMap(LikeTasks::jobs)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** When the first job was submitted, or else now. */
    public long firstSubmission(long now) {
        return database.number("SELECT coalesce((SELECT submitted FROM job ORDER BY id LIMIT 1), ?)", now);
    }

    /** The job of this id, or all the jobs of the array of this id. */
    public List<Job> withId(long id) {
        return select(
                        "WHERE id = (SELECT max(id) FROM job WHERE id <= ?1) OR (array_id = ?1 AND array_id > 0) ORDER BY id",
                        id)
                .stream()
                .filter(job -> job.belongsTo(id))
                .toList();
    }

    /** The newest so many that pass a test, by id. Only those are read whole. */
    public List<Job> search(Predicate<JobFilter.Subject> test, int most) {
        return search(test, most, IdRange.ALL);
    }

    public List<Job> search(Predicate<JobFilter.Subject> test, int most, IdRange ids) {
        Deque<Job> found = new ArrayDeque<>();
        database.scan(
                SELECT + "WHERE id >= ? AND id < ? ORDER BY id DESC",
                row -> {
                    if (!rows.isOneJob(row)) {
                        List<Job> tasks = rows.read(row)
                                .jobs()
                                .filter(task -> test.test(JobFilter.subject(task)))
                                .toList();
                        for (int at = tasks.size() - 1; at >= 0 && found.size() < most; at--) {
                            found.addFirst(tasks.get(at));
                        }
                    } else if (test.test(rows.subject(row))) {
                        found.addFirst(rows.read(row).first());
                    }
                    return found.size() < most;
                },
                ids.from(),
                ids.to());
        return List.copyOf(found);
    }

    /** A row that one of the jobs shares is written anew with its other tasks. */
    public void put(Map<Long, Job> changed) {
        NavigableMap<Long, Job> jobs = new TreeMap<>(changed);
        for (LikeTasks shared :
                jobs.values().stream().anyMatch(job -> job.element().isPresent())
                        ? database.query(SELECT + "WHERE tasks > 1", rows::read)
                        : List.<LikeTasks>of()) {
            if (!jobs.subMap(shared.first().id(), true, shared.lastId(), true).isEmpty()) {
                shared.jobs().forEach(task -> jobs.putIfAbsent(task.id(), task));
            }
        }
        for (LikeTasks tasks : LikeTasks.of(jobs.values())) {
            if (tasks.count() > 1) {
                database.update(
                        "DELETE FROM job WHERE id > ? AND id <= ?",
                        tasks.first().id(),
                        tasks.lastId());
            }
            rows.put(tasks);
        }
    }

    public void putReservations(List<Reservation> reservations) {
        database.update("DELETE FROM reservation");
        reservations.forEach(reservation -> database.update(
                "INSERT INTO reservation VALUES (?, ?, ?, ?, ?, ?)",
                reservation.name(),
                Words.of(reservation.kind()),
                HostList.fold(reservation.nodes()),
                reservation.start(),
                reservation.end(),
                String.join(",", reservation.users())));
    }

    public void putUnlistedUse(List<UnlistedUse> uses) {
        database.update("DELETE FROM unlisted_use");
        uses.forEach(use -> database.update(
                "INSERT OR REPLACE INTO unlisted_use VALUES (?, ?)",
                use.node(),
                JsonWriter.compact(ResourcesCodec.known(use.held()).asFields().put("busy", Doc.of(use.busy())))));
    }

    private static UnlistedUse unlisted(String node, Doc.Fields held) {
        return new UnlistedUse(
                node,
                ResourcesCodec.known(held),
                held.get("busy").map(Doc::asFlag).orElse(false));
    }

    public void putUsage(PastUsage usage) {
        database.update("DELETE FROM usage");
        usage.users()
                .forEach((user, entry) -> database.update(
                        "INSERT OR REPLACE INTO usage VALUES (?, ?, ?)", user, entry.coreSeconds(), entry.asOf()));
    }

    /** The jobs that an id names: one job, a whole array, or one element as {@code 7_3} or {@code 7[3]}. */
    public List<Job> named(String reference) {
        Matcher parts = JOB.matcher(reference.strip());
        if (!parts.matches()) {
            throw new Refusal(Words.quote(reference) + " is not a job's id, such as 7, or 7_3 for one job of an array");
        }
        Optional<Integer> index = Stream.of(parts.group(2), parts.group(3))
                .filter(text -> text != null && !text.isEmpty())
                .map(Integer::valueOf)
                .findFirst();
        List<Job> jobs = withId(Long.parseLong(parts.group(1))).stream()
                .filter(job -> index.isEmpty()
                        || job.element().map(Job.ArrayElement::index).equals(index))
                .toList();
        if (jobs.isEmpty()) {
            throw new Refusal("there is no job " + reference);
        }
        return jobs;
    }
}
