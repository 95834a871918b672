package org.placewright.model.scheduler.slurm;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.Licence;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;

/** A cluster as its Slurm sees it. It is for one thread, since it works its parts out when they are first asked for. */
public final class SlurmSite {
    private static final long LONGEST_MINUTES = 365 * 1440;

    private final Cluster cluster;
    private final NodeLayouts layouts;
    private final Topologies topologies;
    private final SchedulerParameters parameters;
    private final Accounts accounts;
    private final Optional<Preemption> preemption;
    private final Map<String, Partition> partitions = new HashMap<>();

    private SlurmSite(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        layouts = new NodeLayouts(cluster.nodes());
        topologies = new Topologies(cluster, fabric);
        parameters = new SchedulerParameters(config());
        accounts = new Accounts(cluster.rules());
        preemption = Preemption.of(cluster);
    }

    /** None for a cluster that has neither Slurm's policy or placement nor any of its rules. */
    public static Optional<SlurmSite> of(Cluster cluster, Fabric fabric) {
        return isOne(cluster) ? Optional.of(new SlurmSite(cluster, fabric)) : Optional.empty();
    }

    public static boolean isOne(Cluster cluster) {
        return cluster.rules().config().isWhole()
                || !cluster.rules().table(RuleTable.QOS).isEmpty()
                || cluster.effectiveQueues().stream()
                        .map(queue -> queue.inheriting(cluster.settings()).settings())
                        .anyMatch(values ->
                                Policy.of(values) == Policy.BACKFILL || Placement.of(values) == Placement.SLURM);
    }

    public Cluster cluster() {
        return cluster;
    }

    public SlurmConfig config() {
        return cluster.rules().config();
    }

