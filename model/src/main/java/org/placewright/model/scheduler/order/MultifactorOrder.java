package org.placewright.model.scheduler.order;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Run;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.Usage;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.Preemption;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.slurm.TresWeights;
import org.placewright.model.scheduler.state.AccountUse;
import org.placewright.model.scheduler.state.Charge;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.UsageLedger;

/**
 * Slurm's multifactor priority: the sum of each factor times its weight, less the job's nice. It is worked out again once in each
 * PriorityCalcPeriod, at the cost of a sort of the associations and a few steps for each class of jobs.
 *
 * <p>A real job keeps the difference between its listed priority and ours at the time of the reading. That covers what we cannot
 * see, such as a site's own factor or an administrator's hand.
 */
public final class MultifactorOrder implements JobOrder {
    private final SlurmSite site;
    private final SlurmConfig config;
    private final List<String> flags;
    private final FairShareTree tree;
    private final TresWeights tresWeights;
    private final double nodes;
    private final double cpus;
    private final long mostPartitionFactor;
    private final long mostQosPriority;
    private final long mostAssociationPriority;
    private final double ageWeight;
    private final double longestAge;
    private final double fairShareWeight;
    private final Map<Preemption.Party, Double> ofParty = new HashMap<>();
    private final Map<Integer, Map<String, Long>> ofQueue = new HashMap<>();
    private final Map<String, Double> factorsAsRead;

    public MultifactorOrder(SlurmSite site) {
        this.site = site;
        Cluster cluster = site.cluster();
        config = site.config();
        flags = config.values().list(SlurmConfig.PRIORITY_FLAGS);
        tree = FairShareTree.of(cluster.rules());
        factorsAsRead = tree.factors(1, key -> 0);
        cluster.rules()
                .associations()
                .forEach(one -> cluster.rules()
                        .usage(one.id())
                        .values()
                        .get(Usage.FAIR_SHARE)
                        .ifPresent(listed -> factorsAsRead.put(one.id().toString(), listed.doubleValue())));
        tresWeights = TresWeights.parse(config.values().text(SlurmConfig.PRIORITY_WEIGHT_TRES));
        nodes = Math.max(1, cluster.nodes().size());
        cpus = (double) Math.max(1, cluster.nodes().cores(cluster.nodes().all()));
        mostPartitionFactor = cluster.effectiveQueues().stream()
                .mapToLong(queue -> site.partition(queue.name()).priorityFactor())
                .max()
                .orElse(1);
        mostQosPriority = cluster.rules().qos().stream()
                .mapToLong(qos -> qos.values().get(Qos.PRIORITY).orElse(0L))
                .max()
                .orElse(0);
        mostAssociationPriority = cluster.rules().associations().stream()
                .mapToLong(one -> one.values().get(Association.PRIORITY).orElse(0L))
                .max()
                .orElse(0);
        ageWeight = weight(SlurmConfig.PRIORITY_WEIGHT_AGE);
        longestAge =
                (double) Math.max(1, config.get(SlurmConfig.PRIORITY_MAX_AGE).orElse(1L));
        fairShareWeight = weight(SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE);
    }

    /** Each user association's fair-share factor, by its id. */
    public Map<String, Double> fairShares(ClusterState state) {
        AccountUse use = state.accounts().orElseThrow();
        return (tree.isEmpty() ? FairShareTree.ofEquals(config, use.billedKeys()) : tree)
                .factors(
                        UsageLedger.decay(
                                (double) (state.now() - state.ledger().readAt()),
                                site.accounts().halfLife()),
                        key -> use.billed(key, state.now()));
    }

    @Override
    public Optional<Ranks> ranks(ClusterState state) {
        long now = state.now();
        long expires = ageWeight > 0 || fairShareWeight > 0 ? (now / period() + 1) * period() : Run.FOREVER;
        return Optional.of(new Moment(state, now, fairSharesInForce(state), expires));
    }

