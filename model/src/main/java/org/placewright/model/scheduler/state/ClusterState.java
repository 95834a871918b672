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
import org.placewright.model.scheduler.nodes.PlacementWait;
import org.placewright.model.scheduler.pbs.LimitUse;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.slurm.Cap;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.text.TimeBase;

/** All that a stage may look at: the clock, the jobs, the reservations, past usage, and what is free. */
public final class ClusterState {
    private final Allocator allocator;
    private final ReservationCalendar calendar;
    private final FreeResources idle;
    private final RunningJobs running;
    private final JobTable jobs;
    private final UsageLedger ledger;
    private final Optional<AccountUse> accounts;
    private final TimeBase timeBase;
    private long now;

    /** The requirements that have not fitted since a job last started or ended. */
    private final Set<NodeRequirements> misfits = Collections.newSetFromMap(new IdentityHashMap<>());

    private long misfitsAsOf;

    /** No job runs in it yet. What is free lacks only what the real cluster uses for jobs that it does not list. */
    public ClusterState(
            Allocator allocator,
            FreeResources idle,
            ReservationCalendar calendar,
            JobTable jobs,
            UsageLedger ledger,
            Optional<SlurmSite> slurm,
            Optional<PbsSite> pbs,
            TimeBase timeBase,
            long now) {
        this.allocator = allocator;
        this.calendar = calendar;
        this.jobs = jobs;
        this.ledger = ledger;
        this.timeBase = timeBase;
        this.now = now;
        accounts = slurm.map(site -> new AccountUse(site, ledger));
        this.idle = idle;
        running = new RunningJobs(new FreeResources(idle), accounts, pbs.map(LimitUse::ofRunning));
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

    /** What is free while no job runs. Callers must not change it. */
    public FreeResources idle() {
        return idle;
    }

    public JobTable jobs() {
        return jobs;
    }

    public UsageLedger ledger() {
        return ledger;
    }

    /** Present on a Slurm site. */
    public Optional<AccountUse> accounts() {
        return accounts;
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
        if (dependsOnMoreThanRoom(request, now)) {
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

    /** Whether a reservation, a wait for a good place or the other jobs have a say in where it lies if it starts then. */
    public boolean dependsOnMoreThanRoom(ResolvedRequest request, long start) {
        return calendar.concerns(request, start)
                || request.placementWait().until() > start
                || keepsApart(request)
                || heldByItsGroup(request).isPresent();
    }

    /** From what would be free at some time, keeping clear of other jobs' reservations. */
    public Optional<Allocation> allocate(ResolvedRequest request, FreeResources then, long start, BitSet avoided) {
        BitSet closed = calendar.closedTo(request, start);
        closed.or(avoided);
        if (keepsApart(request)) {
            Charge charge = request.charge().orElseThrow();
            charge.exclusion().close(closed, charge.party(), start, running, accounts.orElseThrow());
        }
        PlacementWait wait = request.placementWait().at(start);
        NodeRequirements needs = request.requirements();
        Optional<Allocation> anywhere = allocator.allocate(needs, wait, then, closed);
        return heldByItsGroup(request)
                .filter(any -> start == now && anywhere.isPresent())
                .flatMap(held -> {
                    BitSet others = (BitSet) needs.nodes().clone();
                    others.andNot(held);
                    others.or(closed);
                    return allocator.allocate(needs, wait, then, others);
                })
                .filter(own -> own.nodes().length
                                >= Math.min(
                                        anywhere.orElseThrow().nodes().length,
                                        needs.demands().stream()
                                                .mapToInt(Demand::wantedNodes)
                                                .sum())
                        && allocator.heaviestWeight(needs, own)
                                <= allocator.heaviestWeight(needs, anywhere.orElseThrow()))
                .or(() -> anywhere);
    }

    /** Under a limit on a group's nodes, Slurm prefers those that the group has already to others of the same weight. */
    private Optional<BitSet> heldByItsGroup(ResolvedRequest request) {
        if (request.charge().isPresent() && !request.charge().get().takesWholeNodes()) {
            for (Cap cap : request.charge().get().payer().caps()) {
                if (cap.measure() == Cap.Measure.TRES && cap.tres().equals("node")) {
                    return Optional.of(accounts.orElseThrow().group(cap).nodes());
                }
            }
        }
        return Optional.empty();
    }

    private boolean keepsApart(ResolvedRequest request) {
        return request.charge().isPresent()
                && (request.charge().get().exclusion() != Exclusion.NONE
                        || !accounts.orElseThrow().keptApart().isEmpty());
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
