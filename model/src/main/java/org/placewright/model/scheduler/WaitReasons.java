package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.job.Run;
import org.placewright.model.job.WaitCause;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.Booking;
import org.placewright.model.scheduler.nodes.PlacementWait;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** Puts in words what the latest pass decided for a job that it did not start. */
record WaitReasons(
        ClusterState state, Map<Long, Booking> promises, long latestPass, Map<JobClass, Optional<Reason>> limits) {
    /** So many waiting jobs get a reason that takes a trial placement to find. */
    private static final int CLOSELY_EXPLAINED = 200;

    /** Further back a job is only said to be behind, so that one start does not change the reasons of thousands. */
    static final int EXPLAINED = 1_000;

    private static final Reason BEHIND = Reason.of(Reason.Code.BEHIND, WaitCause.PRIORITY.words());

    /** The position is how many eligible jobs stand before it. */
    Reason of(WaitingJob job, int position) {
        JobClass like = job.jobClass;
        ResolvedRequest first = like.options().get(0);
        Optional<Reason> limit = like.eligibility.limits().isEmpty()
                ? Optional.empty()
                : limits.computeIfAbsent(
                        like, any -> like.allowedNow(state).isEmpty() ? like.delay(first, state) : Optional.empty());
        if (limit.isPresent()) {
            return limit.get();
        }
        Optional<Reservation> ahead =
                first.reservation().filter(own -> !own.isFlexible() && own.startAt(state.now()) > state.now());
        if (ahead.isPresent()) {
            return Reason.of(
                    Reason.Code.WINDOW,
                    ahead.get().label() + " starts at "
                            + state.timeBase().format(ahead.get().startAt(state.now())));
        }
        if (position >= EXPLAINED
                && (like.eligibility.limits().isEmpty() || first.charge().isPresent())) {
            return BEHIND;
        }
        Optional<Reason> found =
                job.pass == latestPass && position < CLOSELY_EXPLAINED ? job.reason.get() : Optional.empty();
        if (found.isPresent()) {
            return found.get();
        }
        Backfill.Wait decision = job.pass == latestPass ? job.decision : Backfill.Wait.BEHIND;
        // A trial placement tells a lack of room from room that the job may not use.
        boolean closely = position < CLOSELY_EXPLAINED;
        boolean hasRoom = closely
                ? like.options().stream()
                        .anyMatch(option -> state.allocateNow(option).isPresent())
                : decision.cause() != Backfill.Cause.RESOURCES
                        && like.cores <= state.free().freeCores();
        if (hasRoom) {
            return decision.cause() == Backfill.Cause.BEHIND && !promises.containsKey(job.id)
                    ? BEHIND
                    : wouldDelay(decision.protectedStart());
        }
        return (closely ? withoutRoom(first) : Optional.<Reason>empty()).orElseGet(() -> busy(first));
    }

    private Reason wouldDelay(long start) {
        return Reason.of(
                Reason.Code.RESERVED,
                "starting it now would delay " + (start == 0 ? "a job that waits before it" : "the first waiting job")
                        + (start > 0 && start < Run.FOREVER
                                ? ", which is to start at " + state.timeBase().format(start)
                                : ""));
    }

    private static Reason busy(ResolvedRequest request) {
        return Reason.of(
                Reason.Code.BUSY,
                request.requirements().demands().stream()
                                .anyMatch(demand -> demand.partition().topology() instanceof Topology.Blocks
                                        && demand.leastNodes() > 1)
                        ? "running jobs leave too few suitable nodes free within blocks that it may span"
                        : request.requirements().regions().stream()
                                        .anyMatch(region -> !region.name().isEmpty())
                                ? "running jobs leave too little free within any one of the groups that it must lie in"
                                : WaitCause.RESOURCES.words());
    }

    private Optional<Reason> withoutRoom(ResolvedRequest request) {
        PlacementWait wait = request.placementWait();
        if (wait.until() > state.now()
                && state.allocateNow(request.withoutPlacementWait()).isPresent()) {
            return Optional.of(Reason.of(
                    Reason.Code.SWITCHES,
                    "it waits until " + state.timeBase().format(wait.until()) + " for " + wait.place()));
        }
        return Optional.of(request)
                .filter(any -> state.calendar().overlaps(request, state.now()))
                .flatMap(any -> state.allocator().allocate(request.requirements(), state.free()))
                .flatMap(otherwise -> state.calendar().firstInTheWay(request, state.now(), otherwise.nodes()))
                .map(other -> new Reason(
                        Reason.Code.WINDOW,
                        "it would run into " + other.label() + ", " + other.period(state.timeBase()),
                        other.nodes()));
    }

    List<WaitingJob> ahead(WaitingJobs waiting, long id) {
        BitSet nodes = new BitSet();
        waiting.find(id)
                .ifPresent(own -> own.jobClass
                        .options()
                        .forEach(option -> nodes.or(option.requirements().nodes())));
        return waiting.pending().entries().stream()
                .takeWhile(other -> other.id != id)
                .filter(other -> other.jobClass.options().stream()
                                .anyMatch(
                                        option -> option.requirements().nodes().intersects(nodes))
                        && !other.jobClass.allowedNow(state).isEmpty())
                .toList();
    }
}
