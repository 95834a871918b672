package org.placewright.model.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.WaitCause;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Turns jobs into the rows of their table and back. Like jobs come to share one request and one copy of each text. */
final class JobRows {
    private static final int MOST_REMEMBERED = 100_000;

    /** In the table's order. */
    private enum Column {
        ID,
        STATE,
        SUBMITTED,
        ENDED,
        REQUEST,
        NAME,
        USER,
        LIMIT_SECONDS,
        RUN_SECONDS,
        ARRAY_ID,
        ARRAY_INDEX,
        MOST_RUNNING,
        EXTERNAL_ID,
        REASON,
        QUEUE,
        NODES,
        COURSE,
        ACCOUNT,
        QOS,
        PRIORITY,
        CAUSE,
        TASKS,
        INDEX_STEP;

        @SuppressWarnings("EnumOrdinal")
        final int at = ordinal() + 1;
    }

    private static final String INSERT =
            "INSERT OR REPLACE INTO job VALUES (?" + ", ?".repeat(Column.values().length - 1) + ")";
    private static final Map<String, JobState> STATES =
            Stream.of(JobState.values()).collect(Collectors.toMap(Words::of, state -> state));

    private static final Map<String, WaitCause> CAUSES =
            Stream.of(WaitCause.values()).collect(Collectors.toMap(Words::of, cause -> cause));

    private final Database database;
    private final Map<Request, Long> idOfRequest = newCache();
    private final Map<Long, Request> requests = newCache();
    private final Map<Long, String> summaries = newCache();
    private final Map<String, String> texts = newCache();
    private final Map<String, JobCodec.Course> courses = newCache();
    private final Map<JobCodec.Course, String> textOfCourse = newCache();

    JobRows(Database database) {
        this.database = database;
    }

    void put(LikeTasks tasks) {
        Job job = tasks.first();
        Request request = job.request();
        Job.ArrayElement element = job.element().orElse(new Job.ArrayElement(0, 0, 0));
        JobCodec.Course course = new JobCodec.Course(
                job.events().subList(1, job.events().size()),
                job.run(),
                job.promise(),
                job.site().withId("").withPriority(OptionalLong.empty()));
        database.update(
                INSERT,
                job.id(),
                Words.of(job.state()),
                job.submitted(),
                job.ended().isPresent() ? job.ended().getAsLong() : null,
                idOfRequest.computeIfAbsent(sharedPart(request), this::store),
                request.name(),
                request.user(),
                request.limitSeconds().orElse(0),
                request.runSeconds().orElse(0),
                element.array(),
                element.index(),
                element.mostRunning(),
                job.externalId(),
                job.cause().filter(cause -> cause.words().equals(job.reason())).isPresent() ? "" : job.reason(),
                job.queue(),
                HostList.fold(job.nodes()),
                job.state().isWaiting() ? textOfCourse.computeIfAbsent(course, JobRows::text) : text(course),
                request.account().orElse(""),
                request.qos().orElse(""),
                stored(job.site().priority()),
                job.cause().map(Words::of).orElse(""),
                tasks.count(),
                tasks.indexStep());
    }

    /** The column has -1 for none, so a priority below 0, as HTCondor and PBS allow, is stored one lower. */
    private static long stored(OptionalLong priority) {
        return priority.orElse(-1) < 0 ? priority.orElse(0) - 1 : priority.getAsLong();
    }

    /** Without what has a column of its own. */
    static Request sharedPart(Request request) {
        List<JobOption> options = new ArrayList<>(request.options());
        options.removeIf(option -> option instanceof JobOption.Account || option instanceof JobOption.Qos);
        return new Request(
                "",
                "",
                request.queues(),
                request.chunks(),
                request.constraint(),
                OptionalLong.empty(),
                OptionalLong.empty(),
                request.flags(),
                options);
    }

    private static String text(JobCodec.Course course) {
        return course.equals(JobCodec.Course.NONE) ? "" : JsonWriter.compact(JobCodec.encode(course));
    }

    private Request withAccountAndQos(Request shared, Row row) {
        return charged(shared, shared(row, Column.ACCOUNT), shared(row, Column.QOS));
    }

    /** An empty name is none. */
    static Request charged(Request shared, String account, String qos) {
        Request charged = account.isEmpty() ? shared : shared.with(new JobOption.Account(account));
        return qos.isEmpty() ? charged : charged.with(new JobOption.Qos(qos));
    }

    private long store(Request request) {
        String body = JsonWriter.compact(JobCodec.encode(request));
        database.update("INSERT OR IGNORE INTO request VALUES (NULL, ?)", body);
        return database.number("SELECT id FROM request WHERE body = ?", body);
    }

    /** Of a row with all the table's columns. */
    LikeTasks read(Row row) {
        return new LikeTasks(job(row), row.count(Column.TASKS.at), row.count(Column.INDEX_STEP.at));
    }

