package org.placewright.model.scheduler.state;

import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.rules.Limits;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.Tres;
import org.placewright.model.rules.Usage;
import org.placewright.model.scheduler.slurm.Cap;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.Preemption;
import org.placewright.model.scheduler.slurm.SlurmSite;

/**
 * What the running jobs of a Slurm site count as: for each group of jobs that a limit can name, for fair share, for licences and
 * for preemption. A start or an end costs the job's groups times its kinds of resource.
 */
public final class AccountUse {
    /** The running jobs of one {@link Cap.Scope}. */
    public static final class Group {
        private final Map<String, long[]> heldAndTimesDeadline = new HashMap<>();
        private final BitSet nodes = new BitSet();

        /** Only where a limit counts them. */
        private final int[] jobsOnNode;

        private final Map<String, String> ledgerKeys = new HashMap<>();
        private int nodeCount;
        private int jobs;

        private Group(Cap.Scope scope, RuleValues limits, int allNodes) {
            boolean countsNodes = Stream.of(Limits.GRP_TRES, Qos.MAX_TRES_PER_USER, Qos.MAX_TRES_PER_ACCOUNT)
                    .anyMatch(key -> limits.get(key).orElse(Tres.NONE).amounts().containsKey("node"));
            jobsOnNode = new int[countsNodes ? allNodes : 0];
            if (scope.qos().isEmpty() || (scope.user() + scope.account()).isEmpty()) {
                Stream.concat(
                                limits.get(Limits.GRP_TRES_MINS).orElse(Tres.NONE).amounts().keySet().stream(),
                                limits.get(Limits.GRP_WALL).map(any -> "").stream())
                        .forEach(tres -> ledgerKeys.put(
                                tres,
                                String.join(
                                        "/", "", scope.qos(), scope.account(), scope.user(), scope.partition(), tres)));
            }
        }

        public int jobs() {
            return jobs;
        }

        /** A node counts once, however many of the jobs are on it. */
        public long held(String tres) {
            return jobsOnNode.length > 0 && tres.equals("node") ? nodeCount : rate(tres);
        }

        public long newAmong(int[] others) {
            return IntStream.of(others).filter(node -> !nodes.get(node)).count();
        }

        /** Callers must not change the set. */
        BitSet nodes() {
            return nodes;
        }

        private void countOn(int[] held, int sign) {
            for (int at = 0; jobsOnNode.length > 0 && at < held.length; at++) {
                jobsOnNode[held[at]] += sign;
                if (jobsOnNode[held[at]] == Math.max(0, sign)) {
                    nodes.flip(held[at]);
                    nodeCount += sign;
                }
            }
        }

        /** The resource times the minutes until the jobs' limits. */
        public long minutesLeft(String tres, long now) {
            long[] sums = heldAndTimesDeadline.get(tres);
            return sums == null ? 0 : Math.max(0, sums[1] - sums[0] * now) / 60;
        }

        /** For an empty name, the jobs. */
        private long rate(String tres) {
            long[] sums = heldAndTimesDeadline.get(tres);
            return tres.isEmpty() ? jobs : sums == null ? 0 : sums[0];
        }
    }

    private record Counted(Preemption.Party party, Map<String, Long> tres, double billing) {}

    /** Slurm gives a job without a time limit a year. */
    private static final long LONGEST_RUN = 365 * 86_400;

    private final SlurmSite site;
    private final UsageLedger ledger;
    private final boolean hasLimits;
    private final Map<Long, Counted> counted = new HashMap<>();
    private final Map<Cap.Scope, Group> groups = new HashMap<>();
    private final IdentityHashMap<Cap, Group> groupOfCap = new IdentityHashMap<>();
    private final Map<Payer, List<Group>> groupsOfPayer = new HashMap<>();
    private final Map<String, Double> billingRates = new HashMap<>();
    private final Map<String, Integer> licences = new HashMap<>();
    private final Map<Preemption.Party, Set<RunningJob>> preemptable = new LinkedHashMap<>();
    private final Set<RunningJob> apart = Collections.newSetFromMap(new IdentityHashMap<>());

    public AccountUse(SlurmSite site, UsageLedger ledger) {
        this.site = site;
        this.ledger = ledger;
        hasLimits = site.accounts().enforces("limits");
    }

    public SlurmSite site() {
        return site;
    }

    /** The jobs that a limit counts. */
    public Group group(Cap cap) {
        return groupOfCap.computeIfAbsent(cap, any -> group(cap.scope()));
    }

    private Group group(Cap.Scope scope) {
        return groups.computeIfAbsent(
                scope,
                any -> new Group(
                        scope,
                        site.accounts().limitsOf(scope),
                        site.cluster().nodes().size()));
    }

    public int licencesInUse(String name) {
        return licences.getOrDefault(name, 0);
    }

