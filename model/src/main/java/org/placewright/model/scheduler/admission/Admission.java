package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.nodes.PlacementWait;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ReservationCalendar;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** Decides whether a request could run on the empty cluster with everything repaired: in which queues, or why not. */
public final class Admission {
    private static final int MAX_ROUTES = 16;

    private final Cluster cluster;
    private final List<ResolvedQueue> queues;
    private final List<Limit> limits;
    private final RequirementsResolver resolver;
    private final Optional<Queue> defaultQueue;

    public Admission(Cluster cluster, List<ResolvedQueue> queues, List<Limit> limits, RequirementsResolver resolver) {
        this.cluster = cluster;
        this.queues = queues;
        this.limits = limits;
        this.resolver = resolver;
        defaultQueue = cluster.defaultQueue();
    }

    /**
     * The request in each of its queues in which it could run, those of higher priority first.
     *
     * @param arriving whether the queue must accept new jobs
     * @throws UnsatisfiableRequest if there is no such queue
     */
    public List<ResolvedRequest> resolve(Job job, ReservationCalendar calendar, long now, boolean arriving) {
        List<ResolvedQueue> asked = queuesOf(job.request());
        if (asked.size() == 1) {
            return List.of(inQueue(job, asked.get(0), calendar, now, arriving, 0));
        }
        List<ResolvedRequest> possible = new ArrayList<>();
        List<UnsatisfiableRequest> refusals = new ArrayList<>();
        for (ResolvedQueue queue : asked) {
            try {
                possible.add(inQueue(job, queue, calendar, now, arriving, 0));
            } catch (UnsatisfiableRequest refusal) {
                refusals.add(refusal);
            }
        }
        if (possible.isEmpty()) {
            throw together(refusals);
        }
        possible.sort(Comparator.comparingInt(option -> -option.queue().get(Settings.PRIORITY)));
        return possible;
    }

    public List<ResolvedQueue> queuesOf(Request request) {
        if (request.queues().size() == 1) {
            return List.of(queue(request.queues().get(0)));
        }
        if (request.queues().isEmpty()) {
            return List.of(queue(defaultQueue
                    .orElseThrow(() -> new UnsatisfiableRequest(
                            Reason.Code.UNKNOWN_NAME,
                            "the cluster has no default queue; name one of " + Words.some(queueNames(), 8)))
                    .name()));
        }
        return request.queues().stream().distinct().map(this::queue).toList();
    }

    private ResolvedQueue queue(String name) {
        for (ResolvedQueue queue : queues) {
            if (queue.definition().name().equals(name)) {
                return queue;
            }
        }
        throw new UnsatisfiableRequest(
                Reason.Code.UNKNOWN_NAME,
                Names.unknown("queue", name, queueNames()).reason());
    }

    private ResolvedRequest inQueue(
            Job job, ResolvedQueue queue, ReservationCalendar calendar, long now, boolean arriving, int routes) {
        Request request = job.request();
        if (arriving && !queue.definition().is(Settings.ENABLED)) {
            throw new UnsatisfiableRequest(
                    Reason.Code.QUEUE_CLOSED, queue.definition().label() + " is not enabled, and accepts no new jobs");
        }
        for (Limit rule : limits) {
            Optional<Reason> refusal = rule.refusalBy(queue, request);
            if (refusal.isPresent()) {
                throw new UnsatisfiableRequest(refusal.get());
            }
        }
        long limit = queue.timeLimit(request);
        if (!queue.destinations().isEmpty()) {
            return routed(job, queue, calendar, now, arriving, routes);
        }
        Optional<Reservation> reservation = request.option(JobOption.InReservation.class)
                .map(option -> reservation(option.name(), job, calendar, now));
        if (reservation.isPresent() && reservation.get().site().isEmpty()) {
            limit = fitted(request, limit, reservation.get(), now);
        }
        RequirementsResolver.Fit fit = resolver.of(request, queue, reservation);
        return new ResolvedRequest(
                queue, fit.requirements(), limit, fit.repair(), placementWait(job, queue, fit), reservation);
    }

