package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.SchedulerParameters;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * The whole nodes that one pass of Slurm's backfill scheduler has booked, and when. To find a job's earliest start it goes forward
 * through the limits of the running jobs and the edges of the bookings, keeps count of the room on the nodes that no booking
 * blocks, and chooses nodes only where that count suffices. A search is linear in what it passes.
 */
public final class Timetable {
    /** After a choice of nodes that fails, the next is made no sooner than this share of the time from now. */
    private static final double RETRY_STEP = 0.2;

    /** From its start to its end, both rounded outwards, no later job may have these nodes. */
    public record Slot(
            long job,
            ResolvedRequest request,
            long start,
            long end,
            BitSet nodes,
            int[] listed,
            BookedNodes.Words words) {}

    /** A job for whole nodes that cannot begin before a time. Nor can one on the same nodes that is as large and as long. */
    private record Misfit(ResolvedRequest request, long time) {
        boolean rulesOut(ResolvedRequest other, long before) {
            return before <= time
                    && other.limitSeconds() >= request.limitSeconds()
                    && other.reservation().isEmpty()
                    && other.requirements().demands().get(0).leastNodes()
                            >= request.requirements().demands().get(0).leastNodes()
                    && other.requirements()
                            .nodes()
                            .equals(request.requirements().nodes());
        }
    }

    private final List<Misfit> misfits = new ArrayList<>();
    private final ClusterState state;
    private final Optional<Victims> victims;
    private final IdleChoices choices;
    private final EarlierBookings earlier;
    private final long resolution;
    private final long horizon;
    private final long windowStep;
    private final List<Slot> byStart = new ArrayList<>();
    private final List<Slot> byEnd = new ArrayList<>();

    /** Those with a node on which a job could start now. */
    private final List<Slot> onOpenNodes = new ArrayList<>();

    private @Nullable IdleTimes idleTimes;
    private long asOf = -1;
    private long steps;

    public Timetable(
            ClusterState state,
            SchedulerParameters parameters,
            Optional<Victims> victims,
            IdleChoices choices,
            EarlierBookings earlier) {
        this.earlier = earlier;
        this.choices = choices;
        this.state = state;
        this.victims = victims;
        resolution = parameters.resolution();
        windowStep = parameters.windowStep();
        horizon = state.now() + parameters.window();
    }

    /** How much work its searches have taken, in nodes looked at. */
    public long steps() {
        return steps;
    }

    /** The nodes that a job may not have if it starts now. */
    public BitSet closedTo(ResolvedRequest request) {
        BitSet closed = new BitSet();
        boolean mayPreempt = mayPreempt(request);
        long end = request.deadline(state.now());
        for (Slot slot : mayPreempt ? byStart : onOpenNodes) {
            if (slot.start < end && (!mayPreempt || binds(slot, request))) {
                closed.or(slot.nodes);
            }
        }
        return closed;
    }

    /** The earliest booking of any of these nodes that a job would run into if it started now. */
    public Optional<Slot> firstInTheWay(ResolvedRequest request, int[] nodes) {
        return byStart.stream().filter(slot -> collides(slot, request, nodes)).findFirst();
    }

    public boolean collides(Slot slot, ResolvedRequest request, int[] nodes) {
        return isInTheWay(slot, request) && IntStream.of(nodes).anyMatch(slot.nodes::get);
    }

    private boolean isInTheWay(Slot slot, ResolvedRequest request) {
        return slot.start < request.deadline(state.now()) && binds(slot, request);
    }

    /** A job goes before any that it could preempt. */
    private boolean binds(Slot slot, ResolvedRequest request) {
        return victims.isEmpty() || !victims.get().allows(request, slot.request);
    }

    /** Books a job at its earliest start, unless that lies beyond the window. */
    public Optional<Slot> book(long job, ResolvedRequest request) {
        Optional<Slot> slot = earlier.of(job, request)
                .filter(booking -> booking.slot().stream().allMatch(this::isStillFree))
                .map(EarlierBookings.Booking::slot)
                .orElseGet(() -> plan(job, request));
        slot.ifPresent(booked -> {
            insert(byStart, booked, Slot::start);
            insert(byEnd, booked, Slot::end);
            if (booked.nodes.intersects(state.free().open(false))) {
                onOpenNodes.add(booked);
            }
        });
        return slot;
    }

    private static void insert(List<Slot> slots, Slot slot, ToLongFunction<Slot> time) {
        int at = Collections.binarySearch(slots, slot, Comparator.comparingLong(time));
        slots.add(at < 0 ? -at - 1 : at, slot);
    }

    /**
     * Whether a booking of this job could begin before a time, by the count of nodes and CPUs alone. If not, it could not after any further
     * booking or start either.
     */
    public boolean mayBeginBefore(ResolvedRequest request, long time) {
        boolean isWhole = !mayPreempt(request) && takesWholeNodes(request);
        for (Misfit misfit : isWhole ? misfits : List.<Misfit>of()) {
            if (misfit.rulesOut(request, time)) {
                return false;
            }
        }
        boolean may = earliest(request, roomFor(request), Math.min(horizon, roundedUp(time) - 1), false, Optional::of)
                .isPresent();
        if (isWhole && !may) {
            misfits.add(new Misfit(request, time));
        }
        return may;
    }

