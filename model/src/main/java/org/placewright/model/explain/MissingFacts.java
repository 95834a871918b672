package org.placewright.model.explain;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.Node;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.slurm.Partition;
import org.placewright.model.scheduler.slurm.Payer;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** What a verdict on a request needs and the input does not say, each with what is assumed in its place. */
record MissingFacts(Cluster cluster, EngineState state, Request request) {
    Stream<Caveat> all() {
        List<String> busy = state.unlisted().stream()
                .filter(use -> !use.held().knows(ResourceKind.CORES))
                .map(UnlistedUse::node)
                .toList();
        return Stream.of(
                        cluster
                                .assumedDefaultQueue()
                                .filter(any -> request.queues().isEmpty())
                                .stream()
                                .map(queue -> new Caveat(
                                        "Default",
                                        "it is not known which queue is the default; " + Words.quote(queue.name())
                                                + " is assumed")),
                        when(
                                !busy.isEmpty(),
                                "CPUAlloc",
                                () -> "it is not known what is in use on " + HostList.brief(busy)
                                        + ", so the job may wait longer"))
                .flatMap(some -> some);
    }

    /** For a job that would start on these. */
    Stream<Caveat> onNodes(List<String> names) {
        List<String> unknown = cluster.nodes().stream(cluster.nodes().named(names))
                .filter(node ->
                        node.hardware().memoryMiB() == 0 && node.hardware().cores() > 0)
                .map(Node::name)
                .toList();
        return when(
                !unknown.isEmpty() && Chunk.total(request.chunks()).amount(ResourceKind.MEMORY) > 0,
                "RealMemory",
                () -> "the memory of " + HostList.brief(unknown) + " is not known, and is taken to be enough");
    }

    /** For a job that could run in it. */
    Stream<Caveat> inPartition(SlurmSite site, Queue queue) {
        SlurmConfig config = site.config();
        SiteRules rules = cluster.rules();
        Partition partition = site.partition(queue.name());
        Payer payer = site.payer(request, queue.name());
        SlurmSize size = request.slurmSize();
        boolean isNew = !request.is(Request.Flag.ACCEPTED);
        boolean hasAssociation = payer.association().isPresent();
        boolean asksForMemory = Stream.of(
                        SlurmSize.Count.MEMORY_PER_NODE, SlurmSize.Count.MEMORY_PER_CPU, SlurmSize.Count.MEMORY_PER_GPU)
                .anyMatch(size::has);
        List<String> licences = request.option(JobOption.Licenses.class).stream()
                .flatMap(asked -> asked.counts().keySet().stream())
                .filter(name -> !rules.table(RuleTable.LICENCES).containsKey(name))
                .toList();
        return Stream.of(
                        when(
                                !asksForMemory
                                        && !partition.knowsDefaultMemory()
                                        && state.jobs().stream()
                                                .anyMatch(job -> job.state().holdsNodes()),
                                "DefMemPerCPU",
                                () ->
                                        "it is not known how much memory a job gets that asks for none; it is taken to need none"),
                        when(
                                config.isWhole()
                                        && site.accounts().enforces("associations")
                                        && !hasAssociation
                                        && (isNew || site.accounts().enforces("limits")),
                                "AccountingStorageEnforce",
                                () -> "the associations of user " + request.user()
                                        + " were not read, so their access and their limits are not known"),
                        when(
                                config.isWhole()
                                        && site.accounts().enforces("limits")
                                        && rules.qos().isEmpty(),
                                "AccountingStorageEnforce",
                                () -> "the site's QOS were not read, so their limits are not known"),
                        when(
                                !config.isWhole()
                                        && !partition.limitingQos().isEmpty()
                                        && site.accounts()
                                                .qos(partition.limitingQos())
                                                .isEmpty(),
                                "QOS",
                                () -> "the limits of QOS " + partition.limitingQos() + ", which hold in "
                                        + queue.label() + ", were not read"),
                        when(
                                !config.isWhole()
                                        && !hasAssociation
                                        && partition.accounts().isLimited(),
                                partition.accounts().allowed().isEmpty() ? "DenyAccounts" : "AllowAccounts",
                                () -> queue.label() + " is open only to some accounts, and those of user "
                                        + request.user() + " are not known"),
                        when(
                                !config.isWhole()
                                        && !hasAssociation
                                        && request.qos().isEmpty()
                                        && partition.qos().isLimited(),
                                partition.qos().allowed().isEmpty() ? "DenyQos" : "AllowQos",
                                () -> queue.label() + " is open only to some QOS, and that of user " + request.user()
                                        + " is not known"),
                        when(
                                !licences.isEmpty(),
                                "Licenses",
                                () -> "it is not known how many there are of " + Words.some(licences, 4)
                                        + "; they are taken to be enough"),
                        when(
                                config.hasMultifactorPriority()
                                        && config.values().has(SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE)
                                        && rules.table(RuleTable.USAGE).isEmpty()
                                        && !hasAssociation
                                        && state.jobs().stream()
                                                .anyMatch(job -> job.isReal() && job.state() == JobState.QUEUED),
                                "PriorityWeightFairshare",
                                () ->
                                        "the users' shares and past usage were not read, so its place in line is not known"),
                        when(
                                size.get(SlurmSize.Count.MIN_NODES, 1) > 1
                                        && partition.topology() instanceof Topology.Flat
                                        && config.get(SlurmConfig.TOPOLOGY_PLUGIN)
                                                .filter(plugin -> plugin.matches("topology/(tree|block|ring)"))
                                                .isPresent(),
                                "TopologyPlugin",
                                () ->
                                        "the site's topology was not read, so the job is taken to run on any nodes together"),
                        rules.reservations().stream()
                                .filter(one -> one.end() > state.now()
                                        && (one.hasFlag("MAGNETIC")
                                                || one.values().has(SiteReservation.CORES)
                                                || one.values().has(SiteReservation.GROUPS))
                                        && cluster.nodes().named(one.nodes()).intersects(cluster.members(queue)))
                                .map(
                                        one -> new Caveat(
                                                "ReservationName",
                                                "reservation " + one.name()
                                                        + " is taken to hold whole nodes for the users and accounts that it names, and only for jobs that ask for it")))
                .flatMap(some -> some);
    }

    private static Stream<Caveat> when(boolean holds, String setting, Supplier<String> message) {
        return holds ? Stream.of(new Caveat(setting, message.get())) : Stream.empty();
    }
}