    /** A job's own request for few switches takes the place of its queue's wait. */
    private PlacementWait placementWait(Job job, ResolvedQueue queue, RequirementsResolver.Fit fit) {
        Optional<JobOption.MaxSwitches> switches = job.request().option(JobOption.MaxSwitches.class);
        if (switches.isPresent()) {
            long longest = cluster.settings().get(Settings.MAX_SWITCH_WAIT);
            return PlacementWait.forSwitches(
                    job.begin() + Math.min(longest, switches.get().seconds().orElse(longest)),
                    switches.get().count());
        }
        long wait = queue.get(Settings.PLACE_WAIT).orElse(0);
        return wait > 0 && fit.bestHops().isPresent()
                ? PlacementWait.forHops(job.begin() + wait, fit.bestHops().getAsDouble())
                : PlacementWait.NONE;
    }

    /** A routing queue hands a job to the first destination that takes it. */
    private ResolvedRequest routed(
            Job job, ResolvedQueue router, ReservationCalendar calendar, long now, boolean arriving, int routes) {
        List<UnsatisfiableRequest> refusals = new ArrayList<>(List.of(new UnsatisfiableRequest(
                Reason.Code.QUEUE_LIMIT,
                "no destination of " + router.definition().label() + " takes it")));
        for (String name : routes < MAX_ROUTES ? router.destinations() : List.<String>of()) {
            try {
                ResolvedQueue next = queue(name);
                return inQueue(
                        job,
                        next,
                        calendar,
                        now,
                        arriving,
                        routes + (next.destinations().size() > 1 ? MAX_ROUTES / 4 : 1));
            } catch (UnsatisfiableRequest refusal) {
                refusals.add(refusal);
            }
        }
        throw together(refusals);
    }

    private static UnsatisfiableRequest together(List<UnsatisfiableRequest> refusals) {
        return new UnsatisfiableRequest(
                refusals.get(0).why().code(),
                refusals.stream()
                        .map(UnsatisfiableRequest::reason)
                        .distinct()
                        .limit(4)
                        .collect(Collectors.joining("; ")));
    }

    private Reservation reservation(String name, Job job, ReservationCalendar calendar, long now) {
        Request request = job.request();
        Reservation reservation = calendar.named(name)
                .filter(found -> found.endAt(now) > now && found.kind() != Reservation.Kind.UNLISTED)
                .orElseThrow(() -> new UnsatisfiableRequest(
                        Reason.Code.WINDOW, "there is no reservation " + Words.quote(name) + ", or it is over"));
        boolean isClosed = reservation.kind() == Reservation.Kind.MAINTENANCE
                && reservation.site().isEmpty();
        // The real scheduler has let its own jobs in already.
        boolean isOpen = reservation
                .site()
                .map(site -> !job.externalId().isEmpty() || site.isOpenTo(request.user(), cluster.rules()))
                .orElse(reservation.users().isEmpty() || reservation.users().contains(request.user()));
        if (isClosed || !isOpen) {
            throw new UnsatisfiableRequest(
                    Reason.Code.WINDOW,
                    reservation.label() + " is not open to " + (isClosed ? "jobs" : request.user()));
        }
        return reservation;
    }

    /** A job that states no time gets what is left of its reservation. */
    private static long fitted(Request request, long limit, Reservation reservation, long now) {
        long left = reservation.end() - Math.max(now, reservation.start());
        if (request.limitSeconds().isPresent() && limit > left) {
            throw new UnsatisfiableRequest(
                    Reason.Code.WINDOW,
                    reservation.label() + " has only " + Durations.format(left) + " left, not "
                            + Durations.format(limit));
        }
        return request.limitSeconds().isPresent() || limit <= reservation.end() - reservation.start()
                ? limit
                : ResolvedRequest.UNTIL_THE_RESERVATION_ENDS;
    }

    private List<String> queueNames() {
        return queues.stream().map(ResolvedQueue::definition).map(Queue::name).toList();
    }
}
