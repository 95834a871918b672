package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.Timetable;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SchedulerParameters;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.text.Cancellation;

/**
 * One pass of Slurm's backfill scheduler. In their order, each job starts if it can without running into a booking, and is
 * otherwise booked on the {@link Timetable} at its earliest start.
 *
 * <p>Bookings do not outlive the pass, so they matter only to a later job that has room now. They are therefore made only when such a
 * job is met, and only until one of them rules it out or none that is left could begin before it ends. On a full cluster most passes book few jobs or none.
 */
final class BackfillLoop {
    private static final int STEPS_FOR_AN_EFFORT = 4;

    /** What one of the limits on tries counts. The parts that do not narrow it are empty. */
    private record Tries(String user, int queue, String association) {}

    private final WaitingJobs waiting;
    private final ClusterState state;
    private final SchedulerParameters parameters;
    private final StartAttempts attempts;
    private final Timetable timetable;
    private final UnbookedJobs unbooked = new UnbookedJobs();
    private final Map<Tries, Integer> tries = new HashMap<>();
    private final Map<Long, Integer> waitingOfArray = new HashMap<>();
    private final Map<Integer, Integer> bookedIn = new HashMap<>();

    /** The classes of which a job was found no start within the window. */
    private final Set<ResolvedRequest> beyondWindow = Collections.newSetFromMap(new IdentityHashMap<>());

    private final boolean limitsTries;

    BackfillLoop(
            WaitingJobs waiting,
            ClusterState state,
            SchedulerParameters parameters,
            StartAttempts attempts,
            Timetable timetable) {
        this.waiting = waiting;
        this.state = state;
        this.parameters = parameters;
        this.attempts = attempts;
        this.timetable = timetable;
        limitsTries = parameters.mostTestedOfUser()
                        + parameters.mostTestedOfPartition()
                        + parameters.mostTestedOfUserInPartition()
                        + parameters.mostTestedOfAssociation()
                > 0;
    }

    /** Returns whether a further pass would look at jobs that this one did not reach. */
    boolean run() {
        long cannotStart = waiting.newStamp();
        int mostTested = parameters.mostTested();
        int mostStarted = parameters.mostStarted() > 0 ? parameters.mostStarted() : Integer.MAX_VALUE;
        int mostOfArray = Math.max(1, parameters.mostBookedOfArray());
        int tested = 0;
        int started = 0;
        long fullArray = 0;
        boolean isCut = false;
        for (WaitingJob job : waiting.pending()) {
            if (tested >= mostTested || started >= mostStarted || !attempts.hasRoom()) {
                isCut = true;
                break;
            }
            attempts.addEffort(1);
            if (job.hasStarted || (job.array != 0 && job.array == fullArray)) {
                continue;
            }
            if (job.array != 0 && waitingOfArray.getOrDefault(job.array, 0) >= mostOfArray) {
                fullArray = job.array;
                continue;
            }
            JobClass like = job.jobClass;
            boolean mayStart = like.decidedAt != cannotStart;
            for (ResolvedRequest option : attempts.allowed(like)) {
                if (!job.hasStarted && (!limitsTries || isWithinTries(option))) {
                    tested++;
                    tryToStart(job, option, mayStart);
                }
            }
            if (job.hasStarted) {
                started++;
            } else {
                like.decidedAt = cannotStart;
                if (job.array != 0) {
                    waitingOfArray.merge(job.array, 1, Integer::sum);
                }
            }
        }
        attempts.addEffort(timetable.steps() / STEPS_FOR_AN_EFFORT);
        return started > 0 && (isCut || limitsTries);
    }

    private void tryToStart(WaitingJob job, ResolvedRequest full, boolean mayStart) {
        ResolvedRequest option = job.jobClass.leastSeconds > 0
                ? full.withLimit(Math.min(full.limitSeconds(), job.jobClass.leastSeconds))
                : full;
        Optional<Backfill.Start> start = mayStart && attempts.mayFit(option) ? find(job, option) : Optional.empty();
        Deque<UnbookedJobs.Entry> ahead = unbooked.bearingOn(option);
        while (start.isPresent() && anyMayBeginBefore(ahead, full.deadline(state.now()))) {
            int[] nodes = start.get().allocation().nodes();
            if (book(ahead.remove())
                    .filter(slot -> timetable.collides(slot, option, nodes))
                    .isPresent()) {
                start = find(job, option);
            }
        }
        if (start.isEmpty()
                || attempts.start(job, lengthened(start.get(), full)) == StartAttempts.Result.WAITS_FOR_VICTIMS) {
            unbooked.add(job, option);
        }
    }

