package org.placewright.app.past;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.app.support.Readings.job;
import static org.placewright.app.support.Readings.logged;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Readings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.Import;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.exchange.ListedJobs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.past.Change;
import org.placewright.model.past.ChangeFilter;
import org.placewright.model.past.FailingNode;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobStep.Kind;
import org.placewright.model.past.NodeOutage;
import org.placewright.model.past.UseCharts;
import org.placewright.model.past.UsePeriod;
import org.placewright.model.recording.RealPast;
import org.placewright.model.recording.Recorder;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.site.Connection;
import org.placewright.model.site.JobHistory;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.store.StoredState;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Wiring;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.JobAction;
import org.placewright.model.workspace.RealPastView;
import org.placewright.model.workspace.Workspace;

/** Made-up readings, for what takes a real cluster days. */
class RecorderTest {

    private static final long DAY = 86_400;
    private static final Condition DRAINED = new Condition(Health.DRAINED, "fan");

    @TempDir
    Path folder;

    private final long start = Instant.now().getEpochSecond() / DAY * DAY - 20 * DAY;
    private CliWorkspace cli;
    private Workspace workspace;
    private Cluster cluster;
    private Recorder recorder;
    private RealPast past;

    @BeforeEach
    void open() {
        cli = CliWorkspace.of(folder, "cube-16");
        workspace = Workspace.open(cli.workspace());
        cluster = workspace.cluster();
        recorder = new Recorder(workspace.past());
        past = new RealPast(workspace.past());
    }

    @AfterEach
    void close() {
        workspace.close();
    }

    private void read(long seconds, Cluster real, Job... jobs) {
        Readings.record(recorder, Readings.of(real, start + seconds, List.of(jobs)));
    }

    private Job running(String id, String nodes) {
        return job(id, "ann", JobState.RUNNING, start - 20, start - 10, 0, nodes);
    }

    @Test
    void readingsInWhichNothingChangedAddNothingAndTouchNoOtherStore() throws IOException {
        StoredState.Versions versions = workspace.versions();
        read(0, Readings.with(cluster, "n802", DRAINED), running("7", "n101"));
        long size = Files.size(cli.workspace());

        for (int reading = 1; reading <= 20; reading++) {
            recorder = new Recorder(workspace.past());
            read(30L * reading, Readings.with(cluster, "n802", DRAINED), running("7", "n101"));
        }

        assertThat(Files.size(cli.workspace())).isEqualTo(size);
        assertThat(workspace.past().<List<UsePeriod>>read(store -> store.use().between(0, Long.MAX_VALUE)))
                .singleElement()
                .extracting(UsePeriod::ends)
                .isEqualTo(start + 600);
        assertThat(Events.of(cli))
                .containsExactly("job-submitted 7", "job-started 7", "recording-started", "node-drained n802");
        workspace.refresh();
        assertThat(workspace.versions()).isEqualTo(versions);
    }

    @Test
    void aReadingThatAnotherRecorderHasOvertakenIsDropped() {
        read(0, cluster);
        read(30, Readings.with(cluster, "n802", DRAINED));

        new Recorder(workspace.past())
                .record(
                        Readings.of(cluster, start + 31, List.of()),
                        new Recorder.Timing(Instant.ofEpochSecond(start + 25), Instant.ofEpochSecond(start + 31)),
                        Optional.empty(),
                        Readings.INTERVAL,
                        Duration.ZERO);
        read(60, Readings.with(cluster, "n802", DRAINED));

        assertThat(Events.of(cli)).containsExactly("recording-started", "node-drained n802");
    }