    private boolean mayPreempt(ResolvedRequest request) {
        return victims.isPresent() && victims.get().mayPreempt(request);
    }

    private Optional<Slot> plan(long job, ResolvedRequest request) {
        FutureRoom room = roomFor(request);
        Optional<Slot> slot = earliest(
                request,
                room,
                horizon,
                true,
                time -> room.place(time)
                        .map(place -> new Slot(
                                job,
                                request,
                                time / resolution * resolution,
                                Math.min(Run.FOREVER, roundedUp(request.deadline(time))),
                                place,
                                place.stream().toArray(),
                                BookedNodes.Words.of(place))));
        earlier.add(job, request, slot);
        return slot;
    }

    private boolean isStillFree(Slot slot) {
        steps += byStart.size() / 16;
        for (Slot other : byStart) {
            for (int at = 0; other.start < slot.end && slot.start < other.end && at < slot.listed.length; at++) {
                if (other.nodes.get(slot.listed[at])) {
                    return false;
                }
            }
        }
        return slot.start + resolution > state.now();
    }

    private long roundedUp(long time) {
        return (time + resolution - 1) / resolution * resolution;
    }

    public static boolean takesWholeNodes(ResolvedRequest request) {
        List<Demand> demands = request.requirements().demands();
        return demands.size() == 1 && demands.get(0).wholeNodes();
    }

    private FutureRoom roomFor(ResolvedRequest request) {
        if (asOf != state.running().changes()) {
            asOf = state.running().changes();
            idleTimes = null;
        }
        List<Victims.Candidate> preempted =
                victims.map(rules -> rules.candidates(request)).orElse(List.of());
        if (preempted.isEmpty() && takesWholeNodes(request)) {
            idleTimes = idleTimes != null ? idleTimes : new IdleTimes(state);
            return new WholeNodeRoom(state, request, idleTimes, choices, byStart.size());
        }
        return new SharedNodeRoom(state, request, preempted);
    }

    /** What the first time up to the last gives, of those at which the count of room suffices, or of the ends of their {@link EndGroups}. */
    private <T> Optional<T> earliest(
            ResolvedRequest request, FutureRoom room, long last, boolean byGroups, LongFunction<Optional<T>> attempt) {
        Optional<T> found = Optional.empty();
        NavigableSet<Long> wakeUps = state.wakeUps(request);
        boolean mayPreempt = mayPreempt(request);
        int begun = 0;
        int ended = 0;
        long nextTry = state.now();
        long endOfGroup = -1;
        long lastEnd = Long.MIN_VALUE;
        for (long time = room.firstChance(), later; time <= last && found.isEmpty(); time = later) {

            // A booking that both begins and ends within one step never comes into the way.
            for (; ended < byEnd.size() && byEnd.get(ended).end <= time; ended++) {
                if (byEnd.get(ended).start < lastEnd) {
                    block(byEnd.get(ended), request, mayPreempt, room, -1);
                }
            }
            lastEnd = request.deadline(time);
            for (; begun < byStart.size() && byStart.get(begun).start < lastEnd; begun++) {
                if (byStart.get(begun).end > time) {
                    block(byStart.get(begun), request, mayPreempt, room, 1);
                }
            }
            later = Math.min(room.moveTo(time), ended < byEnd.size() ? byEnd.get(ended).end : Run.FOREVER);
            later = wakeUps.isEmpty()
                    ? later
                    : Math.min(later, Objects.requireNonNullElse(wakeUps.higher(time), Run.FOREVER));
            boolean isWakeUp = !wakeUps.isEmpty() && wakeUps.contains(time);
            if ((isWakeUp || (room.hasGrown() && (later > nextTry || later > last))) && room.mayHold()) {
                if (byGroups && !isWakeUp && time > endOfGroup) {
                    endOfGroup = endOfGroup(request, room, time, ended);
                    if (endOfGroup > time) {
                        later = endOfGroup;
                        nextTry = time;
                        continue;
                    }
                }
                found = attempt.apply(time);
                nextTry = time + (long) (RETRY_STEP * (double) (time - state.now()));
            }
        }
        steps += room.steps();
        return found;
    }

    /** Slurm begins its search anew at the end of each booking on the job's nodes. */
    private long endOfGroup(ResolvedRequest request, FutureRoom room, long time, int ended) {
        BitSet nodes = request.requirements().nodes();
        int before = ended - 1;
        while (before >= 0 && !byEnd.get(before).nodes.intersects(nodes)) {
            before--;
        }
        int next = ended;
        while (next < byEnd.size() && !byEnd.get(next).nodes.intersects(nodes)) {
            next++;
        }
        return new EndGroups(state.running().deadlines(), windowStep)
                .endOfGroup(
                        time,
                        before < 0 ? state.now() : byEnd.get(before).end,
                        next < byEnd.size() ? byEnd.get(next).end : Run.FOREVER - 1,
                        room.unblocked());
    }

    private void block(Slot slot, ResolvedRequest request, boolean mayPreempt, FutureRoom room, int change) {
        if (!mayPreempt || binds(slot, request)) {
            room.block(slot, change);
            steps++;
        }
    }
}