    /** Slurm goes by the factors that it listed until it next works them out. */
    public Map<String, Double> fairSharesInForce(ClusterState state) {
        boolean isAsRead =
                !tree.isEmpty() && state.now() / period() == state.ledger().readAt() / period();
        return fairShareWeight == 0 ? Map.of() : isAsRead ? factorsAsRead : fairShares(state);
    }

    private long period() {
        return Math.max(1, config.get(SlurmConfig.PRIORITY_CALC_PERIOD).orElseThrow());
    }

    /** What does not change for the jobs of one class. */
    private record Fixed(
            MultifactorOrder order, double sum, String usageKey, double shareAsRead, boolean hasDependencies) {}

    private record Priorities(Fixed fixed, long now, long readAt, double share, long freed) implements OfClass {
        @Override
        public double rank(long eligible, long listed) {
            long since = Math.max(eligible, freed);
            double age = fixed.order.age(now - since);
            double priority = listed == 0
                    ? fixed.sum + share + age
                    : (double) listed + share - fixed.shareAsRead + age - fixed.order.age(readAt - since);
            return -Math.max(1, Math.floor(priority));
        }
    }

    private final class Moment implements Ranks {
        private final ClusterState state;
        private final long now;
        private final Map<String, Double> factors;
        private final long expires;

        Moment(ClusterState state, long now, Map<String, Double> factors, long expires) {
            this.state = state;
            this.now = now;
            this.factors = factors;
            this.expires = expires;
        }

        @Override
        public OfClass ofClass(Job example, ResolvedRequest option) {
            Charge charge = option.charge().orElseThrow();
            String key = charge.payer().usageKey();
            double sum = ofParty.computeIfAbsent(charge.party(), MultifactorOrder.this::ofParty)
                    + ofSize(charge, option)
                    + ofTres(charge, option.queue())
                    - (double) example.request()
                            .option(JobOption.Nice.class)
                            .map(JobOption.Nice::amount)
                            .orElse(0L);
            return of(
                    example,
                    new Fixed(
                            MultifactorOrder.this,
                            sum,
                            key,
                            fairShare(factorsAsRead, key),
                            example.request()
                                    .option(JobOption.Dependencies.class)
                                    .isPresent()));
        }

        @Override
        public OfClass again(Job example, ResolvedRequest option, OfClass last) {
            return last instanceof Priorities known && known.fixed.order.equals(MultifactorOrder.this)
                    ? of(example, known.fixed)
                    : ofClass(example, option);
        }

        @Override
        public long expires() {
            return expires;
        }

        private OfClass of(Job example, Fixed fixed) {
            return new Priorities(
                    fixed,
                    now,
                    state.ledger().readAt(),
                    fairShare(factors, fixed.usageKey),
                    fixed.hasDependencies ? dependenciesMet(example, state) : 0);
        }
    }

    private double fairShare(Map<String, Double> factors, String usageKey) {
        return fairShareWeight * factors.getOrDefault(usageKey, tree.isEmpty() ? 1.0 : 0.0);
    }

    /** A job does not age while it waits for another. */
    private long dependenciesMet(Job job, ClusterState state) {
        return job
                .request()
                .option(JobOption.Dependencies.class)
                .filter(any -> !flags.contains("ACCRUE_ALWAYS"))
                .stream()
                .flatMap(after -> after.dependencies().stream())
                .flatMap(dependency -> state.jobs().targetsOf(dependency).stream()
                        .map(target -> (dependency.kind() == Dependency.Kind.AFTER ? target.started() : target.ended())
                                .orElse(state.now())))
                .max(Long::compare)
                .orElse(0L);
    }

    private double age(long seconds) {
        return ageWeight * Math.min(1, (double) Math.max(0, seconds) / longestAge);
    }

    /** The parts of a waiting job's priority now, with these fair-share factors. */
    public PriorityParts partsOf(Job job, ResolvedRequest option, ClusterState state, Map<String, Double> factors) {
        Charge charge = option.charge().orElseThrow();
        Map<PriorityParts.Factor, Double> points = partsOf(charge.party());
        points.put(
                PriorityParts.Factor.FAIR_SHARE,
                fairShare(factors, charge.payer().usageKey()));
        points.put(
                PriorityParts.Factor.AGE,
                age(state.now() - Math.max(job.eligibleSince(), dependenciesMet(job, state))));
        points.put(PriorityParts.Factor.SIZE, ofSize(charge, option));
        points.put(PriorityParts.Factor.RESOURCES, ofTres(charge, option.queue()));
        job.request()
                .option(JobOption.Nice.class)
                .ifPresent(nice -> points.put(PriorityParts.Factor.NICE, (double) -nice.amount()));
        return new PriorityParts(points);
    }

