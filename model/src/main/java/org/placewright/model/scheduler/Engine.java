package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Placement;
import org.placewright.model.cluster.Policy;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;

/**
 * The embedded scheduler. It is deterministic, and its clock moves only when told. Every change to a job goes to the
 * listener. A pass visits the waiting jobs by queue priority and then by arrival, and is linear in their number.
 */
public final class Engine {
    private static final BitSet NO_NODES = new BitSet();

    private final Cluster cluster;
    private final Fabric fabric;
    private final Consumer<Job> listener;
    private final List<Lane> lanes;
    private final Allocator allocator;
    private final Admission admission;
    private final Pool pool;
    private final NavigableSet<Active> byEnd = new TreeSet<>(Active.BY_END);
    private final NavigableSet<Active> byDeadline = new TreeSet<>(Active.BY_DEADLINE);
    private final List<Waiting> waiting = new ArrayList<>();
    private final List<Waiting> parked = new ArrayList<>();
    private final Map<Long, Job> blocked = new TreeMap<>();
    private long now;
    private long passes;

    public Engine(Cluster cluster, Fabric fabric, long now, Consumer<Job> listener) {
        this.cluster = cluster;
        this.fabric = fabric;
        this.now = now;
        this.listener = listener;
        lanes = Lane.of(cluster);
        allocator = new Allocator(fabric);
        admission = new Admission(cluster, fabric, lanes, allocator.placer(Placement.COMPACT));
        pool = new Pool(cluster.nodes());
    }

    public long now() {
        return now;
    }

    /** Takes in a new job, or one that was waiting or running before. It starts no job; {@link #schedule} does. */
    public void add(Job job) {
        if (job.state() == JobState.RUNNING) {
            resume(job);
            return;
        }
        Admission.Verdict verdict = admission.judge(job.request());
        if (verdict instanceof Admission.Never never) {
            blocked.put(job.id(), changed(job, job.waiting(JobState.BLOCKED, never.reason())));
        } else if (verdict instanceof Admission.Possible possible) {
            Waiting entry = new Waiting(
                    job.state() == JobState.QUEUED ? job : changed(job, job.waiting(JobState.QUEUED, "")),
                    possible.demand());
            List<Waiting> list = entry.isParked() ? parked : waiting;
            int at = list.size();
            while (at > 0 && entry.goesBefore(list.get(at - 1))) {
                at--;
            }
            list.add(at, entry);
        }
    }

    /** Whether a request could start once the cluster is idle, with its nodes in their present health. */
    public boolean canRun(Request request) {
        return admission.judge(request) instanceof Admission.Possible possible
                && !possible.demand().needsRepair();
    }

    private void resume(Job job) {
        List<String> lost = job.nodes().stream()
                .filter(name -> !cluster.nodes().has(name)
                        || cluster.nodes().get(cluster.nodes().indexOf(name)).health() == Health.DOWN)
                .toList();
        if (lost.isEmpty()) {
            occupy(job, Grant.of(job.run().orElseThrow().shares(), cluster.nodes()));
        } else {
            listener.accept(job.finished(JobState.FAILED, now, "it lost " + HostList.brief(lost)));
        }
    }

    /** Ends a waiting or running job; false if there is none with this id. */
    public boolean cancel(long id) {
        Optional<Job> found = jobs().stream().filter(job -> job.id() == id).findFirst();
        found.ifPresent(job -> {
            blocked.remove(id);
            waiting.removeIf(entry -> entry.job.id() == id);
            parked.removeIf(entry -> entry.job.id() == id);
            byEnd.stream().filter(active -> active.job().id() == id).findFirst().ifPresent(this::vacate);
            listener.accept(job.finished(JobState.CANCELLED, now, ""));
        });
        return found.isPresent();
    }

    /** When the next running job ends, or {@link Run#FOREVER}. */
    public long nextEnd() {
        return byEnd.isEmpty() ? Run.FOREVER : byEnd.first().end();
    }

    /** Moves the clock, with a pass at each instant at which jobs end. */
    public void advanceTo(long time) {
        if (advanceWithoutLastPass(time)) {
            schedule();
        }
    }

    /** As {@link #advanceTo}, but leaves the pass at the final instant to the caller, who has arrivals to add first. */
    boolean advanceWithoutLastPass(long time) {
        boolean due = false;
        while (nextEnd() <= time && !byEnd.isEmpty()) {
            now = nextEnd();
            while (nextEnd() == now && !byEnd.isEmpty()) {
                finish(byEnd.first());
            }
            due = now == time;
            if (!due) {
                schedule();
            }
        }
        now = time;
        return due;
    }