    boolean isOneJob(Row row) {
        return row.count(Column.TASKS.at) == 1;
    }

    private Job job(Row row) {
        Request asked = withAccountAndQos(request(row.number(Column.REQUEST.at)), row);
        long priority = row.number(Column.PRIORITY.at);
        long array = row.number(Column.ARRAY_ID.at);
        JobCodec.Course course = course(row);
        List<JobEvent> events = new ArrayList<>(course.events().size() + 1);
        events.add(new JobEvent(row.number(Column.SUBMITTED.at), JobEvent.Kind.SUBMITTED, ""));
        events.addAll(course.events());
        return new Job(
                row.number(Column.ID.at),
                course.site()
                        .withId(row.text(Column.EXTERNAL_ID.at))
                        .withPriority(
                                priority == -1
                                        ? OptionalLong.empty()
                                        : OptionalLong.of(priority < 0 ? priority + 1 : priority)),
                asked.named(shared(row, Column.NAME), shared(row, Column.USER))
                        .timed(seconds(row, Column.LIMIT_SECONDS), seconds(row, Column.RUN_SECONDS)),
                array == 0
                        ? Optional.empty()
                        : Optional.of(new Job.ArrayElement(
                                array, row.count(Column.ARRAY_INDEX.at), row.count(Column.MOST_RUNNING.at))),
                stateOf(row),
                course.run(),
                course.promise(),
                reasonOf(row),
                causeOf(row),
                List.copyOf(events));
    }

    private JobCodec.Course course(Row row) {
        String json = row.text(Column.COURSE.at);
        if (json.isEmpty()) {
            return JobCodec.Course.NONE;
        }
        // The jobs of an array are held or blocked alike, but no two run alike.
        return stateOf(row).isWaiting()
                ? courses.computeIfAbsent(json, text -> JobCodec.course(database.parse(text)))
                : JobCodec.course(database.parse(json));
    }

    private Request request(long id) {
        return requests.computeIfAbsent(
                id,
                key -> database.one(
                        "SELECT body FROM request WHERE id = ?",
                        row -> JobCodec.request(database.parse(row.text(1))),
                        key));
    }

    private String shared(Row row, Column column) {
        return texts.computeIfAbsent(row.text(column.at), text -> text);
    }

    private String reasonOf(Row row) {
        String stored = shared(row, Column.REASON);
        return stored.isEmpty() ? causeOf(row).map(WaitCause::words).orElse("") : stored;
    }

    private static Optional<WaitCause> causeOf(Row row) {
        return Optional.ofNullable(CAUSES.get(row.text(Column.CAUSE.at)));
    }

    private static JobState stateOf(Row row) {
        return Objects.requireNonNull(STATES.get(row.text(Column.STATE.at)));
    }

    private static OptionalLong seconds(Row row, Column column) {
        long seconds = row.number(column.at);
        return seconds == 0 ? OptionalLong.empty() : OptionalLong.of(seconds);
    }

    private static <K, V> Map<K, V> newCache() {
        return new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
                return size() > MOST_REMEMBERED;
            }
        };
    }

    JobFilter.Subject subject(Row row) {
        return new JobFilter.Subject() {
            @Override
            public boolean belongsTo(long id) {
                return row.number(Column.ID.at) == id || (id > 0 && row.number(Column.ARRAY_ID.at) == id);
            }

            @Override
            public String externalId() {
                return row.text(Column.EXTERNAL_ID.at);
            }

            @Override
            public String name() {
                return row.text(Column.NAME.at);
            }

            @Override
            public String user() {
                return row.text(Column.USER.at);
            }

            @Override
            public String queue() {
                return row.text(Column.QUEUE.at);
            }

            @Override
            public Request request() {
                return withAccountAndQos(JobRows.this.request(row.number(Column.REQUEST.at)), row);
            }

            @Override
            public JobState state() {
                return stateOf(row);
            }

            @Override
            public String reason() {
                return reasonOf(row);
            }

            @Override
            public String summary() {
                return summaries.computeIfAbsent(
                        row.number(Column.REQUEST.at),
                        id -> JobRows.this.request(id).summary());
            }

            @Override
            public boolean ranOnAny(Set<String> nodes) {
                String hostList = row.text(Column.NODES.at);
                return (nodes.size() != 1 || mayHold(hostList, nodes.iterator().next()))
                        && HostList.expand(hostList).stream().anyMatch(nodes::contains);
            }
        };
    }

    /** Folding leaves the letters that start a name as they are, so most words are ruled out without expanding. */
    private static boolean mayHold(String hostList, String name) {
        int letters = 0;
        while (letters < name.length() && Character.isLetter(name.charAt(letters))) {
            letters++;
        }
        return hostList.contains(name.substring(0, letters));
    }
}
