package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.Limits;
import org.placewright.model.cluster.Names;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Wish;

/** Decides whether a request could run on the empty cluster with everything repaired: in which queues, or why not. */
final class Admission {
    private static final int MAX_ROUTES = 16;

    private final Cluster cluster;
    private final List<Lane> lanes;
    private final Footprints footprints;
    private final Optional<Queue> usual;

    Admission(Cluster cluster, List<Lane> lanes, Footprints footprints) {
        this.cluster = cluster;
        this.lanes = lanes;
        this.footprints = footprints;
        usual = cluster.defaultQueue();
    }

    /**
     * A demand for each of its queues in which it could run, those of higher priority first.
     *
     * @param arriving whether the queue must accept new jobs
     * @throws Never if there is no such queue
     */
    List<Demand> judge(Job job, Calendar calendar, long now, boolean arriving) {
        List<Lane> asked = lanesOf(job.request());
        if (asked.size() == 1) {
            return List.of(demand(job, asked.get(0), calendar, now, arriving, 0));
        }
        List<Demand> possible = new ArrayList<>();
        List<Never> refusals = new ArrayList<>();
        for (Lane lane : asked) {
            try {
                possible.add(demand(job, lane, calendar, now, arriving, 0));
            } catch (Never never) {
                refusals.add(never);
            }
        }
        if (possible.isEmpty()) {
            throw together(refusals);
        }
        possible.sort(Comparator.comparingInt(demand -> -demand.lane().queue().priority()));
        return possible;
    }

    List<Lane> lanesOf(Request request) {
        if (request.queues().size() == 1) {
            return List.of(lane(request.queues().get(0)));
        }
        if (request.queues().isEmpty()) {
            return List.of(lane(usual.orElseThrow(() -> new Never(
                            Reason.Code.UNKNOWN_NAME,
                            "the cluster has no default queue; name one of " + queueNames(lane -> true)))
                    .name()));
        }
        return request.queues().stream().distinct().map(this::lane).toList();
    }

    private Lane lane(String name) {
        for (Lane lane : lanes) {
            if (lane.queue().name().equals(name)) {
                return lane;
            }
        }
        throw new Never(
                Reason.Code.UNKNOWN_NAME,
                Names.unknown(
                                "queue",
                                name,
                                lanes.stream().map(lane -> lane.queue().name()).toList())
                        .reason());
    }

    private Demand demand(Job job, Lane lane, Calendar calendar, long now, boolean arriving, int routes) {
        Request request = job.request();
        Queue queue = lane.queue();
        if (arriving && !queue.is(Queue.Flag.ENABLED)) {
            throw new Never(Reason.Code.QUEUE_CLOSED, queue.label() + " is not enabled, and accepts no new jobs");
        }
        long limit = checkLimits(request, queue);
        if (!lane.destinations().isEmpty()) {
            return routed(job, lane, calendar, now, arriving, routes);
        }
        Optional<Window> window =
                request.wish(Wish.InReservation.class).map(wish -> window(wish.name(), request, calendar, now));
        if (window.isPresent()) {
            limit = fitted(request, limit, window.get(), now);
        }
        Footprints.Fit fit = footprints.of(request, lane, window);
        return new Demand(lane, fit.footprint(), limit, fit.repair(), patience(job, lane, fit), window);
    }

    /** A job's own wish for few switches takes the place of its queue's wait. */
    private Patience patience(Job job, Lane lane, Footprints.Fit fit) {
        Optional<Wish.FewSwitches> switches = job.request().wish(Wish.FewSwitches.class);
        if (switches.isPresent()) {
            long longest = cluster.profile().site().maxSwitchWaitSeconds();
            return Patience.forSwitches(
                    Gates.begin(job)
                            + Math.min(longest, switches.get().seconds().orElse(longest)),
                    switches.get().count());
        }
        long wait = lane.scheduling().placeWaitSeconds().orElse(0);
        return wait > 0 && fit.bestHops().isPresent()
                ? Patience.forHops(Gates.begin(job) + wait, fit.bestHops().getAsDouble())
                : Patience.NONE;
    }

