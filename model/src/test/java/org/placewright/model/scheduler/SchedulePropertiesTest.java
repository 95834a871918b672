package org.placewright.model.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Share;
import org.placewright.model.job.Submission;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Workspace;

class SchedulePropertiesTest {
    private static final int JOBS = 40;

    private final Map<Long, Job> jobs = new TreeMap<>();
    private Cluster cluster;
    private Engine engine;

    private void start(Cluster value, EngineState state) {
        cluster = value;
        engine = new Engine(SchedulingContext.of(value), state, job -> jobs.put(job.id(), job));
        pass();
    }

    private void pass() {
        engine.schedule();
        engine.explainWaiting();
    }

    private Job submit(Request request) {
        long id = jobs.size() + 1L;
        engine.submit(Job.queued(id, request, engine.now()));
        pass();
        return jobs.get(id);
    }

    private static String anySettings(RandomJobs random) {
        return "policy: " + Words.of(random.oneOf(Policy.values())) + random.oneOf("", "\nfairShare: 10m");
    }

    @Property(tries = 80, seed = "1")
    void amidFailuresNothingIsGivenTwiceEveryPlacementMeetsItsRequestAndNoJobIsLost(@ForAll long seed) {
        RandomJobs random = new RandomJobs(seed);
        jobs.clear();
        Cluster repaired = random.cluster(anySettings(random));
        start(repaired, EngineState.IDLE);
        for (int i = 0; i < JOBS; i++) {
            submit(random.request(cluster));
            if (random.below(4) == 0) {
                start(
                        RandomEdits.attempt(random.healthChange(), cluster),
                        engine.state().withReservations(List.of()).withoutPromises());
            }
            engine.advanceTo(engine.now() + random.below(15));
            assertWithinHardware();
            engine.jobs().stream()
                    .filter(job -> job.state() == JobState.RUNNING)
                    .forEach(job -> {
                        assertMeetsItsRequest(job);
                        assertHasItsNodesAndTheirCables(job);
                    });
        }
        start(repaired, engine.state().withReservations(List.of()).withoutPromises());
        engine.advanceTo(1_000_000);
        assertThat(jobs.values())
                .hasSize(JOBS)
                .allMatch(job -> job.state().isFinished() || job.state() == JobState.BLOCKED);
        jobs.values().stream().filter(job -> job.run().isPresent()).forEach(this::assertMeetsItsRequest);
    }

    @Property(tries = 150, seed = "2")
    void backfillNeverDelaysAReservedStart(@ForAll long seed) {
        RandomJobs random = new RandomJobs(seed);
        jobs.clear();
        Policy policy = random.oneOf(Policy.EASY, Policy.CONSERVATIVE);
        start(random.cluster("policy: " + Words.of(policy)), EngineState.IDLE);
        Map<Long, Long> promised = new HashMap<>();
        for (int i = 0; i < JOBS; i++) {
            submit(random.request(cluster));
            engine.jobs().stream()
                    .filter(job -> job.state() == JobState.QUEUED)
                    .limit(policy == Policy.EASY ? 1 : JOBS)
                    .forEach(job -> promised.merge(
                            job.id(),
                            policy == Policy.EASY
                                    ? startWithoutBackfill(job)
                                    : job.promise().orElseThrow().started(),
                            Math::min));
            engine.advanceTo(engine.now() + random.below(10));
        }
        engine.advanceTo(1_000_000);
        promised.forEach(
                (id, start) -> assertThat(jobs.get(id).run().orElseThrow().started())
                        .as("%s", jobs.get(id))
                        .isLessThanOrEqualTo(start));
    }

    /** If no other job started, and those that run took all their time. */
    private long startWithoutBackfill(Job first) {
        List<Job> kept = engine.jobs().stream()
                .filter(job -> job.state() == JobState.RUNNING || job.id() == first.id())
                .map(Job::withUnknownEnd)
                .toList();
        Map<Long, Job> after = new HashMap<>();
        new Engine(SchedulingContext.of(cluster), engine.state().withJobs(kept), job -> after.put(job.id(), job))
                .advanceTo(1_000_000);
        return after.get(first.id()).run().orElseThrow().started();
    }

    @Property(tries = 60, seed = "3")
    void nowStartsAndNeverDoesNotEvenOnTheEmptyCluster(@ForAll long seed) {
        RandomJobs random = new RandomJobs(seed);
        jobs.clear();
        Cluster repaired = random.cluster(anySettings(random));
        start(RandomEdits.attempt(random.healthChange(), repaired), EngineState.IDLE);
        for (int i = 0; i < JOBS / 2; i++) {
            Request request = random.request(cluster);
            Explanation said =
                    new Explainer(SchedulingContext.of(cluster), engine.state()).explain(Submission.of(request));
            Job job = submit(request);
            assertThat(job.state() == JobState.RUNNING)
                    .as("%s", request)
                    .isEqualTo(said.verdict() == Explanation.Verdict.NOW);
            assertThat(said.nodes()).containsAll(job.nodes());
            Engine empty = new Engine(SchedulingContext.of(repaired), EngineState.IDLE, any -> {});
            empty.submit(Job.queued(1, request, 0));
            empty.schedule();
            assertThat(empty.jobs().get(0).state() != JobState.RUNNING)
                    .as("%s", request)
                    .isEqualTo(said.verdict() == Explanation.Verdict.NEVER);
            engine.advanceTo(engine.now() + random.below(15));
            // As a workspace does. Only then has the state the promises of the latest pass.
            engine.explainWaiting();
        }
    }

    @Example
    void anEngineThatHasRunForLongGivesTheNodesThatWereExplained() {
        nowStartsAndNeverDoesNotEvenOnTheEmptyCluster(2277);
    }

