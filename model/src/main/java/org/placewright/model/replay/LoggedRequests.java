package org.placewright.model.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.selection.Selection;

/** What the jobs of a log ask for on one cluster. What the cluster does not describe at all, such as GPUs or a feature, is left out. */
public final class LoggedRequests {
    private static final int MOST_REMEMBERED = 50_000;

    private final Cluster cluster;
    private final Optional<SlurmSite> slurm;
    private final Set<Integer> nodeSizes;
    private final boolean hasMemory;
    private final boolean hasGpus;
    private final Set<String> gres;
    private final Set<String> reservations;
    private final Set<String> leftOut = new TreeSet<>();
    private final Map<Request, Request> known = new HashMap<>();

    public LoggedRequests(SchedulingContext context) {
        cluster = context.cluster();
        slurm = context.slurm();
        NodeTable nodes = slurm.map(site -> site.layouts().withGres()).orElse(cluster.nodes());
        List<Hardware> kinds =
                nodes.stream(nodes.examplesOf(nodes.all())).map(Node::hardware).toList();
        nodeSizes = kinds.stream().map(Hardware::cores).collect(Collectors.toSet());
        hasMemory = kinds.stream().anyMatch(hardware -> hardware.memoryMiB() > 0);
        hasGpus = kinds.stream().anyMatch(hardware -> hardware.amount(ResourceKind.GPUS) > 0);
        gres = kinds.stream()
                .flatMap(hardware -> hardware.resources().kinds())
                .filter(ResourceKind::isGres)
                .map(ResourceKind::keyPrefix)
                .collect(Collectors.toSet());
        reservations = cluster.rules().table(RuleTable.RESERVATIONS).keySet();
    }

    /** As many cores on each of its nodes, in its own queue if the cluster has one of that name. */
    public Request of(Job logged) {
        if (known.size() > MOST_REMEMBERED) {
            known.clear();
        }
        Request own = logged.request();
        return known.computeIfAbsent(own.timed(OptionalLong.empty(), OptionalLong.empty()), any -> completed(logged))
                .timed(own.limitSeconds(), own.runSeconds());
    }

    public boolean isFor(SchedulingContext context) {
        return cluster.equals(context.cluster());
    }

    /** What the jobs so far have asked for in vain. */
    public Set<String> leftOut() {
        return leftOut;
    }

    private Request completed(Job logged) {
        Request request = (cluster.queue(logged.queue()).isPresent()
                        ? logged.request()
                        : logged.request().inQueues(List.of()))
                .with(
                        Request.Flag.REQUEUE,
                        cluster.rules().config().values().is(SlurmConfig.JOB_REQUEUE)
                                && cluster.rules().config().values().has(SlurmConfig.PREEMPT_TYPE));
        if (request.option(JobOption.InReservation.class)
                .filter(own -> !reservations.contains(own.name()))
                .isPresent()) {
            leftOut.add("reservations");
            request = request.without(JobOption.InReservation.class);
        }
        return sized(
                request.mapConstraints(constraint ->
                        Selection.allOf(constraint.conjuncts().stream().filter(this::isKnown))),
                LoggedJobs.cores(logged),
                LoggedJobs.nodes(logged) > 0 ? LoggedJobs.nodes(logged) : nodesBeyondABlock(logged));
    }

    /** Slurm keeps a job that names no number of nodes within one block, so a larger one must have named it. Otherwise 0. */
    private int nodesBeyondABlock(Job logged) {
        int nodes = perNode(
                LoggedJobs.cores(logged),
                Math.max(1, nodeSizes.stream().max(Integer::compare).orElse(1)));
        String queue = cluster.queue(logged.queue())
                .or(cluster::defaultQueue)
                .orElse(Queue.IMPLICIT)
                .name();
        return slurm.map(site -> site.partition(queue).topology())
                        .filter(topology -> topology instanceof Topology.Blocks blocks
                                && nodes > blocks.sizes().get(0))
                        .isPresent()
                ? nodes
                : 0;
    }

    private boolean isKnown(Selection features) {
        try {
            NodeFilter.select(cluster, features);
            return true;
        } catch (UnsatisfiableRequest unknown) {
            leftOut.add("the feature " + NodeFilter.plain(features));
            return false;
        }
    }

    /** A job that held whole nodes, and more cores than it asked for, was exclusive. */
    private Request sized(Request request, int held, int nodes) {
        Optional<SlurmSize> asked = request.option(JobOption.Sbatch.class).map(JobOption.Sbatch::size);
        if (asked.isEmpty()) {
            return nodes == 0
                    ? request
                    : request.withChunks(
                            List.of(Chunk.of(nodes, Chunk.Unit.NODE, Resources.ofCores(perNode(held, nodes)))));
        }
        SlurmSize size = asked.get();
        int askedCores = (int) Math.max(nodes, size.get(SlurmSize.Count.MIN_CPUS, held));
        boolean isExclusive = request.needsWholeNodes()
                || (nodes > 0 && askedCores < held && nodeSizes.contains(perNode(held, nodes)));
        int cores = isExclusive ? Math.min(askedCores, held) : held;
        long memory = hasMemory ? size.get(SlurmSize.Count.MEMORY_PER_NODE, 0) : 0;
        List<SlurmSize.Gres> devices =
                size.gres().stream().filter(this::isKnown).toList();
        List<Amount> gpus = devices.stream()
                .filter(SlurmSize.Gres::isGpu)
                .limit(1)
                .map(own -> new Amount(ResourceKind.GPUS, own.type(), own.perJob(), 0))
                .toList();
        // Without a number of nodes, the memory of the whole job is dealt out by its cores, and its GPUs lie anywhere.
        Chunk chunk = nodes == 0
                ? Chunk.of(
                                cores,
                                Chunk.Unit.TASK,
                                Resources.ONE_CORE.with(ResourceKind.MEMORY, memoryOf(memory / cores)))
                        .packed(new Packing(Resources.NONE, Packing.ANY, 1, Packing.ANY, Resources.of(gpus)))
                : Chunk.of(
                        nodes,
                        Chunk.Unit.NODE,
                        Resources.ofCores(perNode(cores, nodes))
                                .with(ResourceKind.MEMORY, memoryOf(memory))
                                .with(
                                        ResourceKind.GPUS,
                                        gpus.stream()
                                                .map(all -> new Amount(
                                                        all.kind(), all.type(), perNode(all.count(), nodes), 0))
                                                .toList()));
        SlurmSize own = SlurmSize.of(chunk, isExclusive);
        return request.withChunks(List.of(chunk))
                .with(Request.Flag.WHOLE_NODES, isExclusive)
                .with(new JobOption.Sbatch(own.withGres(Stream.concat(
                                own.gres().stream(),
                                devices.stream()
                                        .filter(one -> !one.isGpu())
                                        .map(one -> new SlurmSize.Gres(
                                                one.name(),
                                                one.type(),
                                                0,
                                                perNode(one.perJob(), Math.max(1, nodes)),
                                                0,
                                                0)))
                        .toList())));
    }

    private boolean isKnown(SlurmSize.Gres one) {
        boolean isKnown = one.isGpu() ? hasGpus : gres.contains(one.name());
        if (!isKnown) {
            leftOut.add(one.isGpu() ? "GPUs" : one.name());
        }
        return isKnown;
    }

    private static List<Amount> memoryOf(long mebibytes) {
        return mebibytes == 0 ? List.of() : List.of(new Amount(ResourceKind.MEMORY, "", mebibytes, 0));
    }

    private static int perNode(long total, int nodes) {
        return (int) ((total - 1) / nodes + 1);
    }
}