    private boolean anyMayBeginBefore(Deque<UnbookedJobs.Entry> ahead, long time) {
        for (UnbookedJobs.Entry other : ahead) {
            if (other.notBefore < time) {
                // For a job that shares nodes, the test costs as much as the booking.
                if (!Timetable.takesWholeNodes(other.option) || timetable.mayBeginBefore(other.option, time)) {
                    return true;
                }
                other.notBefore = time;
            }
        }
        return false;
    }

    private Optional<Backfill.Start> find(WaitingJob job, ResolvedRequest option) {
        BitSet closed = timetable.closedTo(option);
        Optional<Backfill.Start> start = attempts.find(option, closed);
        if (start.isEmpty() && !closed.isEmpty()) {
            attempts.explain(
                    job,
                    () -> state.allocateNow(option)
                            .flatMap(free -> timetable.firstInTheWay(option, free.nodes()))
                            .map(this::wouldDelay));
        }
        return start;
    }

    private Reason wouldDelay(Timetable.Slot slot) {
        return Reason.of(
                Reason.Code.RESERVED,
                "starting it now would delay "
                        + state.jobs()
                                .find(slot.job())
                                .map(job -> "job " + job.label())
                                .orElse("an earlier job") + ", which is to start at "
                        + state.timeBase().format(Math.max(state.now(), slot.start())));
    }

    /** A job that accepts a shorter time gets as much of its full one as the bookings and reservations on its nodes leave. */
    private Backfill.Start lengthened(Backfill.Start start, ResolvedRequest full) {
        ResolvedRequest least = start.request();
        if (least.limitSeconds() == full.limitSeconds()) {
            return start;
        }
        int[] nodes = start.allocation().nodes();
        long end = Math.min(
                full.deadline(state.now()),
                timetable.firstInTheWay(full, nodes).map(Timetable.Slot::start).orElse(Run.FOREVER));
        end = Math.min(
                end,
                state.calendar()
                        .firstInTheWay(full, state.now(), nodes)
                        .map(other -> other.startAt(state.now()))
                        .orElse(Run.FOREVER));
        return new Backfill.Start(
                full.withLimit(Math.max(least.limitSeconds(), (end - state.now()) / 60 * 60)),
                start.allocation(),
                start.victims());
    }

    private Optional<Timetable.Slot> book(UnbookedJobs.Entry next) {
        Cancellation.check();
        ResolvedRequest option = next.option;
        Payer payer = option.charge().orElseThrow().payer();
        int mostBooked = parameters.mostBookedOfPartition();
        if (next.job.hasStarted
                || beyondWindow.contains(option)
                || payer.hasQosFlag("NoReserve")
                || !attempts.mayKeepNodes(next.job, option, parameters)
                || (mostBooked > 0 && bookedIn.getOrDefault(option.queue().index(), 0) >= mostBooked)) {
            return Optional.empty();
        }
        Optional<Timetable.Slot> slot = timetable.book(next.job.id, option);
        if (slot.isPresent()) {
            bookedIn.merge(option.queue().index(), 1, Integer::sum);
        } else {
            beyondWindow.add(option);
        }
        return slot;
    }

    private boolean isWithinTries(ResolvedRequest option) {
        Payer payer = option.charge().orElseThrow().payer();
        int queue = option.queue().index();
        Map<Tries, Integer> limits = Map.of(
                new Tries(payer.user(), -1, ""),
                parameters.mostTestedOfUser(),
                new Tries("", queue, "/"),
                parameters.mostTestedOfPartition(),
                new Tries(payer.user(), queue, ""),
                parameters.mostTestedOfUserInPartition(),
                new Tries("", -1, payer.usageKey()),
                parameters.mostTestedOfAssociation());
        if (limits.entrySet().stream()
                .anyMatch(limit -> limit.getValue() > 0 && tries.getOrDefault(limit.getKey(), 0) >= limit.getValue())) {
            return false;
        }
        limits.keySet().forEach(key -> tries.merge(key, 1, Integer::sum));
        return true;
    }
}