    /** The billing seconds of a {@link Payer#usageKey} since the reading, after decay. */
    public double billed(String key, long now) {
        return ledger.grown(
                key, billingRates.getOrDefault(key, 0.0), now, site.accounts().halfLife());
    }

    /** The keys for which {@link #billed} is not 0. */
    public Set<String> billedKeys() {
        return Stream.concat(
                        billingRates.keySet().stream(),
                        ledger.snapshot().users().keySet().stream().filter(key -> key.matches("/[^/]+|[^/].*/.*")))
                .collect(Collectors.toSet());
    }

    /** A resource times the seconds for which a limit's group has held it, after decay. For no resource, the seconds. */
    public double used(Cap cap, long now) {
        Group group = group(cap);
        long halfLife = site.accounts().halfLife();
        long read = cap.scope()
                .association()
                .flatMap(id -> site.cluster().rules().usage(id).values().get(Usage.GRP_TRES_RAW))
                .map(minutes -> minutes.amounts().getOrDefault(cap.tres(), 0L))
                .orElse(0L);
        return 60 * (double) read * UsageLedger.decay((double) (now - ledger.readAt()), halfLife)
                + ledger.grown(
                        group.ledgerKeys.getOrDefault(cap.tres(), ""), (double) group.rate(cap.tres()), now, halfLife);
    }

    /** The running jobs that some job could preempt, by what they count as. */
    public Map<Preemption.Party, Set<RunningJob>> preemptable() {
        return preemptable;
    }

    /** The running jobs that keep other users off their nodes, or all jobs off their blocks. */
    public Set<RunningJob> keptApart() {
        return apart;
    }

    /** Brings a job's usage up to now. It must be called before the job starts or ends, but not when it is only taken over. */
    public void settle(Job job, long now) {
        Payer payer = site.payer(job.request(), job.queue());
        long halfLife = site.accounts().halfLife();
        ledger.settle(payer.usageKey(), billingRates.getOrDefault(payer.usageKey(), 0.0), now, halfLife);
        groupsOf(payer)
                .forEach(group -> group.ledgerKeys.forEach(
                        (tres, key) -> ledger.settle(key, (double) group.rate(tres), now, halfLife)));
    }

    void add(RunningJob running) {
        Job job = running.job();
        Run run = job.run().orElseThrow();
        Preemption.Party party = site.party(job.request(), run.queue());
        Map<String, Long> tres = site.tres(job.request(), run.queue(), run.shares());
        double factor = party.payer()
                .qos()
                .flatMap(qos -> qos.values().get(Qos.USAGE_FACTOR))
                .map(BigDecimal::doubleValue)
                .orElse(1.0);
        Counted entry = new Counted(
                party, tres, job.state() == JobState.SUSPENDED ? 0 : factor * tres.getOrDefault("billing", 0L));
        counted.put(job.id(), entry);
        count(running, entry, 1);
        if (job.state() == JobState.RUNNING
                && site.preemption().filter(rules -> rules.threatens(party)).isPresent()) {
            preemptable
                    .computeIfAbsent(party, any -> new TreeSet<>(RunningJob.BY_DEADLINE))
                    .add(running);
        }
        if (Exclusion.of(job.request(), party.partition()) != Exclusion.NONE) {
            apart.add(running);
        }
    }

    void remove(RunningJob running) {
        Counted entry = Objects.requireNonNull(counted.remove(running.job().id()));
        count(running, entry, -1);
        Optional.ofNullable(preemptable.get(entry.party)).ifPresent(jobs -> jobs.remove(running));
        apart.remove(running);
    }

    private void count(RunningJob running, Counted entry, int sign) {
        Payer payer = entry.party.payer();
        billingRates.merge(payer.usageKey(), sign * entry.billing, Double::sum);
        running.job()
                .request()
                .option(JobOption.Licenses.class)
                .ifPresent(asked ->
                        asked.counts().forEach((name, count) -> licences.merge(name, sign * count, Integer::sum)));
        long deadline = Math.min(running.deadline(), running.job().started().orElseThrow() + LONGEST_RUN);
        for (Group group : groupsOf(payer)) {
            group.jobs += sign * running.job().request().parts().size();
            entry.tres.forEach((name, amount) -> {
                long[] sums = group.heldAndTimesDeadline.computeIfAbsent(name, any -> new long[2]);
                sums[0] += sign * amount;
                sums[1] += sign * amount * deadline;
            });
            group.countOn(running.allocation().nodes(), sign);
        }
    }

    /** Those whose owner sets some limit on a group. */
    private List<Group> groupsOf(Payer payer) {
        return groupsOfPayer.computeIfAbsent(
                payer,
                any -> payer.scopes().stream()
                        .filter(scope -> hasLimits && site.accounts().limitsGroup(scope))
                        .map(this::group)
                        .toList());
    }
}
