package org.placewright.model.workspace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.Import;
import org.placewright.model.format.merge.ImportHistory;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobRenaming;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.selection.Renaming;
import org.placewright.model.store.JobStore;
import org.placewright.model.store.PastStore;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.TimeBase;

/**
 * What a session can do that may take long. Each method blocks, so it belongs on a background thread, and interrupting that thread
 * cancels it. The workspace's own thread is used only for short steps, between which edits go ahead.
 */
public final class LongWork {

    /** How many stored jobs are looked at in one step. */
    private static final int SLICE = 2_000;

    private record PastDesign(
            long revision,
            Cluster cluster,
            List<Renaming> renamingsBack,
            TimeBase timeBase,
            Snapshot.Timeline timeline) {}

    private record ImportBase(Cluster cluster, ImportHistory memory, long designVersion, long revision) {}

    private record Present(Cluster cluster, Fabric fabric, EngineState state) {}

    private final Session session;
    private volatile @Nullable Design lastPast;

    LongWork(Session session) {
        this.session = session;
    }

    /** The cluster and its jobs as they were at an earlier time on the clock. */
    public Snapshot past(long time) {
        PastDesign then = session.await(open -> open.reading(() -> {
            long revision = open.revisionsUpTo(time, 1).get(0).id();
            return new PastDesign(
                    revision,
                    open.clusterAt(revision),
                    open.renamingsBackTo(revision),
                    open.timeBase(),
                    Session.timeline(open, time));
        }));
        List<Job> jobs = new ArrayList<>(session.await(
                open -> open.jobs().readStore(store -> store.finishedBy(time, Jobs.FINISHED_IN_THE_PAST))));
        for (JobStore.IdRange slice : slicesNewestFirst()) {
            jobs.addAll(session.await(open -> open.jobs().readStore(store -> store.unfinishedAt(time, slice))));
        }
        Design earlier = lastPast;
        Design design = (earlier != null ? earlier : session.latest().design())
                .updatedFor(then.cluster())
                .completed();
        lastPast = design;
        return Snapshot.readOnly(
                Snapshot.Source.PAST,
                design,
                then.revision(),
                then.timeBase(),
                time,
                jobs.stream()
                        .map(job -> JobRenaming.applyAll(then.renamingsBack(), job))
                        .sorted(Comparator.comparingLong(Job::id))
                        .toList(),
                List.of(),
                List.of(),
                then.timeline());
    }

    /** The real cluster's past. Each of its transactions is one step of the workspace's thread. */
    public PastStore.Access realPast() {
        return new PastStore.Access() {
            @Override
            public <T> T read(Function<PastStore, T> work) {
                return session.await(open -> open.past().read(work));
            }

            @Override
            public <T> T write(Function<PastStore, T> work) {
                return session.await(open -> open.past().write(work));
            }
        };
    }

    /** Adds the newest finished jobs that match to the snapshots, in place of the last search's. Returns how many. */
    public int bringIntoView(JobFilter filter) {
        List<Job> found = new ArrayList<>();
        for (JobStore.IdRange slice : filter.text().isEmpty() ? List.<JobStore.IdRange>of() : slicesNewestFirst()) {
            int wanted = Simulation.FINISHED_IN_VIEW - found.size();
            if (wanted == 0) {
                break;
            }
            found.addAll(session.await(open -> open.jobs()
                    .readStore(store ->
                            store.search(filter.test().and(job -> job.state().isFinished()), wanted, slice))));
        }
        Cancellation.check();
        session.showFound(List.copyOf(found));
        return found.size();
    }

    /** What the engine would do with a submission now. */
    public Explanation explain(Submission submission) {
        Present now = session.await(open -> open.reading(() -> new Present(
                open.cluster(), open.fabric(), open.jobs().detachedState(List.of(), List.of(submission.request())))));
        return new Explainer(new SchedulingContext(now.cluster(), now.fabric()), now.state()).explain(submission);
    }

    /** As {@link Jobs#feed}. This is one transaction, so edits do wait for it; cancelling takes all of it back. */
    public int feed(Trace trace) {
        int count = session.await(open -> open.jobs().feed(trace));
        return session.call(open -> count).join();
    }

    /** As {@link Workspace#importAgain}. It can be cancelled until it begins to write. */
    public Import importAgain(Imports files) {
        Optional<Workspace.PreparedImport> prepared = prepare(files::readInto);
        return session.call(open -> open.importAgain(files, prepared)).join();
    }

    /** As {@link Workspace#captureAgain}. It can be cancelled until it begins to write. */
    public Import captureAgain(Capture capture) {
        capture.requireSameCluster(session.await(Workspace::origin));
        Optional<Workspace.PreparedImport> prepared = prepare(capture::mergeInto);
        return session.call(open -> open.captureAgain(capture, prepared)).join();
    }

    private Optional<Workspace.PreparedImport> prepare(BiFunction<Cluster, ImportHistory, Import> merge) {
        ImportBase base = session.await(open -> open.reading(() ->
                new ImportBase(open.cluster(), open.imported(), open.versions().design(), open.revision())));
        Import result = merge.apply(base.cluster(), base.memory());
        Cancellation.check();
        return Optional.of(new Workspace.PreparedImport(result, base.designVersion(), base.revision()));
    }

    private List<JobStore.IdRange> slicesNewestFirst() {
        long end = session.await(open -> open.jobs().readStore(JobStore::nextId));
        return LongStream.iterate(end, to -> to > 1, to -> to - SLICE)
                .mapToObj(to -> new JobStore.IdRange(to - SLICE, to))
                .toList();
    }
}