    @Property(tries = 15, seed = "4")
    void stoppingAndReopeningChangesNoSchedule(@ForAll long seed) throws IOException {
        assertThat(history(seed, true)).isEqualTo(history(seed, false));
    }

    private static List<Job> history(long seed, boolean reopening) throws IOException {
        RandomJobs random = new RandomJobs(seed);
        Path path = Files.createTempFile("placewright", ".db");
        Files.delete(path);
        Workspace workspace = Workspace.open(Workspace.create(path, random.cluster(anySettings(random)), "test"));
        try {
            workspace
                    .jobs()
                    .reserve(new Reservation(
                            "power", Reservation.Kind.MAINTENANCE, List.of("n1", "n4"), 200, 260, List.of()));
            for (int i = 0; i < JOBS / 2; i++) {
                Request request = random.request(workspace.cluster());
                workspace
                        .jobs()
                        .submit(
                                i > 0 && random.below(5) == 0
                                        ? request.with(new JobOption.Dependencies(
                                                List.of(new Dependency(
                                                        random.oneOf(Dependency.Kind.AFTEROK, Dependency.Kind.AFTER),
                                                        1 + random.below(i))),
                                                false))
                                        : request.with(
                                                new JobOption.MaxSwitches(1 + random.below(6), OptionalLong.of(40))));
                Edit change = random.healthChange();
                if (random.below(4) == 0
                        && !RandomEdits.attempt(change, workspace.cluster()).equals(workspace.cluster())) {
                    workspace.apply(change);
                }
                if (reopening) {
                    workspace.close();
                    workspace = Workspace.open(path);
                }
                workspace.jobs().advance(1 + random.below(25));
            }
            workspace.jobs().advance(100_000);
            return workspace.jobs().all();
        } finally {
            workspace.close();
            Files.delete(path);
        }
    }

    private void assertWithinHardware() {
        engine.jobs().stream()
                .flatMap(job -> job.run().stream())
                .flatMap(run -> run.shares().stream())
                .collect(Collectors.groupingBy(Share::node))
                .forEach((node, shares) -> {
                    Hardware hardware = Fixtures.spec(cluster, node).hardware();
                    assertThat(shares.stream().mapToInt(Share::cores).sum()).isLessThanOrEqualTo(hardware.cores());
                    assertThat(shares.stream()
                                    .mapToLong(share -> share.held().amount(MEMORY))
                                    .sum())
                            .isLessThanOrEqualTo(hardware.memoryMiB());
                    assertThat(gpus(shares, "")).isLessThanOrEqualTo(hardware.amount(GPUS));
                });
    }

    private void assertHasItsNodesAndTheirCables(Job job) {
        assertThat(job.nodes())
                .noneMatch(node ->
                        cluster.nodes().get(cluster.nodes().indexOf(node)).health() == Health.DOWN);
        assertThat(Connectivity.working(cluster, Fabric.of(cluster))
                        .joins(cluster.nodes().named(job.nodes())))
                .as("%s", job)
                .isTrue();
    }

    private void assertMeetsItsRequest(Job job) {
        Request request = job.request();
        List<Share> shares = job.run().orElseThrow().shares();
        List<Chunk> chunks = request.chunks();
        assertThat(job.nodes())
                .doesNotHaveDuplicates()
                .isSubsetOf(matching("queue:" + job.queue() + " & (" + request.constraint() + ")"))
                .hasSizeLessThanOrEqualTo(cluster.requireQueue(job.queue())
                        .get(Settings.MAX_NODES)
                        .orElse(99));
        assertThat(shares.stream().mapToLong(Share::cores).sum())
                .isGreaterThanOrEqualTo(chunks.stream().mapToLong(Chunk::cores).sum());
        assertThat(shares.stream()
                        .mapToLong(share -> share.held().amount(MEMORY))
                        .sum())
                .isGreaterThanOrEqualTo(Chunk.total(chunks).amount(MEMORY));
        assertThat(gpus(shares, "")).isGreaterThanOrEqualTo(Chunk.total(chunks).amount(GPUS));
        for (Chunk chunk : chunks) {
            Resources least = chunk.smallestShare();
            assertThat(shares.stream()
                            .filter(share ->
                                    matching(chunk.constraint().toString()).contains(share.node())
                                            && share.cores() >= least.cores()
                                            && share.held().amount(MEMORY) >= least.amount(MEMORY)
                                            && gpus(List.of(share), least.type(GPUS)) >= least.amount(GPUS)))
                    .as("%s", job)
                    .hasSizeBetween(
                            chunk.leastNodes(),
                            chunks.size() == 1 ? chunk.packing().mostNodes() : JOBS);
        }
        if (request.needsWholeNodes()) {
            assertThat(shares)
                    .allMatch(share -> share.cores()
                            == Fixtures.spec(cluster, share.node()).hardware().cores());
        }
        request.option(JobOption.RequiredNodes.class)
                .ifPresent(named -> assertThat(job.nodes()).containsAll(named.nodes()));
        request.option(JobOption.AllOnOneOf.class)
                .ifPresent(among -> assertThat(among.alternatives())
                        .anyMatch(one -> matching(one.toString()).containsAll(job.nodes())));
    }

    private List<String> matching(String selection) {
        return cluster.nodes().names(cluster.select(selection));
    }

    private static long gpus(List<Share> shares, String type) {
        return shares.stream()
                .flatMap(share -> share.held().amounts(GPUS).stream())
                .filter(gpu -> type.isEmpty() || gpu.type().equals(type))
                .mapToLong(Amount::count)
                .sum();
    }
}