    /** A routing queue hands a job to the first destination that takes it. */
    private Demand routed(Job job, Lane router, Calendar calendar, long now, boolean arriving, int routes) {
        List<Never> refusals = new ArrayList<>(List.of(new Never(
                Reason.Code.QUEUE_LIMIT, "no destination of " + router.queue().label() + " takes it")));
        for (String name : routes < MAX_ROUTES ? router.destinations() : List.<String>of()) {
            try {
                Lane next = lane(name);
                return demand(
                        job,
                        next,
                        calendar,
                        now,
                        arriving,
                        routes + (next.destinations().size() > 1 ? MAX_ROUTES / 4 : 1));
            } catch (Never never) {
                refusals.add(never);
            }
        }
        throw together(refusals);
    }

    private static Never together(List<Never> refusals) {
        return new Never(
                refusals.get(0).why().code(),
                refusals.stream().map(Never::reason).distinct().limit(4).collect(Collectors.joining("; ")));
    }

    private static Window window(String name, Request request, Calendar calendar, long now) {
        Window window = calendar.named(name)
                .filter(found -> found.end() > now)
                .orElseThrow(() -> new Never(
                        Reason.Code.WINDOW, "there is no reservation " + Words.quote(name) + ", or it is over"));
        if (window.kind() == Window.Kind.MAINTENANCE
                || !(window.users().isEmpty() || window.users().contains(request.user()))) {
            throw new Never(
                    Reason.Code.WINDOW,
                    window.label() + " is not open to "
                            + (window.kind() == Window.Kind.MAINTENANCE ? "jobs" : request.user()));
        }
        return window;
    }

    /** A job that states no time gets what is left of its reservation. */
    private static long fitted(Request request, long limit, Window window, long now) {
        long left = window.end() - Math.max(now, window.start());
        if (request.limitSeconds().isPresent() && limit > left) {
            throw new Never(
                    Reason.Code.WINDOW,
                    window.label() + " has only " + Durations.format(left) + " left, not " + Durations.format(limit));
        }
        return request.limitSeconds().isPresent() || limit <= window.end() - window.start()
                ? limit
                : Demand.UNTIL_THE_WINDOW_ENDS;
    }

    private long checkLimits(Request request, Queue queue) {
        Limits limits = queue.limits();
        long longest = limits.maxSeconds().orElse(Run.FOREVER);
        long limit = request.limitSeconds()
                .orElse(Math.min(longest, limits.defaultSeconds().orElse(longest)));
        if (limit > longest) {
            throw overLimit(queue, "allows at most " + Durations.format(longest) + ", not " + Durations.format(limit));
        }
        if (limits.counts().isEmpty()) {
            return limit;
        }
        boolean apart = request.chunks().stream().allMatch(chunk -> chunk.unit() == Chunk.Unit.NODE);
        LongSummaryStatistics least =
                request.chunks().stream().mapToLong(Chunk::leastNodes).summaryStatistics();
        int most = limits.of(Limits.Count.MAX_NODES).orElse(Integer.MAX_VALUE);
        if ((apart ? least.getSum() : least.getMax()) > most) {
            throw overLimit(queue, "allows a job at most " + Words.count(most, "node"));
        }
        int fewest = limits.of(Limits.Count.MIN_NODES).orElse(0);
        if (request.chunks().stream()
                        .mapToLong(chunk -> Math.min(
                                chunk.packing().mostNodes(),
                                chunk.unit() == Chunk.Unit.TASK ? chunk.count() : Integer.MAX_VALUE))
                        .sum()
                < fewest) {
            throw overLimit(queue, "takes only jobs of " + Words.count(fewest, "node") + " or more");
        }
        int gpus = limits.of(Limits.Count.MAX_GPUS).orElse(Integer.MAX_VALUE);
        if (request.chunks().stream().mapToLong(Chunk::gpus).sum() > gpus) {
            String others = queueNames(lane ->
                    lane.queue().limits().handsOutGpus() && cluster.nodes().gpus(lane.nodes()) > 0);
            throw overLimit(
                    queue,
                    gpus > 0
                            ? "allows a job at most " + Words.count(gpus, "GPU")
                            : "hands out no GPUs" + (others.isEmpty() ? "" : "; these queues do: " + others));
        }
        return limit;
    }

    private static Never overLimit(Queue queue, String rule) {
        return new Never(Reason.Code.QUEUE_LIMIT, queue.label() + " " + rule);
    }

    private String queueNames(Predicate<Lane> test) {
        return Words.some(
                lanes.stream().filter(test).map(lane -> lane.queue().name()).toList(), 8);
    }
}
