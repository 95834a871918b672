package org.placewright.model.scheduler.backfill;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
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

    private final ClusterState state;
    private final long fuzziness;
    private final List<Unplanned> unplanned = new ArrayList<>();
    private final List<Long> starts = new ArrayList<>();
    private final List<Event> events = new ArrayList<>();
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
        Optional<Allocation> now = state.allocateNow(option);
        if (now.isEmpty() || (unplanned.isEmpty() && starts.isEmpty())) {
            return now;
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
        Optional<Allocation> allocation = place(
                request,
                option,
                state.now(),
                state.free(),
                state.running().limits().orElseThrow(),
                0);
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
            Optional<Allocation> allocation = place(job.request(), job.option(), time, free, use, next);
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
    private Optional<Allocation> place(
            Request request, ResolvedRequest option, long time, FreeResources free, LimitUse use, int next) {
        if (option.requirements().cores() > free.freeCores()
                || use.excess(request, queueOf(option)).isPresent()) {
            return Optional.empty();
        }
        effort++;
        long end = endOf(option, time);
        long lastStart = starts.stream()
                .filter(start -> start > time && start < end)
                .mapToLong(Long::longValue)
                .max()
                .orElse(Long.MIN_VALUE);
        if (lastStart == Long.MIN_VALUE) {
            return state.allocate(option, free, time, new BitSet());
        }
        FreeResources throughout = new FreeResources(free);
        FreeResources then = new FreeResources(free);
        LimitUse useThen = use.copy();
        for (int at = next; at < events.size() && events.get(at).time() <= lastStart; at++) {
            Event event = events.get(at);
            event.applyTo(then, useThen);
            if (event.isStart()) {
                if (useThen.excess(request, queueOf(option)).isPresent()) {
                    return Optional.empty();
                }
                IntStream.of(event.allocation().nodes()).forEach(node -> throughout.lowerTo(then, node));
            }
        }
        return state.allocate(option, throughout, time, new BitSet());
    }

    private void enter(Event event) {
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
