package org.placewright.model.store;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.text.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.scheduler.EngineState;
import org.placewright.model.scheduler.Ledger;
import org.placewright.model.scheduler.Window;

/** Every job that a workspace has had, its reservations, and its users' usage. Calls belong inside a transaction. */
public final class JobStore {
    private static final String SELECT = "SELECT id, state, body FROM job ";
    private static final int PAGE = 2_000;

    private final Database database;

    public JobStore(Database database) {
        this.database = database;
    }

    public long nextId() {
        return database.number("SELECT coalesce(max(id), 0) + 1 FROM job");
    }

    public EngineState state(long clock) {
        List<Window> windows = database.query(
                "SELECT * FROM reservation ORDER BY starts, name",
                row -> new Window(
                        row.getString("name"),
                        Words.constant(Window.Kind.class, row.getString("kind")),
                        HostList.expand(row.getString("nodes")),
                        row.getLong("starts"),
                        row.getLong("ends"),
                        Words.list(row.getString("users"))));
        Map<String, Ledger.Entry> usage = database
                .query(
                        "SELECT * FROM usage",
                        row -> Map.entry(
                                row.getString("user"),
                                new Ledger.Entry(row.getDouble("core_seconds"), row.getLong("as_of"))))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return new EngineState(
                clock,
                database.query(SELECT + "WHERE ended IS NULL ORDER BY id", this::job),
                windows,
                new Ledger(usage),
                id -> withId(id).stream()
                        .filter(job -> job.state().isFinished())
                        .toList());
    }

    /** The most recently ended, earliest first. */
    public List<Job> lastFinished(int most) {
        return database.query(
                "SELECT * FROM (SELECT id, state, body, ended FROM job WHERE ended IS NOT NULL ORDER BY ended DESC, id DESC LIMIT ?) ORDER BY ended, id",
                this::job,
                most);
    }

    /** Those that were unfinished at a time, and the last few that had ended, as they were then. */
    public List<Job> asOf(long time, int finished) {
        return Stream.concat(
                        database
                                .query(
                                        SELECT + "WHERE submitted <= ?1 AND (ended IS NULL OR ended > ?1)",
                                        this::job,
                                        time)
                                .stream(),
                        database
                                .query(
                                        SELECT + "WHERE ended <= ? ORDER BY ended DESC LIMIT ?",
                                        this::job,
                                        time,
                                        finished)
                                .stream())
                .map(job -> job.asOf(time))
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }

    /** When the first job was submitted, or else now. */
    public long firstSubmission(long now) {
        return database.number("SELECT coalesce((SELECT submitted FROM job ORDER BY id LIMIT 1), ?)", now);
    }

    /** The job of this id, or all the jobs of the array of this id. */
    public List<Job> withId(long id) {
        return database.query(SELECT + "WHERE id = ? OR array_id = ? ORDER BY id", this::job, id, id);
    }

    /** The newest so many that pass a test, by id. Only a page of the others is in memory at a time. */
    public List<Job> search(Predicate<Job> test, int most) {
        Deque<Job> found = new ArrayDeque<>();
        long below = Long.MAX_VALUE;
        while (below > 1 && found.size() < most) {
            List<Job> page = database.query(SELECT + "WHERE id < ? ORDER BY id DESC LIMIT ?", this::job, below, PAGE);
            page.stream().filter(test).limit((long) most - found.size()).forEach(found::addFirst);
            below = page.isEmpty() ? 0 : page.get(page.size() - 1).id();
        }
        return List.copyOf(found);
    }

    public void put(Job job) {
        database.update(
                "INSERT OR REPLACE INTO job VALUES (?, ?, ?, ?, ?, ?)",
                job.id(),
                job.element().map(Job.Element::array).orElse(null),
                Words.of(job.state()),
                job.submitted(),
                job.ended().isPresent() ? job.ended().getAsLong() : null,
                JsonWriter.compact(JobCodec.encode(job)));
    }

    public void putWindows(List<Window> windows) {
        database.update("DELETE FROM reservation");
        windows.forEach(window -> database.update(
                "INSERT INTO reservation VALUES (?, ?, ?, ?, ?, ?)",
                window.name(),
                Words.of(window.kind()),
                HostList.fold(window.nodes()),
                window.start(),
                window.end(),
                String.join(",", window.users())));
    }

    public void putLedger(Ledger ledger) {
        ledger.users()
                .forEach((user, entry) -> database.update(
                        "INSERT OR REPLACE INTO usage VALUES (?, ?, ?)", user, entry.coreSeconds(), entry.asOf()));
    }

    private Job job(ResultSet row) throws SQLException {
        return JobCodec.decode(
                row.getLong("id"),
                Words.constant(JobState.class, row.getString("state")),
                DocReader.read(new SourceFile(Path.of(database.place().file()), row.getString("body")))
                        .asFields());
    }
}
