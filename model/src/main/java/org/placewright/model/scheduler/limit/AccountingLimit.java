package org.placewright.model.scheduler.limit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.slurm.Cap;
import org.placewright.model.scheduler.slurm.Partition;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.AccountUse;
import org.placewright.model.scheduler.state.Charge;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/**
 * The limits of a job's QOS and association. A job that is over one by itself never starts, whether Slurm refuses it or keeps it
 * waiting. Each question costs the job's limits, and that on arrival also the unfinished jobs.
 */
public record AccountingLimit(SlurmSite site) implements Limit {
    private static final Set<String> FOLLOW_THE_CPUS = Set.of("cpu", "mem", "billing");

    public enum Code implements Reason.Kind {
        QOS_LIMIT,
        ASSOCIATION_LIMIT
    }

    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        long longest = queue.get(Settings.MAX_TIME).orElse(Run.FOREVER);
        long implied = site.impliedSeconds(request, queue.definition()).orElse(0);
        return implied <= longest
                ? Optional.empty()
                : Optional.of(queue.refusal(
                        "allows at most " + Durations.format(longest) + ", and without --time the job gets the "
                                + Durations.format(implied) + " that the limits of its QOS or account allow"));
    }

    @Override
    public Optional<Reason> refusalOf(Request request, ResolvedRequest option) {
        Charge charge = option.charge().orElseThrow();
        long seconds = request.limitSeconds().orElse(option.limitSeconds());
        long counted = countedSeconds(request, option);
        for (Cap cap : charge.payer().caps()) {
            long amount = Math.max(
                    charge.asked().getOrDefault(cap.tres(), 0L), charge.usual().getOrDefault(cap.tres(), 0L));
            long own = switch (cap.measure()) {
                case RUNNING_JOBS -> request.parts().size();
                case SUBMITTED_JOBS, SECONDS_USED, TRES_MINUTES_USED -> 0;
                case SECONDS_OF_A_JOB -> seconds;
                case TRES, TRES_OF_A_JOB -> amount;
                // Unless Slurm refuses it at once, what the job is given counts, such as both threads of a core.
                case LEAST_TRES_OF_A_JOB ->
                    site.deniesOnLimit(charge.payer())
                            ? charge.asked().getOrDefault(cap.tres(), 0L)
                            : cap.tres().equals("cpu") && countsThreads(charge)
                                    ? Math.max(
                                            charge.asked().getOrDefault("cpu", 0L),
                                            charge.usual().getOrDefault("node", 0L))
                                    : amount;
                case TRES_ON_A_NODE -> amount / Math.max(1, charge.usual().getOrDefault("node", 1L));
                case TRES_MINUTES_OF_A_JOB, TRES_MINUTES_LEFT -> minutes(amount, counted);
            };
            if (cap.measure() == Cap.Measure.LEAST_TRES_OF_A_JOB ? own < cap.limit() : own > cap.limit()) {
                return reason(
                        cap,
                        switch (cap.measure()) {
                            case RUNNING_JOBS -> "";
                            case SECONDS_OF_A_JOB ->
                                ", and it comes to " + (own >= Run.FOREVER ? "no limit" : Durations.format(own));
                            case TRES_MINUTES_OF_A_JOB, TRES_MINUTES_LEFT ->
                                counted >= Run.FOREVER
                                        ? ", and a job without --time counts as endless"
                                        : ", and it comes to " + cap.amount(own);
                            default -> ", and it comes to " + cap.amount(own);
                        });
            }
        }
        return Optional.empty();
    }

    private static boolean countsThreads(Charge charge) {
        return charge.party().partition().unit() == Partition.Unit.CPU && !charge.takesWholeNodes();
    }

    private long countedSeconds(Request request, ResolvedRequest option) {
        return site.countedSeconds(request, option.queue().definition(), option.limitSeconds());
    }

    @Override
    public Optional<String> refusalOnArrival(Job job, List<ResolvedQueue> queues, ClusterState state) {
        return queues.stream()
                .flatMap(queue -> deniedIn(queue.definition().name(), job.request()))
                .findFirst()
                .or(() -> tooManyJobs(job, queues, state));
    }

    /** Under DenyOnLimit, Slurm refuses a job that is too large for any one of its partitions. */
    private Stream<String> deniedIn(String queue, Request request) {
        Payer payer = site.payer(request, queue);
        if (!site.deniesOnLimit(payer) || request.queues().size() < 2) {
            return Stream.empty();
        }
        SlurmSize size = request.slurmSize();
        Map<String, Long> asked =
                Map.of("cpu", size.get(SlurmSize.Count.MIN_CPUS, 1), "node", size.get(SlurmSize.Count.MIN_NODES, 1));
        return payer.caps().stream()
                .filter(cap -> switch (cap.measure()) {
                    case SECONDS_OF_A_JOB -> request.limitSeconds().orElse(0) > cap.limit();
                    case TRES, TRES_OF_A_JOB -> asked.getOrDefault(cap.tres(), 0L) > cap.limit();
                    default -> false;
                })
                .map(cap -> cap + " in queue " + Words.quote(queue)
                        + ", and Slurm refuses a job that asks for more (DenyOnLimit)");
    }

    private Optional<String> tooManyJobs(Job job, List<ResolvedQueue> queues, ClusterState state) {
        int arriving = job.request()
                .option(JobOption.ArraySize.class)
                .map(JobOption.ArraySize::tasks)
                .orElse(job.request().parts().size());
        return queues.stream()
                .flatMap(queue -> site.payer(job.request(), queue.definition().name()).caps().stream())
                .filter(cap -> cap.measure() == Cap.Measure.SUBMITTED_JOBS)
                .distinct()
                .flatMap(cap -> {
                    long there = state.jobs().before(job.id()).stream()
                            .filter(other -> other.state() != JobState.BLOCKED || other.isReal())
                            .filter(other -> Words.list(other.queue()).stream()
                                    .anyMatch(queue -> site.payer(other.request(), queue)
                                            .scopes()
                                            .contains(cap.scope())))
                            .mapToLong(Job::tasksInArray)
                            .sum();
                    return there + arriving <= cap.limit()
                            ? Stream.empty()
                            : Stream.of(cap + ", and with it " + cap.scope().label() + " would be "
                                    + Words.number(there + arriving));
                })
                .findFirst();
    }

    @Override
    public boolean mayDelay(Job job, Queue queue) {
        return !site.payer(job.request(), queue.name()).caps().isEmpty();
    }

    @Override
    public boolean delays(Job job, ResolvedRequest option, ClusterState state) {
        long seconds = countedSeconds(job.request(), option);
        for (Cap cap : option.charge().orElseThrow().payer().caps()) {
            if (binds(cap, least(cap, option, state), seconds, state)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return firstBinding(countedSeconds(job.request(), option), option, state, cap -> least(cap, option, state));
    }

    @Override
    public Optional<Reason> delayOn(Allocation allocation, Job job, ResolvedRequest option, ClusterState state) {
        Map<String, Long> tres = site.tres(
                job.request(),
                option.queue().definition().name(),
                allocation.shares(site.layouts().withGres()));
        return firstBinding(
                countedSeconds(job.request(), option),
                option,
                state,
                cap -> cap.tres().equals("node") && cap.measure() == Cap.Measure.TRES
                        ? state.accounts().orElseThrow().group(cap).newAmong(allocation.nodes())
                        : tres.getOrDefault(cap.tres(), 0L));
    }

    @Override
    public boolean leavesInLine() {
        return true;
    }

    /**
     * The least that Slurm holds against a limit. A job without room counts with all its nodes, and with the CPUs that it would get
     * on the idle cluster. One that has room may lie on nodes that its group has already.
     */
    private long least(Cap cap, ResolvedRequest option, ClusterState state) {
        Charge charge = option.charge().orElseThrow();
        if (cap.tres().isEmpty()) {
            return Math.max(1, option.requirements().demands().size());
        }
        long asked = charge.asked().getOrDefault(cap.tres(), 0L);
        if (!cap.tres().equals("node")) {
            long usual = FOLLOW_THE_CPUS.contains(cap.tres()) ? charge.usual().getOrDefault(cap.tres(), 0L) : 0;
            return usual > asked
                            && binds(cap, usual, option.limitSeconds(), state)
                            && state.allocateNow(option).isEmpty()
                    ? usual
                    : asked;
        }
        return cap.measure() != Cap.Measure.TRES || charge.takesWholeNodes() || !binds(cap, asked, 0, state)
                ? asked
                : state.allocateNow(option)
                        .map(place -> state.accounts().orElseThrow().group(cap).newAmong(place.nodes()))
                        .orElse(asked);
    }

    /** A limit that keeps a job waiting, how much of it is in use, and how much more the job needs. */
    public record Binding(Cap cap, long used, long needed) {}

    /** The figures behind a {@link #delay}. */
    public Optional<Binding> binding(ResolvedRequest option, ClusterState state) {
        return option.charge().stream()
                .flatMap(charge -> charge.payer().caps().stream())
                .map(cap -> new Binding(cap, inUse(cap, state), least(cap, option, state)))
                .filter(found -> binds(found.cap, found.needed, option.limitSeconds(), state))
                .findFirst();
    }

    private Optional<Reason> firstBinding(
            long seconds, ResolvedRequest option, ClusterState state, ToLongFunction<Cap> amount) {
        Charge charge = option.charge().orElseThrow();
        return charge.payer().caps().stream()
                .filter(cap -> binds(cap, amount.applyAsLong(cap), seconds, state))
                .findFirst()
                .flatMap(cap -> {
                    long used = inUse(cap, state);
                    String whose = ", and " + cap.scope().label();
                    return reason(
                            cap,
                            switch (cap.measure()) {
                                case RUNNING_JOBS -> whose + " that run are " + Words.number(used);
                                case TRES ->
                                    whose + " hold " + cap.amount(used) + "; it needs "
                                            + cap.amount(amount.applyAsLong(cap)) + " more";
                                case TRES_MINUTES_LEFT ->
                                    whose + " have " + Words.number(used) + " to go; it needs "
                                            + Words.number(minutes(amount.applyAsLong(cap), seconds))
                                            + " more";
                                case TRES_MINUTES_USED -> whose + " have used " + Words.number(used);
                                case SECONDS_USED -> whose + " have run for " + Durations.format(used);
                                default -> ", and it would get " + cap.amount(amount.applyAsLong(cap));
                            });
                });
    }

    private boolean binds(Cap cap, long amount, long seconds, ClusterState state) {
        return switch (cap.measure()) {
            // Each part of a heterogeneous job counts as a job.
            case RUNNING_JOBS -> inUse(cap, state) + Math.max(1, amount) > cap.limit();
            case SECONDS_USED -> inUse(cap, state) >= cap.limit();
            case TRES ->
                inUse(cap, state) + amount > cap.limit()
                        && (amount > 0 || cap.tres().equals("node"));
            case TRES_MINUTES_LEFT -> amount > 0 && inUse(cap, state) + minutes(amount, seconds) > cap.limit();
            case TRES_MINUTES_USED ->
                amount > 0
                        && (!site.accounts().enforces("safe")
                                ? inUse(cap, state) >= cap.limit()
                                : inUse(cap, state)
                                                + state.accounts()
                                                        .orElseThrow()
                                                        .group(cap)
                                                        .minutesLeft(cap.tres(), state.now())
                                                + minutes(amount, seconds)
                                        > cap.limit());
            case TRES_OF_A_JOB -> amount > cap.limit();
            case SUBMITTED_JOBS, SECONDS_OF_A_JOB, TRES_ON_A_NODE, TRES_MINUTES_OF_A_JOB, LEAST_TRES_OF_A_JOB -> false;
        };
    }

    private static long inUse(Cap cap, ClusterState state) {
        AccountUse use = state.accounts().orElseThrow();
        return switch (cap.measure()) {
            case RUNNING_JOBS -> use.group(cap).jobs();
            case TRES -> use.group(cap).held(cap.tres());
            case TRES_MINUTES_LEFT -> use.group(cap).minutesLeft(cap.tres(), state.now());
            case TRES_MINUTES_USED -> (long) use.used(cap, state.now()) / 60;
            case SECONDS_USED -> (long) use.used(cap, state.now());
            default -> 0;
        };
    }

    private static long minutes(long amount, long seconds) {
        return Resources.product(amount, (int) Math.min(Integer.MAX_VALUE, seconds / 60));
    }

    private static Optional<Reason> reason(Cap cap, String figures) {
        return Optional.of(
                Reason.of(cap.scope().qos().isEmpty() ? Code.ASSOCIATION_LIMIT : Code.QOS_LIMIT, cap + figures));
    }
}