    @Test
    void aLogCorrectsAnEndThatWasNotKnown() {
        read(0, cluster, job("7.server.example.org", "ann", JobState.QUEUED, start - 20, 0, 0, ""));
        read(30, cluster);
        assertThat(Events.of(cli, "--kind", "job")).containsExactly("job-submitted 7", "job-ended 7");

        recorder.takeLogged(List.of(logged(
                "7.server", "ann", Kind.FAILED, start - 20, start + 5, start + 10, List.of("n101.example.org"))));

        assertThat(Events.of(cli, "--kind", "job")).containsExactly("job-submitted 7", "job-started 7", "job-failed 7");
        assertThat(past.ofNode("n101", 5).failedJobs())
                .singleElement()
                .extracting(Change::time)
                .isEqualTo(start + 10);
        assertThat(past.counts(0).text()).isEqualTo("Jobs: 1 submitted, 1 started, 1 failed.");
    }

    @Test
    void aJobIsFollowedThroughRequeuesAndAnIdThatIsGivenAgain() {
        read(0, cluster, running("7", "n101"));
        read(30, cluster, job("7", "ann", JobState.SUSPENDED, start - 20, start - 10, 0, "n101"));
        read(60, cluster, running("7", "n101"));
        read(90, cluster, job("7", "ann", JobState.QUEUED, start - 20, 0, 0, ""));
        read(120, cluster, job("7", "ann", JobState.RUNNING, start - 20, start + 100, 0, "n102"));
        read(150, cluster, job("7", "ann", JobState.RUNNING, start - 20, start + 140, 0, "n201"));
        read(180, cluster, job("7", "bob", JobState.QUEUED, start + 170, 0, 0, ""));

        assertThat(Events.of(cli, "--user", "ann"))
                .map(event -> event.replaceAll("job-| 7", ""))
                .containsExactly(
                        "submitted",
                        "started",
                        "suspended",
                        "resumed",
                        "requeued",
                        "started",
                        "requeued",
                        "started",
                        "ended");
        assertThat(Events.of(cli, "--user", "bob")).containsExactly("job-submitted 7");
    }

    @Test
    void aCommandThatFailsIsNoChangeOfTheConfiguration() {
        List<SourceFile> nodes = List.of(new SourceFile(Path.of("scontrol show nodes"), ""));
        List<SourceFile> all = List.of(nodes.get(0), new SourceFile(Path.of("scontrol show topology"), ""));
        Cluster tagged = TagEdits.add("new", List.of("n101")).applyTo(cluster);
        List<Cluster> answers = List.of(cluster, tagged.withWiring(Wiring.NONE).withSets(List.of()), tagged);

        for (int at = 0; at < answers.size(); at++) {
            Readings.record(
                    recorder,
                    new Reading(
                            Import.of(answers.get(at)),
                            List.of(),
                            List.of(),
                            Instant.ofEpochSecond(start + 30L * at),
                            new Reading.Output(at == 1 ? nodes : all, List.of(), true)));
        }

        assertThat(Events.of(cli)).containsExactly("recording-started", "tag-changed n101");
    }

    @Test
    void aTimeWithoutAReadingIsAGapInTheChartsAndInThePast() {
        LongStream.rangeClosed(0, 4)
                .forEach(reading ->
                        read(30 * reading, Readings.with(cluster, "n802", DRAINED), running("7", "n[101-102]")));
        LongStream.rangeClosed(20, 22)
                .forEach(reading -> read(
                        30 * reading,
                        cluster,
                        job("7", "ann", JobState.FAILED, start - 20, start - 10, start + 400, "n[101-102]")));

        double[] used = past.charts(UseCharts.Span.HOUR, start + 3599)
                .get(0)
                .series()
                .get(0)
                .values();
        assertThat(Arrays.copyOf(used, 2)).containsOnly(2.0 / 64);
        assertThat(DoubleStream.of(used).skip(2).limit(8)).allMatch(value -> value.isNaN());
        assertThat(used[10]).isZero();
        assertThat(used[11]).isNaN();

        RealPastView view = new RealPastView(workspace.past());
        RealPastView.Moment inGap = view.at(start + 500, Design.of(cluster), 1);
        assertThat(inGap.isInGap()).isTrue();
        assertThat(inGap.snapshot().clock()).isEqualTo(start + 120);
        assertThat(inGap.snapshot().usage().busy()).isEqualTo(cluster.select("n[101-102]"));
        assertThat(inGap.snapshot().cluster().select("state:drained")).isEqualTo(cluster.select("n802"));
        assertThat(inGap.snapshot()
                        .allows(JobAction.CANCEL, inGap.snapshot().jobs().get(0)))
                .isFalse();
        RealPastView.Moment later = view.at(start + 630, Design.of(cluster), 1);
        assertThat(later.isInGap()).isFalse();
        assertThat(later.snapshot().jobs()).map(Job::state).containsExactly(JobState.FAILED);
        assertThat(later.snapshot().cluster().select("state:drained").isEmpty()).isTrue();
    }

