package org.placewright.model.scheduler.admission;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.pbs.Conditions;
import org.placewright.model.scheduler.pbs.Flavour;
import org.placewright.model.scheduler.pbs.LimitUse;
import org.placewright.model.scheduler.pbs.PbsQueue;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.ResourceList;
import org.placewright.model.scheduler.pbs.Route;
import org.placewright.model.scheduler.pbs.TorqueChunks;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;

/** What a PBS or Torque server does with a job before its scheduler sees it: routing, defaults, access and limits. */
public final class PbsAdmission {
    /**
     * A job in the queue that runs it.
     *
     * @param stop why it does not get there for now
     */
    record Entry(Request request, ResolvedQueue queue, Optional<Reason> stop) {}

    private final PbsSite site;
    private final PbsRequirements requirements;
    private final Map<String, ResolvedQueue> queues = new HashMap<>();
    private final boolean isInOwnOrder;

    public PbsAdmission(PbsSite site, List<ResolvedQueue> all, PbsRequirements requirements) {
        this.site = site;
        this.requirements = requirements;
        isInOwnOrder = site.order().isInForce();
        all.forEach(queue -> queues.put(queue.definition().name(), queue));
    }

    /** An array goes as a whole, as its first job did. A job that is refused whatever else is there is left to {@link #enter}. */
    Job arrived(Job job, JobTable jobs) {
        Request request = job.request();
        PbsQueue named = site.queue(site.queueOf(job));
        if (job.isReal()
                || request.queues().size() > 1
                || (!named.routes() && named.queuedLimits().isEmpty())) {
            return job;
        }
        Optional<Job> first = job.element().flatMap(element -> jobs.find(element.array()));
        if (first.isPresent()) {
            return job.with(request.inQueues(first.get().request().queues())
                    .withOptions(first.get().request().options()));
        }
        LimitUse use = jobs.queued(site);
        try {
            Route route = Route.of(
                    site,
                    request,
                    named.definition().name(),
                    true,
                    queue -> use.excessOnRouting(request, queue.definition().name())
                            .isPresent());
            Optional<LimitUse.Excess> excess =
                    use.excessOnArrival(request, named.definition().name());
            if (excess.isPresent()) {
                return job.with(request.with(new JobOption.Refused(excess.get().ofQueuedJobs())));
            }
            return route.queues().size() == 1 || stopOn(route).isPresent()
                    ? job
                    : job.with(request.inQueue(route.last().definition().name()).with(new JobOption.Routed()));
        } catch (Refusal always) {
            return job;
        }
    }

    Entry enter(Request request, ResolvedQueue named, boolean arriving) {
        try {
            Route route = Route.of(site, request, named.definition().name(), arriving, any -> false);
            ResolvedQueue queue =
                    Objects.requireNonNull(queues.get(route.last().definition().name()));
            return new Entry(withDefaults(request, route.last()), asItsSchedulerSeesIt(queue, request), stopOn(route));
        } catch (Route.Refused refused) {
            throw new UnsatisfiableRequest(
                    refused.isClosed() ? Reason.Code.QUEUE_CLOSED : Reason.Code.QUEUE_LIMIT, refused.reason());
        } catch (Refusal invalid) {
            throw new UnsatisfiableRequest(Reason.Code.UNKNOWN_NAME, invalid.reason());
        }
    }

    private static Optional<Reason> stopOn(Route route) {
        return route.queues().stream()
                .filter(queue -> queue.routes() && !queue.definition().is(Settings.STARTED))
                .findFirst()
                .map(queue -> Reason.of(
                        Reason.Code.QUEUE_CLOSED, queue.attributes().owner() + " is stopped, and routes no job"));
    }

    private Request withDefaults(Request request, PbsQueue queue) {
        ResourceList resources = site.resources(request, queue.definition().name());
        long walltime = (long) Stream.of("walltime", "max_walltime")
                .mapToDouble(resources::amount)
                .filter(time -> time > 0)
                .findFirst()
                .orElse(0);
        Request timed = request.limitSeconds().isEmpty() && walltime > 0
                ? request.timed(OptionalLong.of(walltime), request.runSeconds())
                : request;
        if (request.option(JobOption.Qsub.class)
                .filter(qsub ->
                        site.flavour() == Flavour.TORQUE && !qsub.resources().containsKey("select"))
                .isEmpty()) {
            return timed;
        }
        Conditions conditions = new Conditions(site.cluster());
        boolean hasDefaults = resources.values().values().stream()
                .anyMatch(value ->
                        !value.source().isEmpty() && value.definition().name().matches("nodes|procs|ncpus|p?mem"));
        return (hasDefaults ? timed.withChunks(new TorqueChunks(conditions, resources.texts()).all()) : timed)
                .requiring(Selection.allOf(Stream.concat(
                        Stream.of(request.constraint()),
                        Stream.concat(
                                        resources.get("feature").map(ResourceList.Value::text).stream(),
                                        queue.attributes().get("features_required").stream())
                                .map(conditions::features))));
    }

    /** To the server a limit on nodes or GPUs is one on {@code nodect} or {@code ngpus}, which it has applied already. */
    private ResolvedQueue asItsSchedulerSeesIt(ResolvedQueue queue, Request request) {
        Queue definition = isInOwnOrder
                ? queue.definition()
                        .with(
                                Settings.PRIORITY,
                                site.order().of(queue.definition().name()).tier())
                : queue.definition();
        return queue.with(
                request.option(JobOption.Qsub.class).isPresent()
                        ? definition
                                .with(Settings.MIN_NODES, OptionalInt.empty())
                                .with(Settings.MAX_NODES, OptionalInt.empty())
                                .with(
                                        Settings.MAX_GPUS,
                                        site.flavour() == Flavour.PBS
                                                ? OptionalInt.empty()
                                                : definition.get(Settings.MAX_GPUS))
                        : definition);
    }

    /** Empty unless PBS's own choice of vnodes holds for it. */
    Optional<RequirementsResolver.Fit> fit(
            Request request, ResolvedQueue queue, Optional<Reservation> reservation, RequirementsResolver resolver) {
        return site.choosesVnodes(request, queue.definition())
                ? Optional.of(requirements.fit(request, queue, reservation, resolver::repairOf))
                : Optional.empty();
    }

    /** In the queue that it is routed to. It is empty for a job that no queue takes. */
    Optional<List<Admission.Suitable>> suitable(
            Request request, ResolvedQueue named, Optional<Reservation> reservation, RequirementsResolver resolver) {
        Entry entry;
        try {
            // A job that runs may be in a queue that it could not name.
            entry = enter(request.with(new JobOption.Routed()), named, false);
        } catch (UnsatisfiableRequest refused) {
            return Optional.empty();
        }
        return Optional.of(
                site.choosesVnodes(request, entry.queue().definition())
                        ? requirements.suitable(entry.request(), entry.queue(), reservation)
                        : resolver.suitable(entry.request(), List.of(entry.queue()), reservation));
    }
}