    private double ofParty(Preemption.Party party) {
        Map<PriorityParts.Factor, Double> points = partsOf(party);
        return Stream.of(PriorityParts.Factor.QUEUE, PriorityParts.Factor.QOS, PriorityParts.Factor.ASSOCIATION)
                .map(points::get)
                .reduce(0.0, Double::sum);
    }

    private Map<PriorityParts.Factor, Double> partsOf(Preemption.Party party) {
        Payer payer = party.payer();
        long ofQos = payer.qos().flatMap(qos -> qos.values().get(Qos.PRIORITY)).orElse(0L);
        long ofAssociation = payer.association()
                .flatMap(own -> own.values().get(Association.PRIORITY))
                .orElse(0L);
        Map<PriorityParts.Factor, Double> points = new EnumMap<>(PriorityParts.Factor.class);
        points.put(
                PriorityParts.Factor.QUEUE,
                weight(SlurmConfig.PRIORITY_WEIGHT_PARTITION)
                        * share(party.partition().priorityFactor(), mostPartitionFactor, "PART"));
        points.put(
                PriorityParts.Factor.QOS,
                weight(SlurmConfig.PRIORITY_WEIGHT_QOS) * share(ofQos, mostQosPriority, "QOS"));
        points.put(
                PriorityParts.Factor.ASSOCIATION,
                weight(SlurmConfig.PRIORITY_WEIGHT_ASSOC) * share(ofAssociation, mostAssociationPriority, "ASSOC"));
        return points;
    }

    private double ofSize(Charge charge, ResolvedRequest option) {
        double ofNodes = (double) charge.asked().getOrDefault("node", 1L) / nodes;
        double ofCpus = (double) charge.asked().getOrDefault("cpu", 1L) / cpus;
        double size = flags.contains("SMALL_RELATIVE_TO_TIME")
                ? Math.max(ofNodes, ofCpus) / Math.max(1, (double) option.limitSeconds() / 60)
                : (ofNodes + ofCpus) / 2;
        return weight(SlurmConfig.PRIORITY_WEIGHT_JOB_SIZE)
                * Math.min(1, Math.max(0, config.values().is(SlurmConfig.PRIORITY_FAVOR_SMALL) ? 1 - size : size));
    }

    private double ofTres(Charge charge, ResolvedQueue queue) {
        double sum = 0;
        for (Map.Entry<String, Double> weight : tresWeights.weights().entrySet()) {
            long all = ofQueue.computeIfAbsent(
                            queue.index(), any -> site.tresOf(queue.definition().name(), queue.nodes()))
                    .getOrDefault(weight.getKey(), 0L);
            long asked = charge.asked().getOrDefault(weight.getKey(), 0L);
            sum += weight.getValue()
                    * share(
                            asked == 0 && weight.getKey().equals("mem") ? allMemory(charge, queue) : asked,
                            all,
                            "TRES");
        }
        return sum;
    }

    /** A job that asks for no amount of memory counts with all that its nodes would have if they were like its partition's first. */
    private long allMemory(Charge charge, ResolvedQueue queue) {
        return queue.nodes().isEmpty()
                ? 0
                : charge.asked().getOrDefault("node", 1L)
                        * site.layouts().of(queue.nodes().first()).hardware().memoryMiB();
    }

    private double share(long value, long most, String factor) {
        return flags.contains("NO_NORMAL_" + factor) || flags.contains("NO_NORMAL_ALL")
                ? (double) value
                : most == 0 ? 0 : (double) value / (double) most;
    }

    private double weight(RuleKey<Long> key) {
        return (double) config.get(key).orElse(0L);
    }
}