    /** One scheduling pass. */
    public void schedule() {
        passes++;
        boolean[] heldBack = new boolean[lanes.size()];
        boolean[] stuck = new boolean[lanes.size()];
        int open = lanes.size();
        Waiting first = null;
        Reservation reservation = null;
        int kept = 0;
        int next = 0;
        while (next < waiting.size() && open > 0 && (first == null || pool.freeCores() > 0)) {
            Waiting entry = waiting.get(next++);
            Lane lane = entry.demand.lane();
            Optional<Grant> grant = Optional.empty();
            entry.pass = passes;
            entry.cause = heldBack[lane.index()] ? Waiting.Cause.BEHIND : Waiting.Cause.RESOURCES;
            if (entry.cause == Waiting.Cause.RESOURCES && entry.cores <= pool.freeCores()) {
                if (first == null) {
                    grant = allocator.allocate(entry.demand, pool, NO_NODES);
                } else {
                    reservation = reservation != null
                            ? reservation
                            : new Reservation(first.demand, pool, byDeadline, fabric, allocator);
                    entry.cause = Waiting.Cause.RESERVED;
                    grant = reservation.rulesOut(entry.cores, now + entry.limitSeconds)
                            ? grant
                            : reservation.backfill(entry.demand, pool, now);
                }
            }
            if (grant.isPresent()) {
                start(entry, grant.get());
                continue;
            }
            waiting.set(kept++, entry);
            if (!stuck[lane.index()] && lane.policy() != Policy.GREEDY) {
                stuck[lane.index()] = true;
                first = first == null ? entry : first;
                open -= holdBack(lane, heldBack);
            }
        }
        waiting.subList(kept, next).clear();
    }

    /** Closes the first-come-first-served queues that share nodes with a stuck one, and returns how many. */
    private int holdBack(Lane stuck, boolean[] heldBack) {
        int closed = 0;
        for (Lane lane : lanes) {
            if (lane.policy() == Policy.FCFS
                    && !heldBack[lane.index()]
                    && lane.nodes().intersects(stuck.nodes())) {
                heldBack[lane.index()] = true;
                closed++;
            }
        }
        return closed;
    }

    /** Gives each waiting job the reason that the latest pass found. Before any pass, restored jobs keep theirs. */
    public void explainWaiting() {
        if (passes == 0) {
            return;
        }
        for (Waiting entry : Stream.concat(waiting.stream(), parked.stream()).toList()) {
            // The pass does not look at nodes for a job that the reservation rules out, and there may be none anyway.
            if (entry.cause == Waiting.Cause.RESERVED
                    && entry.pass == passes
                    && allocator.allocate(entry.demand, pool, NO_NODES).isEmpty()) {
                entry.cause = Waiting.Cause.RESOURCES;
            }
            entry.job = changed(entry.job, entry.job.waiting(JobState.QUEUED, entry.reason(passes)));
        }
    }

    /** Every job that has not finished, by id. */
    public List<Job> jobs() {
        return Stream.of(
                        byEnd.stream().map(Active::job),
                        waiting.stream().map(entry -> entry.job),
                        parked.stream().map(entry -> entry.job),
                        blocked.values().stream())
                .flatMap(jobs -> jobs)
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }

    private void start(Waiting entry, Grant grant) {
        Job job = entry.job.running(new Run(
                now,
                entry.demand.deadline(now),
                grant.shares(cluster.nodes()),
                fabric.meanHops(grant.nodes()).orElseThrow()));
        occupy(job, grant);
        listener.accept(job);
    }

    private void finish(Active active) {
        vacate(active);
        listener.accept(
                active.overruns()
                        ? active.job().finished(JobState.TIMEOUT, now, "it reached its time limit")
                        : active.job().finished(JobState.COMPLETED, now, ""));
    }

    private void occupy(Job job, Grant grant) {
        Active active = Active.of(job, grant);
        pool.take(grant);
        byEnd.add(active);
        byDeadline.add(active);
    }

    private void vacate(Active active) {
        pool.release(active.grant());
        byEnd.remove(active);
        byDeadline.remove(active);
    }

    private Job changed(Job before, Job after) {
        if (!before.equals(after)) {
            listener.accept(after);
        }
        return after;
    }
}
