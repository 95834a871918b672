package org.placewright.model.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.GeneratedWorkload;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.TimeBase;

class SessionTest {
    private Session session;

    @BeforeEach
    void open(@TempDir Path folder) {
        session =
                new Session(Workspace.open(Workspace.create(folder.resolve("site.db"), Sample.CUBE_16.load(), "test")));
    }

    @AfterEach
    void close() throws InterruptedException {
        session.close();
        assertThat(session.awaitClosed(Duration.ofMinutes(1))).isTrue();
    }

    @Test
    void aSnapshotKnowsPastUsageAndDependenciesThatAreOutOfView() {
        session.call(open -> open.apply(
                        Edit.ofSettings(settings -> settings.with(Settings.FAIR_SHARE, OptionalLong.of(86_400)))))
                .join();
        submit("-t 1");
        advance(120);
        submit("-t 1 --array 0-" + Simulation.FINISHED_IN_VIEW + " --hold");
        session.call(open -> open.jobs().act(JobAction.CANCEL, "2")).join();
        submit("-t 1 --hold -d afterany:1");

        Snapshot snapshot = session.latest();
        assertThat(snapshot.job(1)).isEmpty();
        assertThat(snapshot.engineState().finished().apply(1)).map(Job::id).containsExactly(1L);
        assertThat(snapshot.engineState().usage())
                .isNotEqualTo(PastUsage.EMPTY)
                .isEqualTo(session.call(open -> open.jobs().state().usage()).join());

        assertThat(session.longWork().bringIntoView(JobFilter.parse("state:completed")))
                .isOne();
        assertThat(session.latest().job(1)).isPresent();
    }

    @Test
    void thePastAllowsNoChange() {
        submit("-t 10");
        advance(3_600);

        Snapshot past = session.longWork().past(60);

        assertThat(past.jobs()).map(Job::state).containsExactly(JobState.RUNNING);
        assertThat(past.allows(JobAction.CANCEL, past.jobs().get(0))).isFalse();
        assertThat(past.editRefusal().orElseThrow().reason()).contains("this is the past");
        assertThat(session.latest().editRefusal()).isEmpty();
    }

    @Test
    void theForecastFollowsTheSnapshot() throws Exception {
        submit("-N16 --exclusive -t 10");
        submit("-N16 --exclusive -t 10");

        assertThat(awaitSnapshot(snapshot -> !snapshot.forecast().isEmpty())
                        .forecast()
                        .get(2L)
                        .started())
                .isEqualTo(600);

        advance(600);
        assertThat(session.latest().forecast()).isEmpty();
    }

    @Test
    void aSupersededAnalysisIsNeverRun() throws Exception {
        ExecutorService analysis = Executors.newSingleThreadExecutor();
        CountDownLatch gate = new CountDownLatch(1);
        var unused = analysis.submit(() -> gate.await(1, TimeUnit.MINUTES));
        Snapshot first = session.latest();
        Snapshot superseded = readOnly(Sample.CUBE_16.load());
        Snapshot newest = readOnly(Cluster.empty("newest"));
        CompletableFuture<Snapshot> published = new CompletableFuture<>();

        try (SnapshotPublisher publisher =
                new SnapshotPublisher(first, analysis, Executors.newSingleThreadExecutor())) {
            publisher.offer(superseded);
            publisher.afterPublishing(() -> published.complete(publisher.latest()));
            publisher.offer(newest);
            assertThat(publisher.latest()).isSameAs(first);
            gate.countDown();

            assertThat(published.get(1, TimeUnit.MINUTES)).isSameAs(newest);
            assertThat(superseded.design().isComplete()).isFalse();
        }
    }

    @Test
    void aCancelledFeedIsTakenBack() {
        Trace trace = new GeneratedWorkload(50, 0.9, 1).on(session.latest().cluster());
        Thread caller = Thread.currentThread();

        assertThatThrownBy(() -> session.await(open -> {
                    caller.interrupt();
                    while (!Thread.currentThread().isInterrupted()) {
                        Thread.onSpinWait();
                    }
                    return open.jobs().feed(trace);
                }))
                .isInstanceOf(CancellationException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(session.call(open -> open.jobs().toCome()).join()).isZero();
        assertThat(session.longWork().feed(trace)).isEqualTo(50);
        assertThat(session.latest().timeline().jobsToCome()).isPositive();
    }

    @Test
    void anAdvanceInSlicesGivesTheScheduleOfAWholeOne(@TempDir Path folder) {
        Trace trace = new GeneratedWorkload(30, 2, 1).on(session.latest().cluster());
        session.longWork().feed(trace);
        long slices = session.call(open -> {
                    long count = 0;
                    for (long left = 864_000; left > 0; count++) {
                        left -= open.jobs().advanceWhile(left, () -> false);
                    }
                    return count;
                })
                .join();

        try (Workspace whole =
                Workspace.open(Workspace.create(folder.resolve("whole.db"), Sample.CUBE_16.load(), "test"))) {
            whole.jobs().feed(trace);
            whole.jobs().advance(864_000);
            assertThat(session.latest().jobs()).isEqualTo(whole.jobs().inView());
        }
        assertThat(slices).isGreaterThan(30);
    }

    @Test
    void anImportThatWasMergedBeforeAnEditIsMergedAgain() {
        Cluster before = session.latest().cluster();
        Workspace.PreparedImport stale = session.call(open -> new Workspace.PreparedImport(
                        Import.of(before), open.versions().design(), open.revision()))
                .join();
        session.call(open -> open.apply(TagEdits.add("mine", before.nodes().names())))
                .join();

        Imports files =
                new Imports(List.of(), List.of(new SourceFile(Path.of("slurm.conf"), "NodeName=extra CPUs=4\n")));
        session.call(open -> open.importAgain(files, Optional.of(stale))).join();

        assertThat(session.latest().cluster().tag("mine")).isPresent();
        assertThat(session.latest().cluster().nodes().names()).contains("extra");
    }

    private static Snapshot readOnly(Cluster cluster) {
        return Snapshot.readOnly(
                Snapshot.Source.PAST,
                Design.of(cluster),
                1,
                TimeBase.SIMULATED,
                0,
                List.of(),
                List.of(),
                List.of(),
                new Snapshot.Timeline(List.of(), 0, 0));
    }

    private void submit(String options) {
        session.call(open -> open.jobs()
                        .submit(new JobScripts(open.cluster(), "ann")
                                .read(Optional.empty(), Submission.Syntax.SLURM, options)))
                .join();
    }

    private void advance(long seconds) {
        session.call(open -> open.jobs().advance(seconds)).join();
    }

    private Snapshot awaitSnapshot(Predicate<Snapshot> wanted) throws Exception {
        CompletableFuture<Snapshot> found = new CompletableFuture<>();
        Runnable look = () -> Optional.of(session.latest()).filter(wanted).ifPresent(found::complete);
        session.onSnapshot(look);
        look.run();
        return found.get(1, TimeUnit.MINUTES);
    }
}
