package org.placewright.app.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.app.support.Readings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.past.Change;
import org.placewright.model.past.ChangeFilter;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobShape;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.JobStep.Kind;
import org.placewright.model.past.RecordedState;
import org.placewright.model.past.UseCharts;
import org.placewright.model.past.UsePeriod;
import org.placewright.model.recording.RealPast;
import org.placewright.model.recording.Recorder;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.RealPastView;
import org.placewright.model.workspace.Workspace;

/** A workspace that has recorded a month of 10,000 nodes and 2 million jobs. */
final class RecordedMonth {

    private static final int NODES = 10_000;
    private static final int JOBS = 2_000_000;
    private static final int DAYS = 30;
    private static final long DAY = 86_400;
    private static final int OUTAGES_A_DAY = 200;
    private static final int QUIET_READINGS = 200;

    private final Random random = new Random(1);
    private final Workspace workspace;
    private final Recorder recorder;
    private final List<String> names;
    private final long start = Instant.now().getEpochSecond() - DAYS * DAY;
    private long nodesOfJobs;

    private RecordedMonth(Workspace workspace) {
        this.workspace = workspace;
        recorder = new Recorder(workspace.past());
        names = workspace.cluster().nodes().names();
    }

    static List<Figure> measure(Bench bench) throws IOException, InterruptedException {
        Path empty = bench.file("unrecorded.db");
        Path month = bench.file("month.db");
        for (Path path : List.of(empty, month)) {
            bench.run("generate", "fat-tree", "--fanout", "20,25,20", "--cores", "64", "-o", path);
        }
        List<Figure> figures = new ArrayList<>();
        try (Workspace workspace = Workspace.open(month)) {
            RecordedMonth recorded = new RecordedMonth(workspace);
            IntStream.range(0, DAYS).forEach(recorded::recordDay);
            figures.add(Figure.atMost(
                    "a month of 10,000 nodes and 2 million jobs, in GB",
                    (double) Files.size(month) / 1e9,
                    1,
                    Words.decimal((double) recorded.nodesOfJobs / JOBS, 1) + " nodes a job"));
            figures.add(recorded.quietReadings(month));
            figures.addAll(recorded.questions());
        }
        try (Screen screen = new Screen(bench)) {
            figures.add(Bench.compare(
                    "launch with that month, over none",
                    3,
                    () -> StartupTimes.secondsUntilUsable(bench, screen, month),
                    () -> StartupTimes.secondsUntilUsable(bench, screen, empty),
                    2));
        }
        figures.add(Bench.compare(
                "describe with that month, over none",
                5,
                () -> bench.run("describe", month).seconds(),
                () -> bench.run("describe", empty).seconds(),
                2));
        return figures;
    }

    /** Each job gets the three steps that readings would give it. The use differs at every reading, and the configuration every day. */
    private void recordDay(int day) {
        long morning = start + day * DAY;
        Cluster cluster =
                TagEdits.add("patched", names.subList(0, 300 * (day + 1))).applyTo(workspace.cluster());
        Readings.record(recorder, Readings.of(cluster, morning, List.of()));
        recorder.takeLogged(IntStream.range(day * JOBS / DAYS, (day + 1) * JOBS / DAYS)
                .mapToObj(this::job)
                .toList());
        workspace.past().write(store -> {
            for (long time = morning + 30; time < morning + DAY; time += 30) {
                store.use()
                        .add(
                                time,
                                Stream.of(UsePeriod.Measure.values())
                                        .collect(Collectors.toMap(
                                                measure -> measure, measure -> 1000.0 + random.nextInt(600_000))),
                                false);
            }
            for (int outage = 0; outage < OUTAGES_A_DAY; outage++) {
                String node = names.get(random.nextInt(NODES));
                long time = morning + outage * DAY / OUTAGES_A_DAY + 1;
                store.nodes()
                        .add(new RecordedState(
                                node, time, new Condition(Health.DRAINED, "NHC: check_fs_mount failed")));
                store.add(Change.of(
                        time,
                        true,
                        Change.Kind.NODE_DRAINED,
                        List.of(node),
                        node + " was drained by root: NHC: check_fs_mount failed"));
                store.nodes().add(new RecordedState(node, time + 300, Condition.UP));
                store.add(Change.of(
                        time + 300, false, Change.Kind.NODE_RESUMED, List.of(node), node + " came back into use"));
            }
            return day;
        });
    }

