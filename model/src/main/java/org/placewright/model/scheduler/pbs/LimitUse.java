package org.placewright.model.scheduler.pbs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;

/** How much some jobs count towards each limit. A job costs a step for each limit of its queue and of the server. */
public final class LimitUse {
    private record Account(String key, String queue, EntityLimit.Entity entity, String name) {
        static Account of(EntityLimit limit, String name) {
            return new Account(limit.key(), limit.queue(), limit.entity(), name);
        }
    }

    /** A limit that a job would pass. The name is that of its user, group or project. */
    public record Excess(EntityLimit limit, String name, double used, double asked) {
        public String ofQueuedJobs() {
            return limit.owner() + " holds " + rule();
        }

        public String ofRunningJobs() {
            return limit.owner() + " runs " + rule();
        }

        private String rule() {
            return limit.describe(name) + " at once (" + limit.key() + ")"
                    + (limit.resource().isEmpty() && asked == 1
                            ? ""
                            : ", and it asks for " + limit.text(asked)
                                    + (used > 0 ? " beside " + limit.text(used) : ""));
        }
    }

    private final PbsSite site;
    private final Function<PbsQueue, List<EntityLimit>> limits;
    private final Map<Account, Double> used;

    /** By user. A job that names no group is taken to be in that of its user's other jobs. */
    private final Map<String, String> groups;

    private LimitUse(
            PbsSite site,
            Function<PbsQueue, List<EntityLimit>> limits,
            Map<Account, Double> used,
            Map<String, String> groups) {
        this.site = site;
        this.limits = limits;
        this.used = used;
        this.groups = groups;
    }

    public static LimitUse ofRunning(PbsSite site) {
        return new LimitUse(site, PbsQueue::runLimits, new HashMap<>(), new HashMap<>());
    }

    public static LimitUse ofQueued(PbsSite site) {
        return new LimitUse(site, PbsQueue::queuedLimits, new HashMap<>(), new HashMap<>());
    }

    public boolean isOf(PbsSite other) {
        return site.equals(other);
    }

    /** Counts a job in, or with -1 out again. One of ours that can never run is taken to have been refused. */
    public void countQueued(Job job, int change) {
        if (!job.state().isFinished() && (job.state() != JobState.BLOCKED || job.isReal())) {
            count(
                    job.request(),
                    site.queueOf(job),
                    change,
                    limit -> job.state().isWaiting() || !limit.attribute().startsWith("queued_jobs_threshold"));
        }
    }

    public LimitUse copy() {
        return new LimitUse(site, limits, new HashMap<>(used), groups);
    }

    /** The same for one that runs. */
    public void count(Request request, String queue, int change) {
        count(request, queue, change, any -> true);
    }

    private void count(Request request, String queue, int change, Predicate<EntityLimit> counts) {
        if (limits.apply(site.queue(queue)).isEmpty()) {
            return;
        }
        // The first answer stays, so that a job is counted out of the group that it was counted into.
        groups.putIfAbsent(request.user(), EntityLimit.Entity.GROUP.of(request));
        for (EntityLimit limit : limits.apply(site.queue(queue))) {
            if (counts.test(limit)) {
                used.merge(
                        Account.of(limit, nameFor(limit, request)),
                        change * limit.amountOf(site.resourcesIfValid(request, queue)),
                        Double::sum);
            }
        }
    }

    /** The first limit that this job would pass. */
    public Optional<Excess> excess(Request request, String queue) {
        return excess(request, queue, 1, any -> true);
    }

    /** The same with all the jobs of its array. */
    public Optional<Excess> excessOnArrival(Request request, String queue) {
        return excessOnArrival(request, queue, any -> true);
    }

    /** For a job that the server has already, so that only the queue's own limits hold. */
    public Optional<Excess> excessOnRouting(Request request, String queue) {
        return excessOnArrival(request, queue, limit -> !limit.queue().isEmpty());
    }

    private Optional<Excess> excessOnArrival(Request request, String queue, Predicate<EntityLimit> holds) {
        return excess(
                request,
                queue,
                request.option(JobOption.ArraySize.class)
                        .map(JobOption.ArraySize::tasks)
                        .orElse(1),
                holds);
    }

    private Optional<Excess> excess(Request request, String queue, long times, Predicate<EntityLimit> holds) {
        for (EntityLimit limit : limits.apply(site.queue(queue))) {
            String name = nameFor(limit, request);
            double asked = (double) times * limit.amountOf(site.resourcesIfValid(request, queue));
            double now = name.isEmpty() ? 0 : used.getOrDefault(Account.of(limit, name), 0.0);
            if (holds.test(limit) && asked > 0 && now + asked > limit.mostFor(name)) {
                return Optional.of(new Excess(limit, name, now, asked));
            }
        }
        return Optional.empty();
    }

    private String nameFor(EntityLimit limit, Request request) {
        String name = limit.entity().of(request);
        return name.isEmpty() && limit.entity() == EntityLimit.Entity.GROUP
                ? groups.getOrDefault(request.user(), "")
                : name;
    }
}
