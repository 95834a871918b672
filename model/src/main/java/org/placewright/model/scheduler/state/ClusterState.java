package org.placewright.model.scheduler.state;

import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.Allocator;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.text.TimeBase;

/** All that a stage may look at: the clock, the jobs, the reservations, past usage, and what is free. */
public final class ClusterState {
    private final Allocator allocator;
    private final ReservationCalendar calendar;
    private final RunningJobs running;
    private final JobTable jobs;
    private final UsageLedger ledger;
    private final TimeBase timeBase;
    private long now;

    /** The requirements that have not fitted since a job last started or ended. */
    private final Set<NodeRequirements> misfits = Collections.newSetFromMap(new IdentityHashMap<>());

    private long misfitsAsOf;

    /** No job runs in it yet. */
    public ClusterState(
            Allocator allocator,
            FreeResources idle,
            ReservationCalendar calendar,
            JobTable jobs,
            UsageLedger ledger,
            TimeBase timeBase,
            long now) {
        this.allocator = allocator;
        this.calendar = calendar;
        this.jobs = jobs;
        this.ledger = ledger;
        this.timeBase = timeBase;
        this.now = now;
        running = new RunningJobs(idle);
    }

    public Allocator allocator() {
        return allocator;
    }

    public ReservationCalendar calendar() {
        return calendar;
    }

    public RunningJobs running() {
        return running;
    }

    public FreeResources free() {
        return running.free();
    }

    public JobTable jobs() {
        return jobs;
    }

    public UsageLedger ledger() {
        return ledger;
    }

    public TimeBase timeBase() {
        return timeBase;
    }

    public long now() {
        return now;
    }

    public void setNow(long time) {
        now = time;
    }

    /** Of requests that differ only in their time limit or their user, one is tried. */
    public Optional<Allocation> allocateNow(ResolvedRequest request) {
        if (!calendar.isEmpty() || request.placementWait().until() > now) {
            return allocate(request, free(), now, new BitSet());
        }
        if (misfitsAsOf != running.changes() && !misfits.isEmpty()) {
            misfits.clear();
        }
        misfitsAsOf = running.changes();
        if (misfits.contains(request.requirements())) {
            return Optional.empty();
        }
        Optional<Allocation> allocation = allocator.allocate(request.requirements(), free());
        if (allocation.isEmpty()) {
            misfits.add(request.requirements());
        }
        return allocation;
    }

    /** From what would be free at some time, keeping clear of other jobs' reservations. */
    public Optional<Allocation> allocate(ResolvedRequest request, FreeResources then, long start, BitSet avoided) {
        BitSet closed = calendar.closedTo(request, start);
        closed.or(avoided);
        return allocator.allocate(
                request.requirements(), request.placementWait().at(start), then, closed);
    }

    /** The later instants at which a request might come to fit though no job ends. */
    public NavigableSet<Long> wakeUps(ResolvedRequest request) {
        NavigableSet<Long> times = new TreeSet<>(calendar.edgesAfter(now));
        if (request.placementWait().until() > now) {
            times.add(request.placementWait().until());
        }
        return times;
    }
}
