package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.settings.Settings;

/** What admission and the limits make of a job that is neither running nor held. */
sealed interface Eligibility {
    /** The limits that can still keep it waiting. */
    List<Limit> limits();

    /** It starts once its limits allow and there is room. There is an option for each queue that it could start in. */
    record Eligible(List<ResolvedRequest> options, List<Limit> limits) implements Eligibility {
        /** Its queue's. In Slurm, a job in a reservation goes before all others. */
        int priority() {
            ResolvedRequest first = options.get(0);
            return first.queue().get(Settings.PRIORITY)
                    + (first.charge().isPresent() && first.reservation().isPresent() ? Settings.MAX_PRIORITY + 1 : 0);
        }

        long least(ToLongFunction<ResolvedRequest> amount) {
            long least = Long.MAX_VALUE;
            for (ResolvedRequest option : options) {
                least = Math.min(least, amount.applyAsLong(option));
            }
            return least;
        }

        long cores() {
            return least(option -> option.requirements().cores());
        }

        long shortestLimit() {
            return least(ResolvedRequest::limitSeconds);
        }
    }

    /** It waits for an administrator, to repair nodes or to start its queue, and so keeps no other job waiting. */
    record Stalled(Reason reason, List<Limit> limits) implements Eligibility {}

    record Refused(Reason reason) implements Eligibility {
        @Override
        public List<Limit> limits() {
            return List.of();
        }
    }

    /** Why it cannot start even on the idle cluster, if it cannot. */
    default Optional<Reason> obstacle() {
        if (this instanceof Refused refused) {
            return Optional.of(refused.reason());
        }
        return this instanceof Stalled stalled ? Optional.of(stalled.reason()) : Optional.empty();
    }

    /** A job that is arriving needs a queue that accepts new jobs. */
    static Eligibility of(Job job, SchedulingContext context, ClusterState state, boolean arriving) {
        List<Limit> all = context.config().limits();
        for (Limit limit : all) {
            Optional<Reason> breach =
                    limit instanceof Limit.Breakable breakable ? breakable.breach(job, state) : Optional.empty();
            if (breach.isPresent()) {
                return new Refused(breach.get());
            }
        }
        List<ResolvedRequest> options;
        try {
            options = context.admission().resolve(job, state.calendar(), state.now(), arriving);
        } catch (UnsatisfiableRequest refusal) {
            return new Refused(refusal.why());
        }
        List<ResolvedRequest> open = new ArrayList<>(options);
        open.removeIf(option -> obstacleTo(option).isPresent());
        List<Limit> limits = new ArrayList<>(all);
        limits.removeIf(limit -> !mayDelay(limit, job, options));
        return open.isEmpty()
                ? new Stalled(obstacleTo(options.get(0)).orElseThrow(), limits)
                : new Eligible(open, limits);
    }

    private static boolean mayDelay(Limit limit, Job job, List<ResolvedRequest> options) {
        for (ResolvedRequest option : options) {
            if (limit.mayDelay(job, option.queue().definition())) {
                return true;
            }
        }
        return false;
    }

    private static Optional<Reason> obstacleTo(ResolvedRequest option) {
        Queue queue = option.queue().definition();
        return queue.is(Settings.STARTED)
                ? option.repair()
                : Optional.of(Reason.of(Reason.Code.QUEUE_CLOSED, queue.label() + " is stopped"));
    }

    /** An array is refused as a whole, at its first job. */
    static Optional<JobOption.Refused> refusalOnArrival(Job job, SchedulingContext context, ClusterState state) {
        if (context.slurm().isEmpty() || job.isReal() || job.request().is(Request.Flag.ACCEPTED)) {
            return Optional.empty();
        }
        Optional<Job> first = job.element().flatMap(element -> state.jobs().find(element.array()));
        if (first.isPresent()) {
            return first.get().request().option(JobOption.Refused.class);
        }
        try {
            List<ResolvedQueue> queues = context.admission().queuesOf(job.request());
            return context.config().limits().stream()
                    .flatMap(limit -> limit.refusalOnArrival(job, queues, state).stream())
                    .findFirst()
                    .map(JobOption.Refused::new);
        } catch (UnsatisfiableRequest unknownQueue) {
            return Optional.empty();
        }
    }
}
