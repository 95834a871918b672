package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.pbs.LimitUse;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * PBS's calendar in one pass. A top job is given the first time at which it would fit, and the very vnodes. A later job may start only
 * on what is left beside each top job that it would overlap, and only if the run limits then still allow both. Planning one costs a
 * placement for each end of a job before its start, and is put off until another job could start.
 */
public final class TopJobs {
    /** PBS takes a job without a walltime to last so long. */
    private static final long FIVE_YEARS = 5 * 365 * 86_400L;

    private record Event(long time, boolean isStart, Request request, String queue, Allocation allocation) {
        /** What ends at an instant is free for what starts at it. */
        static final Comparator<Event> ORDER =
                Comparator.comparingLong(Event::time).thenComparing(Event::isStart);

        void applyTo(FreeResources free, LimitUse use) {
            if (isStart) {
                free.take(allocation);
            } else {
                free.release(allocation);
            }
            use.count(request, queue, isStart ? 1 : -1);
        }
    }

    private record Unplanned(Request request, ResolvedRequest option) {}

    /**
     * What is left for a job that lasts until after some top jobs have started.
     *
     * @param uses what counts towards the limits at each of those starts
     */
    private record Room(FreeResources free, List<LimitUse> uses) {}

    private final ClusterState state;
    private final long fuzziness;
    private final List<Unplanned> unplanned = new ArrayList<>();
    private final List<Long> starts = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();

    /** For a job that starts now, by the last start that it would overlap. A change of the calendar empties it. */
    private final Map<Long, Room> rooms = new HashMap<>();

    private long effort;

    /** The jobs that end within the fuzziness, in seconds, are released together. */
    public TopJobs(ClusterState state, long fuzziness) {
        this.state = state;
        this.fuzziness = fuzziness;
    }

    public void add(Request request, ResolvedRequest option) {
        unplanned.add(new Unplanned(request, option));
    }

    /** When the top job is to start, or 0 unless there is just one. */
    public long onlyStart() {
        return starts.size() == 1 ? starts.get(0) : 0;
    }

    /** How many placements it has tried. */
    public long effort() {
        return effort;
    }

    /** A place that delays no top job, for one that no limit holds back now. The job must then be started there. */
    public Optional<Allocation> start(Request request, ResolvedRequest option) {
        if (unplanned.isEmpty() && starts.isEmpty()) {
            return state.allocateNow(option);
        }
        if (!unplanned.isEmpty() && state.allocateNow(option).isEmpty()) {
            return Optional.empty();
        }
        if (events.isEmpty()) {
            state.running().byDeadline().stream()
                    .filter(running -> running.job().state() == JobState.RUNNING)
                    .forEach(running -> events.add(new Event(
                            Math.min(running.deadline(), running.job().started().orElse(0) + FIVE_YEARS),
                            false,
                            running.job().request(),
                            running.job().queue(),
                            running.allocation())));
            events.sort(Event.ORDER);
        }
        unplanned.forEach(this::plan);
        unplanned.clear();
        long lastStart = lastStartDuring(option, state.now());
        Optional<Allocation> allocation = lastStart < 0
                ? state.allocateNow(option)
                : place(
                        request,
                        option,
                        state.now(),
                        rooms.computeIfAbsent(
                                lastStart,
                                last -> room(
                                        state.free(), state.running().limits().orElseThrow(), 0, last)));
        allocation.ifPresent(
                held -> enter(new Event(endOf(option, state.now()), false, request, queueOf(option), held)));
        return allocation;
    }

    private void plan(Unplanned job) {
        FreeResources free = new FreeResources(state.free());
        LimitUse use = state.running().limits().orElseThrow().copy();
        NavigableSet<Long> edges = state.wakeUps(job.option());
        long time = state.now();
        for (int next = 0; next < events.size() || edges.higher(time) != null; ) {
            long edge = Objects.requireNonNullElse(edges.higher(time), Run.FOREVER);
            long until = next < events.size()
                    ? Math.min(edge, (events.get(next).time() + fuzziness) / fuzziness * fuzziness)
                    : edge;
            for (; next < events.size() && events.get(next).time() <= until; next++) {
                events.get(next).applyTo(free, use);
                time = events.get(next).time();
            }
            time = until == edge ? edge : time;
            Optional<Allocation> allocation = placeLater(job, time, free, use, next);
            if (allocation.isPresent()) {
                starts.add(time);
                enter(new Event(time, true, job.request(), queueOf(job.option()), allocation.get()));
                enter(new Event(
                        endOf(job.option(), time), false, job.request(), queueOf(job.option()), allocation.get()));
                return;
            }
        }
    }

    /** From what is free and in use at a time, with the events from {@code next} on still to come. */
    private Optional<Allocation> placeLater(Unplanned job, long time, FreeResources free, LimitUse use, int next) {
        if (job.option().requirements().cores() > free.freeCores()) {
            return Optional.empty();
        }
        Optional<Allocation> alone = place(job.request(), job.option(), time, new Room(free, List.of(use)));
        long lastStart = lastStartDuring(job.option(), time);
        return alone.isEmpty() || lastStart < 0
                ? alone
                : place(job.request(), job.option(), time, room(free, use, next, lastStart));
    }

    private Optional<Allocation> place(Request request, ResolvedRequest option, long time, Room room) {
        if (option.requirements().cores() > room.free().freeCores()
                || room.uses().stream()
                        .anyMatch(use -> use.excess(request, queueOf(option)).isPresent())) {
            return Optional.empty();
        }
        effort++;
        return state.allocate(option, room.free(), time, new BitSet());
    }

    /** It is -1 if no top job starts while the job would run. */
    private long lastStartDuring(ResolvedRequest option, long time) {
        long end = endOf(option, time);
        long last = -1;
        for (long start : starts) {
            last = start > time && start < end ? Math.max(last, start) : last;
        }
        return last;
    }

    private Room room(FreeResources free, LimitUse use, int next, long lastStart) {
        Room room = new Room(new FreeResources(free), new ArrayList<>());
        FreeResources then = new FreeResources(free);
        LimitUse useThen = use.copy();
        for (int at = next; at < events.size() && events.get(at).time() <= lastStart; at++) {
            Event event = events.get(at);
            event.applyTo(then, useThen);
            if (event.isStart()) {
                room.uses().add(useThen.copy());
                for (int node : event.allocation().nodes()) {
                    room.free().lowerTo(then, node);
                }
            }
        }
        return room;
    }

    private void enter(Event event) {
        rooms.clear();
        int at = Collections.binarySearch(events, event, Event.ORDER);
        events.add(at < 0 ? -at - 1 : at, event);
    }

    /** Of two jobs without a walltime, the one that starts later ends later. */
    private static long endOf(ResolvedRequest option, long start) {
        return Math.min(option.deadline(start), start + FIVE_YEARS + 1);
    }

    private static String queueOf(ResolvedRequest option) {
        return option.queue().definition().name();
    }
}
