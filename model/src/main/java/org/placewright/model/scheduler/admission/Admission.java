package org.placewright.model.scheduler.admission;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.limit.AccountingLimit;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.nodes.Capacity;
import org.placewright.model.scheduler.nodes.PlacementWait;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.Preemption;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.Charge;
import org.placewright.model.scheduler.state.Exclusion;
import org.placewright.model.scheduler.state.JobTable;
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
    /** EnforcePartLimits=ALL is about a partition's own limits, so it lets a job name one that merely lacks suitable nodes. */
    private static final Set<Reason.Kind> NOT_OF_A_LIMIT = Set.of(
            Reason.Code.QUEUE_CLOSED,
            Reason.Code.CONSTRAINT,
            Reason.Code.TOO_SMALL,
            AccountingLimit.Code.QOS_LIMIT,
            AccountingLimit.Code.ASSOCIATION_LIMIT);

    private static final int MAX_ROUTES = 16;

    /**
     * The nodes that suit one chunk or part of a request.
     *
     * @param fitsAlone whether a node that is cut off from the fabric would do
     * @param room is 0 for a node that could take none of it now
     */
    public record Suitable(NodeFilter filter, boolean wholeNodes, IntPredicate fitsAlone, Capacity.OnNode room) {}

    private final Optional<SlurmSite> slurm;
    private final Optional<PbsAdmission> pbs;
    private final Cluster cluster;
    private final List<ResolvedQueue> queues;
    private final List<Limit> limits;
    private final RequirementsResolver resolver;
    private final Optional<Queue> defaultQueue;

    public Admission(
            Cluster cluster,
            List<ResolvedQueue> queues,
            List<Limit> limits,
            RequirementsResolver resolver,
            Optional<SlurmSite> slurm,
            Optional<PbsAdmission> pbs) {
        this.pbs = pbs;
        this.slurm = slurm;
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
        List<ResolvedRequest> possible = inItsQueues(job, calendar, now, arriving);
        job.request()
                .option(JobOption.Prefer.class)
                .filter(any -> !job.request().is(Request.Flag.ACCEPTED) && arriving)
                .filter(any -> slurm.filter(site -> site.parameters().validatesPreferences())
                        .isPresent())
                .ifPresent(prefer -> requirePreferred(job, prefer, calendar, now));
        return possible;
    }

    /** Slurm takes a job only if it could run with the features that it prefers in place of those that it needs. */
    private void requirePreferred(Job job, JobOption.Prefer prefer, ReservationCalendar calendar, long now) {
        try {
            inItsQueues(
                    job.with(job.request().without(JobOption.Prefer.class).requiring(prefer.nodes())),
                    calendar,
                    now,
                    true);
        } catch (UnsatisfiableRequest refusal) {
            throw new UnsatisfiableRequest(
                    Reason.Code.CONSTRAINT,
                    "it could not run on the nodes with " + NodeFilter.plain(prefer.nodes()) + ", which it prefers: "
                            + refusal.reason());
        }
    }

    private List<ResolvedRequest> inItsQueues(Job job, ReservationCalendar calendar, long now, boolean arriving) {
        List<ResolvedQueue> asked = queuesOf(job.request());
        if (asked.size() == 1) {
            return List.of(inQueue(job, asked.get(0), calendar, now, arriving, 0));
        }
        List<ResolvedRequest> possible = new ArrayList<>();
        List<UnsatisfiableRequest> refusals = new ArrayList<>();
        boolean isRefusedByOne = false;
        for (ResolvedQueue queue : asked) {
            try {
                possible.add(inQueue(job, queue, calendar, now, arriving, 0));
            } catch (UnsatisfiableRequest refusal) {
                refusals.add(refusal);
                // Slurm does not hold a job against the limits of a partition that starts none.
                isRefusedByOne |= queue.get(Settings.STARTED)
                        && !NOT_OF_A_LIMIT.contains(refusal.why().code());
            }
        }
        boolean needsAll = arriving
                && !job.request().is(Request.Flag.ACCEPTED)
                && slurm.flatMap(site -> site.config().get(SlurmConfig.ENFORCE_PART_LIMITS))
                        .equals(Optional.of("all"));
        if (possible.isEmpty() || (needsAll && isRefusedByOne)) {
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

    /** In the request's first queue. A name that is not known is refused. */
    public List<Suitable> suitable(Request request, Optional<Reservation> reservation) {
        ResolvedQueue queue = queuesOf(request).get(0);
        return pbs.flatMap(server -> server.suitable(request, queue, reservation, resolver))
                .orElseGet(() -> resolver.suitable(request, queuesOfParts(request, queue), reservation));
    }

    /** A new job as PBS or Torque takes it in: moved to the queue that it is routed to, or refused at a limit on queued jobs. */
    public Job arrived(Job job, JobTable jobs) {
        return pbs.isPresent() ? pbs.get().arrived(job, jobs) : job;
    }

    /** As each holds for the job's user, account and QOS. */
    private List<ResolvedQueue> queuesOfParts(Request request, ResolvedQueue ofFirst) {
        if (slurm.isEmpty()) {
            return List.of(ofFirst);
        }
        List<ResolvedQueue> all = new ArrayList<>();
        for (Request part : request.parts()) {
            ResolvedQueue queue = all.isEmpty() ? ofFirst : queuesOf(part).get(0);
            all.add(queue.with(slurm.get().queueFor(part, queue.definition())));
        }
        return all;
    }

    private ResolvedRequest inQueue(
            Job job, ResolvedQueue named, ReservationCalendar calendar, long now, boolean arriving, int routes) {
        Optional<PbsAdmission.Entry> entry = pbs.map(server -> server.enter(job.request(), named, arriving));
        Request request = entry.map(PbsAdmission.Entry::request).orElse(job.request());
        ResolvedQueue asked = entry.map(PbsAdmission.Entry::queue).orElse(named);
        if (arriving && !asked.definition().is(Settings.ENABLED)) {
            String alternate = slurm.filter(any -> routes < MAX_ROUTES)
                    .map(site -> site.partition(asked.definition().name()).alternate())
                    .orElse("");
            if (!alternate.isEmpty()) {
                return inQueue(job, queue(alternate), calendar, now, true, routes + 1);
            }
            throw new UnsatisfiableRequest(
                    Reason.Code.QUEUE_CLOSED, asked.definition().label() + " is not enabled, and accepts no new jobs");
        }
        List<ResolvedQueue> ofParts = queuesOfParts(request, asked);
        ResolvedQueue queue = ofParts.get(0);
        List<Request> parts = ofParts.size() == 1 ? List.of(request) : request.parts();
        for (int at = 0; at < parts.size(); at++) {
            for (Limit rule : limits) {
                require(rule.refusalBy(ofParts.get(at), parts.get(at)));
            }
        }
        long limit = queue.timeLimit(request);

        Optional<Reservation> reservation = request.option(JobOption.InReservation.class)
                .map(option -> reservation(option.name(), job, calendar, now));
        if (reservation.isPresent() && reservation.get().site().isEmpty()) {
            limit = fitted(request, limit, reservation.get(), now);
        }
        RequirementsResolver.Fit fit = pbs.flatMap(server -> server.fit(request, queue, reservation, resolver))
                .orElseGet(() -> resolver.of(request, ofParts, reservation));
        ResolvedRequest resolved = new ResolvedRequest(
                queue,
                fit.requirements(),
                limit,
                entry.flatMap(PbsAdmission.Entry::stop).or(fit::repair),
                placementWait(job, queue, fit),
                reservation,
                slurm.map(site -> charge(site, request, queue, fit)));
        for (Limit rule : limits) {
            require(rule.refusalOf(request, resolved));
        }
        return resolved;
    }

    private static void require(Optional<Reason> refusal) {
        if (refusal.isPresent()) {
            throw new UnsatisfiableRequest(refusal.get());
        }
    }

    private static Charge charge(SlurmSite site, Request request, ResolvedQueue queue, RequirementsResolver.Fit fit) {
        String name = queue.definition().name();
        Preemption.Party party = site.party(request, name);
        List<Demand> demands = fit.requirements().demands();
        Map<String, Long> asked = demands.isEmpty()
                ? site.tres(
                        request,
                        name,
                        Chunk.total(request.chunks()),
                        request.chunks().stream().mapToInt(Chunk::leastNodes).sum())
                : site.tres(
                        request,
                        name,
                        Resources.of(demands.stream()
                                .flatMap(demand -> demand.least().amounts().stream())
                                .toList()),
                        demands.stream().mapToInt(Demand::leastNodes).sum());
        return new Charge(
                party,
                Exclusion.of(request, party.partition()),
                demands.isEmpty()
                        ? fit.requirements().wholeNodes()
                        : demands.get(0).wholeNodes(),
                asked,
                fit.usual().isEmpty() || party.payer().caps().isEmpty()
                        ? asked
                        : site.tres(request, name, fit.usual()));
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