    /** Three in four have one node. The others have up to 64, in a few stretches. */
    private JobReport job(int number) {
        int size = random.nextInt(4) > 0 ? 1 : 2 << random.nextInt(6);
        Set<String> nodes = new LinkedHashSet<>();
        while (nodes.size() < size) {
            int first = random.nextInt(NODES - size);
            nodes.addAll(names.subList(first, first + Math.min(size - nodes.size(), 1 + random.nextInt(size))));
        }
        nodesOfJobs += size;
        long ended = start + (long) number * DAYS * DAY / JOBS;
        long started = ended - 60 - random.nextInt(4 * 3600);
        int user = random.nextInt(1000);
        boolean failed = random.nextInt(10) == 0;
        return new JobReport(
                new JobIdentity(
                        Integer.toString(10_000_000 + number),
                        started - random.nextInt(7200),
                        "user" + user,
                        "simulation_" + random.nextInt(100_000),
                        "project" + user / 10,
                        "normal"),
                JobShape.of(
                        "",
                        "standard",
                        86_400,
                        size,
                        Resources.ofCores(64 * size).plus(ResourceKind.MEMORY.of(256_000L * size)),
                        List.copyOf(nodes)),
                started,
                ended,
                failed ? Kind.FAILED : Kind.COMPLETED,
                failed ? "exit code 1" : "",
                JobStep.Source.LOGGED);
    }

    private Figure quietReadings(Path file) throws IOException {
        long first = start + DAYS * DAY;
        List<Job> jobs = IntStream.range(0, 2 * NODES)
                .mapToObj(at -> Readings.job(
                        Integer.toString(20_000_000 + at),
                        "user" + at % 1000,
                        at < NODES ? JobState.RUNNING : JobState.QUEUED,
                        first - 100,
                        first - 50,
                        0,
                        at < NODES ? names.get(at) : ""))
                .toList();
        Readings.record(recorder, Readings.of(workspace.cluster(), first, jobs));
        long size = Files.size(file);
        double seconds = cpuSeconds(() -> LongStream.rangeClosed(1, QUIET_READINGS)
                .forEach(reading ->
                        Readings.record(recorder, Readings.of(workspace.cluster(), first + 30 * reading, jobs))));
        return Figure.atMost(
                "bytes added by a reading in which nothing changed",
                (double) (Files.size(file) - size) / QUIET_READINGS,
                50,
                QUIET_READINGS + " readings of 20,000 jobs, each " + Words.decimal(seconds / QUIET_READINGS, 3)
                        + " s of CPU");
    }

    private List<Figure> questions() {
        RealPast past = new RealPast(workspace.past());
        long now = start + DAYS * DAY;
        Design design = Design.of(workspace.cluster()).completed();
        RealPastView view = new RealPastView(workspace.past());
        view.at(start + DAY, design, 1);
        return List.of(
                timed("the Changes page for a day", () -> {
                    past.counts(now - DAY);
                    past.latest(
                            ChangeFilter.since(now - DAY)
                                    .ofKinds(Set.of(Change.Kind.JOB_FAILED, Change.Kind.NODE_DRAINED)),
                            10_000);
                }),
                timed("a node's outages and failed jobs", () -> past.ofNode(names.get(NODES / 2), 6)),
                timed("the charts of a week", () -> past.charts(UseCharts.Span.WEEK, now)),
                timed("the cluster as it was four weeks ago", () -> view.at(start + DAY + 3600, design, 1)),
                timed("the nodes that keep failing", past::recentlyFailingNodes));
    }

    private static Figure timed(String work, Runnable question) {
        return Figure.atMost(work + ", in seconds of CPU", cpuSeconds(question), 0, "one run")
                .withoutATarget();
    }

    /** Of this thread, so that other work on the machine counts for little. */
    private static double cpuSeconds(Runnable work) {
        long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        return (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before) / 1e9;
    }
}