    @Test
    void thinningKeepsWhatTheRuleSaysAndWhatStillHolds() {
        assertThat(cli.run("record", "--no-reading", "--keep-jobs", "5d", "--keep-detail", "2d", "--keep-events", "10d")
                        .out())
                .contains("Jobs are kept for 5d");
        Cluster drained = Readings.with(cluster, "n802", DRAINED);
        Job endless = running("1", "n201");
        read(0, Readings.with(cluster, "n[801-802]", DRAINED), endless);
        for (int reading = 0; reading <= 10; reading++) {
            read(
                    8 * DAY + 30L * reading,
                    drained,
                    reading < 5 ? new Job[] {endless, running("2", "n101")} : new Job[] {endless});
        }
        recorder.takeLogged(List.of(logged(
                "3", "ann", Kind.FAILED, start + 12 * DAY, start + 12 * DAY, start + 12 * DAY + 60, List.of("n101"))));
        double before = past.charts(UseCharts.Span.WEEK, start + 9 * DAY - 1)
                .get(0)
                .series()
                .get(0)
                .values()[144];

        read(15 * DAY, drained, endless);

        assertThat(Events.of(cli))
                .containsExactly(
                        "job-submitted 1",
                        "job-started 1",
                        "reading-resumed",
                        "node-resumed n801",
                        "job-submitted 3",
                        "job-started 3",
                        "job-failed 3",
                        "reading-resumed");
        assertThat(workspace.past().<List<UsePeriod>>read(store -> store.use().between(0, start + 14 * DAY)))
                .hasSize(1);
        assertThat(past.charts(UseCharts.Span.WEEK, start + 9 * DAY - 1)
                        .get(0)
                        .series()
                        .get(0)
                        .values()[144])
                .isEqualTo(before)
                .isEqualTo(1.5 / 64);
        assertThat(past.ofNode("n802", 5).outages())
                .singleElement()
                .extracting(NodeOutage::from)
                .isEqualTo(start);
    }

    @Test
    void aNodeThatKeepsGoingDownIsPointedOutButMaintenanceIsNot() {
        for (int round = 0; round < 3; round++) {
            read(round * DAY, Readings.with(cluster, "n301", new Condition(Health.DOWN, "Not responding")));
            read(round * DAY + 30, cluster);
            read(round * DAY + 3600, Readings.with(cluster, "*", new Condition(Health.DRAINED, "maintenance")));
            read(round * DAY + 3630, cluster);
        }

        assertThat(cli.run("changes", "--failing").out().lines())
                .singleElement()
                .asString()
                .startsWith("n301")
                .contains("out of use 3 times", "down (Not responding)");
    }