    /** The site's own, or 24.11 if that is not known. Only 25.05 and later read a topology.yaml. */
    public SlurmVersion version() {
        Map<String, String> kept = cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_TOPOLOGY);
        return SlurmVersion.of(config())
                .orElse(
                        kept.containsKey("tree") || kept.containsKey("block")
                                ? SlurmVersion.WITH_YAML
                                : SlurmVersion.ASSUMED);
    }

    public NodeLayouts layouts() {
        return layouts;
    }

    public SchedulerParameters parameters() {
        return parameters;
    }

    public Accounts accounts() {
        return accounts;
    }

    /** A queue that the cluster no longer has, as a running job may name, has the defaults. */
    public Partition partition(String queue) {
        return partitions.computeIfAbsent(
                queue, name -> new Partition(cluster.queue(name).orElse(Queue.IMPLICIT), config(), topologies::named));
    }

    public Payer payer(Request request, String queue) {
        return accounts.payer(request, queue, partition(queue));
    }

    public Preemption.Party party(Request request, String queue) {
        return new Preemption.Party(
                payer(request, queue),
                partition(queue),
                cluster.queue(queue).orElse(Queue.IMPLICIT).get(Settings.PRIORITY));
    }

    /** A queue as it holds for one job. Its QOS may lift the queue's limits, and its limits give a time to a job without one. */
    public Queue queueFor(Request request, Queue queue) {
        Payer payer = payer(request, queue.name());
        SettingValues values = queue.settings();
        OptionalLong usual = values.get(Settings.DEFAULT_TIME).isPresent()
                ? values.get(Settings.DEFAULT_TIME)
                : values.get(Settings.MAX_TIME);
        if (payer.hasQosFlag("PartitionTimeLimit")) {
            values = values.with(Settings.DEFAULT_TIME, usual).without(Settings.MAX_TIME);
        }
        values = payer.hasQosFlag("PartitionMaxNodes") ? values.without(Settings.MAX_NODES) : values;
        values = payer.hasQosFlag("PartitionMinNodes") ? values.without(Settings.MIN_NODES) : values;
        if (request.queues().size() > 1
                && (defaultOfFirst(request, queue).isPresent()
                        || values.get(Settings.MAX_TIME).isPresent())) {
            // Until it starts, a job without a time is planned with the longest.
            values = values.with(Settings.DEFAULT_TIME, defaultOfFirst(request, queue));
        }
        OptionalLong implied = impliedSeconds(request, queue);

        values = implied.isPresent() ? values.with(Settings.DEFAULT_TIME, implied) : values;
        for (Cap cap : payer.caps()) {
            if (cap.tres().equals("node")
                    && (cap.measure() == Cap.Measure.TRES || cap.measure() == Cap.Measure.TRES_OF_A_JOB)) {
                int most = (int) Math.max(
                        Math.min(cap.limit(), Integer.MAX_VALUE),
                        request.slurmSize().count(SlurmSize.Count.MIN_NODES));
                values = most < values.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE)
                        ? values.with(Settings.MAX_NODES, OptionalInt.of(Math.max(1, most)))
                        : values;
            }
        }
        return values.equals(queue.settings()) ? queue : queue.withSettings(values);
    }

    /** A job that names several partitions has the default time of the first in all of them. */
    private OptionalLong defaultOfFirst(Request request, Queue queue) {
        return cluster.queue(request.queues().size() > 1 ? request.queues().get(0) : queue.name())
                .map(first -> first.get(Settings.DEFAULT_TIME))
                .orElse(OptionalLong.empty());
    }

    /** The time that a job gets from the tightest of its limits, if neither it nor its partition gives one. */
    public OptionalLong impliedSeconds(Request request, Queue queue) {
        Payer payer = payer(request, queue.name());
        List<Cap> caps = payer.caps();
        if (caps.isEmpty()
                || request.limitSeconds().isPresent()
                || request.is(Request.Flag.UNLIMITED)
                || defaultOfFirst(request, queue).isPresent()) {
            return OptionalLong.empty();
        }
        SlurmSize size = request.slurmSize();
        Map<String, Long> asked =
                tres(request, queue.name(), Chunk.total(request.chunks()), size.count(SlurmSize.Count.MIN_NODES));
        asked.put("cpu", size.get(SlurmSize.Count.MIN_CPUS, 1));
        return caps.stream()
                .mapToLong(cap -> switch (cap.measure()) {
                    case SECONDS_OF_A_JOB, SECONDS_USED -> cap.limit();
                    case TRES_MINUTES_OF_A_JOB, TRES_MINUTES_LEFT, TRES_MINUTES_USED ->
                        asked.getOrDefault(cap.tres(), 0L) == 0 || !deniesOnLimit(payer)
                                ? 0
                                : 60 * Math.min(LONGEST_MINUTES, cap.limit() / asked.getOrDefault(cap.tres(), 1L));
                    default -> 0;
                })
                .filter(seconds -> seconds > 0)
                .min();
    }

    /**
     * The time with which a job counts against limits on minutes. The backfill scheduler tries the least that it accepts. A job that
     * has none, and gets none by default, counts as endless, though it would be given its partition's longest.
     */
    public long countedSeconds(Request request, Queue queue, long limit) {
        if (request.limitSeconds().isPresent() || request.is(Request.Flag.ACCEPTED)) {
            return Math.min(
                    limit,
                    request.option(JobOption.LeastTime.class)
                            .map(JobOption.LeastTime::seconds)
                            .orElse(limit));
        }
        return request.is(Request.Flag.UNLIMITED)
                        || defaultOfFirst(request, queue).isPresent()
                        || impliedSeconds(request, queue).isPresent()
                ? limit
                : cluster.queue(queue.name())
                        .map(own -> own.get(Settings.DEFAULT_TIME).orElse(Run.FOREVER))
                        .orElse(limit);
    }

    /** Whether a job that is over a limit is refused, by its own QOS or by its partition's. */
    public boolean deniesOnLimit(Payer payer) {
        return payer.qosNames().stream()
                .flatMap(name -> accounts.qos(name).stream())
                .anyMatch(qos -> qos.hasFlag("DenyOnLimit"));
    }

    public Optional<Preemption> preemption() {
        return preemption;
    }

    /** The trackable resources of a job with these amounts, by Slurm's names for them. */
    public Map<String, Long> tres(Request request, String queue, Resources amounts, int nodes) {
        Map<String, Long> tres = new HashMap<>();
        count(amounts, 1, tres);
        return completed(request, queue, tres, nodes);
    }

    public Map<String, Long> tres(Request request, String queue, List<Share> shares) {
        Map<String, Long> tres = new HashMap<>();
        for (int from = 0, to; from < shares.size(); from = to) {
            to = from + 1;
            while (to < shares.size()
                    && shares.get(to).held().equals(shares.get(from).held())) {
                to++;
            }
            count(shares.get(from).held(), to - from, tres);
        }
        return completed(request, queue, tres, shares.size());
    }

    /** What these nodes of a queue have, with the site's licences. */
    public Map<String, Long> tresOf(String queue, NodeSet nodes) {
        NodeTable table = layouts.withGres();
        Map<String, Long> tres = tres(
                Request.of(Chunk.cores(1)),
                queue,
                table.stream(nodes)
                        .map(node -> new Share(node.name(), node.hardware().resources()))
                        .toList());
        cluster.rules()
                .licences()
                .forEach(one -> tres.put(
                        "license/" + one.name().toLowerCase(Locale.ROOT),
                        one.values().get(Licence.TOTAL).orElse(0L)));
        return tres;
    }

    private static void count(Resources amounts, int times, Map<String, Long> tres) {
        for (Amount amount : amounts.amounts()) {
            ResourceKind kind = amount.kind();
            String name = kind.equals(ResourceKind.CORES)
                    ? "cpu"
                    : kind.equals(ResourceKind.MEMORY) ? "mem" : "gres/" + kind.keyPrefix();
            tres.merge(name, amount.count() * times, Long::sum);
            if (!amount.type().isEmpty()) {
                tres.merge(name + ":" + amount.type().toLowerCase(Locale.ROOT), amount.count() * times, Long::sum);
            }
        }
    }

    private Map<String, Long> completed(Request request, String queue, Map<String, Long> tres, int nodes) {
        tres.put("node", (long) nodes);
        request.option(JobOption.Licenses.class)
                .ifPresent(licences -> licences.counts()
                        .forEach((name, count) -> tres.put("license/" + name.toLowerCase(Locale.ROOT), (long) count)));
        tres.keySet().removeIf(name -> name.indexOf('/') >= 0 && !accounts.tracks(name));
        tres.put("billing", (long) partition(queue).billing().bill(tres, accounts.billsLargestOnly()));
        return tres;
    }
}