    /** Users differ in how often their jobs fail, and each now and then sends a burst of broken jobs to one node. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aNodeThatFailsEverybodysJobsIsPointedOutButAUsersBrokenJobsAreNot(int seed) {
        read(0, cluster);
        Random random = new Random(seed);
        List<String> names = cluster.nodes().names();
        List<JobReport> jobs = new ArrayList<>();
        for (int id = 0; id < 1500; id++) {
            int user = random.nextInt(6);
            String node = names.get(random.nextInt(names.size()));
            long time = start + random.nextInt((int) (10 * DAY));
            boolean fails = random.nextDouble() < (node.equals("n402") ? 0.8 : 0.02 * user);
            jobs.add(logged(
                    Integer.toString(id),
                    "user" + user,
                    fails ? Kind.FAILED : Kind.COMPLETED,
                    time,
                    time,
                    time + 60,
                    List.of(node)));
        }
        IntStream.range(0, 200)
                .forEach(task -> jobs.add(logged(
                        "9000_" + task,
                        "novice",
                        Kind.FAILED,
                        start,
                        start + task,
                        start + task + 1,
                        List.of("n101"))));
        recorder.takeLogged(jobs);

        assertThat(past.recentlyFailingNodes()).map(FailingNode::node).containsExactly("n402");
    }

    @Test
    void theHistoryIsReadInSmallPartsAndLeftAloneAfterAFailure() {
        List<List<Long>> asked = new ArrayList<>();
        AtomicBoolean answers = new AtomicBoolean(true);
        JobHistory history = (from, until, gone) -> {
            asked.add(List.of(from - start, until - start));
            if (!answers.get()) {
                throw new Refusal("sacct failed");
            }
            return List.of();
        };
        LongFunction<Optional<String>> readAt = seconds -> {
            Reading reading = Readings.of(cluster, start + seconds, List.of());
            return recorder.record(
                    reading,
                    new Recorder.Timing(reading.time(), reading.time()),
                    Optional.of(history),
                    Readings.INTERVAL,
                    Duration.ofDays(5));
        };

        assertThat(readAt.apply(0)).isEmpty();
        assertThat(asked)
                .containsExactly(
                        List.of(-600L, 600L), List.of(-DAY, 0L), List.of(-3 * DAY, -DAY), List.of(-5 * DAY, -3 * DAY));
        asked.clear();
        answers.set(false);
        assertThat(LongStream.rangeClosed(1, 29)
                        .mapToObj(reading -> readAt.apply(30 * reading))
                        .flatMap(Optional::stream))
                .containsExactly("sacct failed");
        answers.set(true);
        assertThat(readAt.apply(900)).isEmpty();
        assertThat(asked).containsExactly(List.of(-600L, 900L), List.of(-600L, 1500L));
    }

    @Test
    void anotherClusterIsNotRecordedButOneThatReplacesItsNodesBitByBitIs() {
        Connection far = Connection.of(Scheduler.HTCONDOR, "far.invalid", "", "");
        IntFunction<Reading> from = first -> Readings.of(
                Cluster.empty("pool")
                        .withNodes(new NodeTable(IntStream.range(first, first + 10)
                                .mapToObj(number -> new Node("w" + number, NodeSpec.UNKNOWN))
                                .toList())),
                start + first,
                List.of());
        workspace.site().remember(far, from.apply(0));
        assertThat(recorder.mismatch(workspace.origin(), far, from.apply(8))).isPresent();

        Readings.record(recorder, from.apply(4));

        assertThat(recorder.mismatch(workspace.origin(), far, from.apply(8))).isEmpty();
        assertThat(recorder.mismatch(workspace.origin(), far, from.apply(20))).isPresent();
    }

    @Test
    void aJobHasTheNameThatItWasGivenLastAndALaterLogAddsWhatTheFirstLacked() {
        Job waiting = job("7", "ann", JobState.QUEUED, start - 20, 0, 0, "");
        read(0, cluster, waiting);
        read(
                30,
                cluster,
                ListedJobs.of(
                        waiting.site(),
                        waiting.request().named("renamed", "ann"),
                        JobState.QUEUED,
                        "",
                        new JobTimes(start - 20, 0, 0, 3600),
                        List.of()));
        recorder.takeLogged(List.of(logged("8", "", Kind.FAILED, start - 9, start - 8, start - 7, List.of())));
        List<JobReport> fuller =
                List.of(logged("8", "bob", Kind.FAILED, start - 9, start - 8, start - 7, List.of("n101")));

        assertThat(List.of(recorder.takeLogged(fuller), recorder.takeLogged(fuller)))
                .containsExactly(1, 0);
        assertThat(cli.run("changes").out()).contains("job 7 (renamed) of ann was submitted");
        assertThat(Events.of(cli, "--user", "bob")).containsExactly("job-submitted 8", "job-started 8", "job-failed 8");
        assertThat(past.ofNode("n101", 5).failedJobs()).hasSize(1);
    }

    @Test
    void aJobWithATimeInTheFutureDoesNotHaveThePastThinned() {
        read(
                0,
                Readings.with(cluster, "n802", DRAINED),
                job("7", "ann", JobState.FAILED, start - 20, start - 10, start - 5, "n101"));
        List<String> events = Events.of(cli);
        Instant now = Instant.ofEpochSecond(start + 30);
        recorder.record(
                Readings.of(Readings.with(cluster, "n802", DRAINED), start + 1000 * DAY, List.of()),
                new Recorder.Timing(now, now),
                Optional.empty(),
                Readings.INTERVAL,
                Duration.ZERO);

        assertThat(Events.of(cli)).isEqualTo(events);
    }

    private static SourceFile answer(String command) {
        return new SourceFile(Path.of(command), "");
    }

    private void read(Recorder by, long seconds, Cluster real, SourceFile... answers) {
        Readings.record(
                by,
                new Reading(
                        Import.of(real),
                        List.of(),
                        List.of(),
                        Instant.ofEpochSecond(start + seconds),
                        new Reading.Output(List.of(answers), List.of(), true)));
    }

    @Test
    void anOldAnswerOfTheAccountingDoesNotUndoWhatAnotherRecorderSaw() {
        SourceFile nodes = answer("scontrol show nodes");
        SourceFile old = answer("sacctmgr");
        cluster = cluster.withRules(
                cluster.rules().with(RuleTable.QOS, new TreeMap<>(Map.of("normal", RuleValues.NONE))));
        Cluster changed = cluster.withRules(cluster.rules()
                .with(RuleTable.QOS, new TreeMap<>(Map.of("normal", RuleValues.NONE, "high", RuleValues.NONE))));
        read(recorder, 0, cluster, nodes, old);
        read(new Recorder(workspace.past()), 30, changed, nodes, answer("sacctmgr"));
        read(recorder, 60, cluster, nodes, old);
        read(recorder, 90, changed, nodes, answer("sacctmgr"));

        assertThat(Events.of(cli)).containsExactly("recording-started", "settings-changed");
    }

    @Test
    void whatACommandShowsAtItsFirstAnswerMayBeOldAndAnotherSchedulerIsFollowed() {
        Cluster tagged = TagEdits.add("new", List.of("n101")).applyTo(cluster);
        read(recorder, 0, cluster, answer("pbsnodes"));
        read(recorder, 30, tagged, answer("pbsnodes"), answer("qmgr"));
        read(recorder, 60, cluster, answer("scontrol show nodes"));

        assertThat(past.latest(ChangeFilter.since(start + 1), 5))
                .map(Change::message)
                .containsExactly(
                        "removed tag new: n101",
                        "added tag new: n101 (perhaps long before, since qmgr had never answered)");
    }

    @Test
    void aLinkOfATopologyIsNoCable() {
        Wiring wiring = cluster.wiring();
        read(0, cluster.withWiring(wiring.withLinks(List.of())));
        read(30, cluster.withWiring(wiring.withLinks(List.of(Link.parent("s2", "s1")))));

        assertThat(past.latest(ChangeFilter.since(start + 1), 5))
                .map(Change::message)
                .containsExactly("added link s1 - s2: s1 under s2");
    }

    @Test
    void aSilentNodeIsInTheSummaryAndAMistypedOneIsPointedOut() {
        read(
                0,
                Readings.with(
                        cluster,
                        "n802",
                        new Condition(Health.DOWN, "").withFlags(Set.of(Condition.Flag.NOT_RESPONDING))));

        assertThat(past.counts(0).text()).isEqualTo("1 case of nodes not responding.");
        assertThat(cli.run("changes", "--nodes", "n8o2").err()).contains("knows no node named n8o2");
        assertThat(cli.run("changes", "--nodes", "n101").err()).doesNotContain("knows no node");
    }
}
